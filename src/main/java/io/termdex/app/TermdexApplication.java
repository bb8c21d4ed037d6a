package io.termdex.app;

import java.io.IOException;
import java.util.Arrays;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** Starts the service. */
@SpringBootApplication(scanBasePackages = "io.termdex")
@ConfigurationPropertiesScan("io.termdex")
public class TermdexApplication {
  public static void main(String[] args) throws IOException {
    if (args.length > 0 && args[0].equals(CheckCommand.NAME)) {
      System.exit(CheckCommand.run(Arrays.copyOfRange(args, 1, args.length), System.out));
    }
    // Beans that are named here are made first, which gives the warm-up the most time.
    SpringApplication.run(new Class<?>[] {TermdexApplication.class, WarmUp.class}, args);
    OutOfMemoryExit.install();
  }
}
