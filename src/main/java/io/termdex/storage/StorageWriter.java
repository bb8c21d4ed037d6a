package io.termdex.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Predicate;

/**
 * The right to change a storage root, held until closed or until the process dies.
 *
 * <p>A change to one file happens completely or not at all, and is durable when its method returns.
 * If the method throws, it may have happened. Parent folders are made as needed. Once a successor
 * has taken over, each change fails with {@link StorageLockedException} and changes nothing. Safe
 * for many threads.
 */
public interface StorageWriter extends Closeable {
  /** Writes the bytes of a file. Closing the stream is allowed, and not needed. */
  @FunctionalInterface
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /**
   * Creates a file. Readers see it only once it is complete.
   *
   * @throws java.nio.file.FileAlreadyExistsException if the path is taken
   */
  void create(String path, Content content) throws IOException;

  /** Creates or replaces a file. Readers see either the old file or all of the new one. */
  void replace(String path, Content content) throws IOException;

  /**
   * Removes a file, or a folder with all that it holds. Harmless if there is none. A folder's files
   * may go one by one, in any order, so a record outside the folder must show that it is dead. On
   * S3 a removal may arrive once more, much later, so do not keep anything that matters under that
   * path again.
   */
  void delete(String path) throws IOException;

  /** Flushes to disk a folder that tasks have written, with all its files. */
  void sync(String folder) throws IOException;

  /**
   * Discards the files that were begun and never closed, where storage keeps them out of sight. On
   * S3, those are uploads in parts.
   *
   * @param mayGoOn whether a task may still be writing to a path
   */
  default void discardUnfinished(Predicate<String> mayGoOn) throws IOException {}

  /**
   * Fails if a successor has taken over. Once it has returned, no change that threw can still take
   * effect.
   */
  void checkHeld() throws IOException;
}
