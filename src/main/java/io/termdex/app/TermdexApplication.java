package io.termdex.app;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** Starts the service. */
@SpringBootApplication(scanBasePackages = "io.termdex")
@ConfigurationPropertiesScan("io.termdex.web")
public class TermdexApplication {
  public static void main(String[] args) {

    // Beans that are named here are made first, which gives the warm-up the most time.
    SpringApplication.run(new Class<?>[] {TermdexApplication.class, WarmUp.class}, args);
    OutOfMemoryExit.install();
  }
}
