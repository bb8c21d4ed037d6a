package io.termdex.source.extract;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The parsing JVM's class path: the job jar, laid out as YARN unpacks it. */
final class ParserClassPath {
  private ParserClassPath() {}

  /**
   * Returns the class path. Inside the service, it first unpacks the job jar under {@code folder}
   * unless that has been done.
   */
  static synchronized String under(Path folder) throws IOException {
    boolean isPacked = PackedJob.isPresent();
    Path jar = isPacked ? folder.resolve("parser").resolve("job.jar") : localizedJar();
    if (isPacked && !Files.exists(jar)) {
      unpack(jar);
    }
    Path libraries = jar.toAbsolutePath().resolveSibling("lib");
    return String.join(
        File.pathSeparator,
        jar.toAbsolutePath().toString(),
        libraries.resolve("parsers") + File.separator + "*",
        libraries + File.separator + "*");
  }

  /** In a YARN container, this class was itself loaded from the job jar. */
  private static Path localizedJar() throws IOException {
    try {
      return Path.of(
          ParserClassPath.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  /** The jar is renamed into place last, so its presence shows that unpacking finished. */
  private static void unpack(Path jar) throws IOException {
    Files.createDirectories(jar.resolveSibling("lib/parsers"));
    PackedJob.forEach(
        name -> name.matches("lib/(parsers/)?[^/]+"),
        (name, bytes) ->
            Files.copy(bytes, jar.resolveSibling(name), StandardCopyOption.REPLACE_EXISTING));
    Path unfinished = jar.resolveSibling("unfinished.jar");
    try (OutputStream out = Files.newOutputStream(unfinished)) {
      PackedJob.writeJar(out, name -> !name.startsWith("lib/"));
    }
    Files.move(unfinished, jar);
  }
}
