package io.termdex.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/**
 * The right to change a storage root, held until closed or until the process dies.
 *
 * <p>Each change is whole or absent, and durable when its method returns. Parent folders are made
 * as needed. Once a successor has taken over, each fails with {@link StorageLockedException} and
 * changes nothing. Safe for many threads.
 */
public interface StorageWriter extends Closeable {
  /** Writes the bytes of a file. Closing the stream is allowed, and not needed. */
  @FunctionalInterface
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /**
   * Puts a finished file in place, never over another.
   *
   * @throws java.nio.file.FileAlreadyExistsException if the path is taken
   */
  void create(String path, Content content) throws IOException;

  /** Puts a finished file in place, over any that is there. */
  void replace(String path, Content content) throws IOException;

  /** Removes a file, or a folder with all that it holds. Harmless if there is none. */
  void delete(String path) throws IOException;

  /** Makes durable what tasks wrote under a folder, and the folder's own name. */
  void sync(String folder) throws IOException;

  /** Fails if a successor has taken over. */
  void checkHeld() throws IOException;
}
