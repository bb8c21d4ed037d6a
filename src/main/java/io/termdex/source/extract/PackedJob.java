package io.termdex.source.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.output.CloseShieldOutputStream;

/**
 * The contents of the job's jar, as the service carries them. One resource holds the task classes
 * and the parsers. Another lists the other libraries, which are on the service's own class path.
 */
public final class PackedJob {
  private static final String OWN_FILES = "/termdex-job.jar";
  private static final String SHARED_LIBRARIES = "/termdex-job.libraries";
  private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);
  private static final int BUFFER_BYTES = 64 * 1024;

  private PackedJob() {}

  /** False in a YARN container, whose classes come from the job's jar itself. */
  static boolean isPresent() {
    return PackedJob.class.getResource(OWN_FILES) != null;
  }

  /** Writes the whole jar, with the same bytes each time, and leaves {@code out} open. */
  public static void writeJar(OutputStream out) throws IOException {
    writeJar(out, name -> true);
  }

  static void writeJar(OutputStream out, Predicate<String> isWanted) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    try (var jar =
        new ZipOutputStream(
            new BufferedOutputStream(CloseShieldOutputStream.wrap(out), BUFFER_BYTES))) {
      jar.setLevel(Deflater.NO_COMPRESSION); // Nearly all of it is compressed already.
      forEach(
          isWanted,
          (name, bytes) -> {
            var entry = new ZipEntry(name);
            entry.setTimeLocal(FIXED_TIME);
            jar.putNextEntry(entry);
            // The sizes of the writes show in the output, so they must not follow those of reads.
            for (int read; (read = bytes.readNBytes(buffer, 0, buffer.length)) > 0; ) {
              jar.write(buffer, 0, read);
            }
          });
    }
  }

  /** Hands over each wanted entry's name and bytes. The reader must not close the stream. */
  static void forEach(Predicate<String> isWanted, IOBiConsumer<String, InputStream> reader)
      throws IOException {
    try (var own = new ZipInputStream(new BufferedInputStream(open(OWN_FILES), BUFFER_BYTES))) {
      for (ZipEntry entry; (entry = own.getNextEntry()) != null; ) {
        if (isWanted.test(entry.getName())) {
          reader.accept(entry.getName(), own);
        }
      }
    }
    for (String name : sharedLibraries().stream().filter(isWanted).toList()) {
      try (InputStream bytes = openLibrary(FilenameUtils.getName(name))) {
        reader.accept(name, bytes);
      }
    }
  }

  private static List<String> sharedLibraries() throws IOException {
    try (InputStream list = open(SHARED_LIBRARIES)) {
      return new String(list.readAllBytes(), UTF_8).lines().toList();
    }
  }

  /** Looks in the Boot jar, on the class path, and in {@code lib} beside an extracted jar. */
  private static InputStream openLibrary(String fileName) throws IOException {
    InputStream nested = ClassLoader.getSystemResourceAsStream("BOOT-INF/lib/" + fileName);
    if (nested != null) {
      return nested;
    }
    for (String element : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path entry = Path.of(element);
      if (Files.isRegularFile(entry)) {
        Path library =
            entry.endsWith(fileName) ? entry : entry.toRealPath().resolveSibling("lib/" + fileName);
        if (Files.exists(library)) {
          return Files.newInputStream(library);
        }
      }
    }
    throw new IOException(
        "Tasks need %s, which is not on the class path. Build Termdex again.".formatted(fileName));
  }

  private static InputStream open(String resource) {
    return requireNonNull(PackedJob.class.getResourceAsStream(resource), resource);
  }
}
