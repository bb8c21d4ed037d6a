package io.termdex.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.util.FileSystemUtils;

/**
 * One service with default settings for all the tests of a JVM, started on first use. Tests keep
 * apart by each taking a {@link #newIndex}.
 */
public final class SharedService {
  private static final Path HOME = newHome();
  private static final Path INPUTS = HOME.resolve("inputs");
  private static final Service SERVICE =
      Service.start(storageRoot(), "termdex.allowed-paths=" + INPUTS);
  private static final AtomicInteger INDEXES = new AtomicInteger();

  private SharedService() {}

  public static Api api() {
    return SERVICE.api();
  }

  public static ApplicationContext context() {
    return SERVICE.context();
  }

  public static Path storageRoot() {
    return HOME.resolve("data");
  }

  /** A name that no index has yet. */
  public static String newIndex() {
    return "test-" + INDEXES.incrementAndGet();
  }

  /** Creates an index with an analyzer, and returns its name. */
  public static String newIndex(String analyzer) {
    String index = newIndex();
    api().put("/indexes/" + index, "{\"analyzer\": \"" + analyzer + "\"}").expect(201);
    return index;
  }

  /** An empty folder that {@code paths} may read from. */
  public static Path newInputFolder() throws IOException {
    return Files.createTempDirectory(INPUTS, "input");
  }

  private static Path newHome() {
    try {
      Path home = Files.createTempDirectory("termdex-test").toRealPath();
      Files.createDirectory(home.resolve("inputs"));
      // These handlers run once the context has closed.
      SpringApplication.getShutdownHandlers()
          .add(() -> FileSystemUtils.deleteRecursively(home.toFile()));
      return home;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
