package io.termdex.deployment;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.termdex.testing.Api;
import io.termdex.testing.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.springframework.util.FileSystemUtils;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.ImageFromDockerfile;

/**
 * The image of the project's Dockerfile, built once. It runs on the host's network, where it can
 * reach a test cluster that listens on loopback.
 */
final class TermdexContainer extends GenericContainer<TermdexContainer> {
  static final String KEY = "a-key-for-the-container-tests";

  private static final ImageFromDockerfile IMAGE = image();

  private final int port = Ports.next();

  TermdexContainer() {
    super(IMAGE);
    setNetworkMode("host");
    addEnv("SERVER_ADDRESS", "127.0.0.1");
    addEnv("SERVER_PORT", String.valueOf(port));
    addEnv("TERMDEX_APIKEYS_WRITE", KEY);
    // It lives for seconds, so it starts faster without the optimizing compiler.
    addEnv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
    setWaitStrategy(
        Wait.forLogMessage(".*Started TermdexApplication.*", 1)
            .withStartupTimeout(Duration.ofMinutes(5)));
  }

  static void assumeEngine() {
    if (System.getenv("DOCKER_HOST") == null) {
      String reason = "Container tests need DOCKER_HOST, such as unix:///var/run/docker.sock";
      assumeTrue("true".equals(System.getenv("CI")), reason);
      throw new AssertionError(reason);
    }
  }

  /** A client that sends no key. */
  Api stranger() {
    return new Api(URI.create("http://127.0.0.1:" + port));
  }

  Api api() {
    return stranger().withKey(KEY);
  }

  /** The client walks even ignored folders, and fails if a test cluster removes one meanwhile. */
  private static Path copyOfProject() {
    Path copy = Path.of("target", "image-context").toAbsolutePath();
    try {
      FileSystemUtils.deleteRecursively(copy);
      Files.createDirectories(copy);
      for (String name : List.of(".dockerignore", "Dockerfile", "bin", "pom.xml", "src")) {
        FileSystemUtils.copyRecursively(Path.of(name), copy.resolve(name));
      }
      return copy;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ImageFromDockerfile image() {
    var image = new ImageFromDockerfile().withDockerfile(copyOfProject().resolve("Dockerfile"));
    for (String argument : new String[] {"BUILD_IMAGE", "RUNTIME_IMAGE"}) {
      String standIn = System.getenv("TERMDEX_" + argument);
      if (standIn != null) {
        image = image.withBuildArg(argument, standIn);
      }
    }
    return image.withBuildImageCmdModifier(build -> build.withNetworkMode("host"));
  }
}
