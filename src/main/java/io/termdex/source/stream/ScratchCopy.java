package io.termdex.source.stream;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A temporary copy of a file on local disk, for readers that must seek or read twice. Closing
 * deletes it.
 */
public record ScratchCopy(Path path) implements Closeable {
  public static ScratchCopy of(InputStream bytes, Path scratch) throws IOException {
    var made = new ScratchCopy(Files.createTempFile(scratch, "spool", ""));
    try (OutputStream copy = Files.newOutputStream(made.path)) {
      bytes.transferTo(copy);
      return made;
    } catch (IOException | RuntimeException e) {
      made.close();
      throw e;
    }
  }

  public InputStream open() throws IOException {
    return Files.newInputStream(path);
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(path);
  }
}
