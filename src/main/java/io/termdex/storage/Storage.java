package io.termdex.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IndexInput;

/**
 * The files under one root, on a local disk or on HDFS.
 *
 * <p>Paths are relative to the root, use {@code /}, and are made by Termdex, never by users. A file
 * that is missing is always a {@link java.nio.file.NoSuchFileException}. Safe for many threads.
 */
public interface Storage {
  /** A file or folder, by its name within its parent. */
  record Entry(String name, boolean folder, long length, Instant modifiedAt) {}

  /**
   * The storage at a root. Opening touches no file.
   *
   * @throws IllegalArgumentException if the root is neither local nor on HDFS
   */
  static Storage open(URI root, Configuration configuration) throws IOException {
    return open(root, configuration, BlockCache.forTask());
  }

  /** The same, with a cache of the caller's for what is read from HDFS. */
  static Storage open(URI root, Configuration configuration, BlockCache cache) throws IOException {
    if ("file".equalsIgnoreCase(root.getScheme())) {
      return new LocalStorage(Path.of(root));
    }
    if ("hdfs".equals(root.getScheme())) {
      return new HdfsStorage(root, configuration, cache);
    }
    throw new IllegalArgumentException(
        "Termdex cannot store under " + root + ". Use a local folder or an hdfs:// URI.");
  }

  /** Where a path is, with its scheme. The empty path is the root. */
  URI uri(String path);

  boolean exists(String path) throws IOException;

  /** What a folder holds, in name order; nothing if it does not exist. */
  List<Entry> list(String folder) throws IOException;

  InputStream open(String path) throws IOException;

  /** Opens a file for random reads. On a local disk, nothing verifies what is read. */
  IndexInput openInput(String path) throws IOException;

  /**
   * Creates a file for a task, with any folders above it. Others may see it half written. It is
   * durable once it is closed and {@link StorageWriter#sync} has returned.
   *
   * @throws java.nio.file.FileAlreadyExistsException if the path is taken
   */
  OutputStream create(String path) throws IOException;

  /**
   * A folder as Lucene reads it, for the files that have one checksum and no pages. A damaged one
   * gives an error that names it. On a local disk that check reads the whole file, once for each
   * directory: keep the directory open.
   */
  Directory directory(String folder) throws IOException;

  /**
   * Becomes the root's one writer, and fences off the one before. On HDFS, after a crash, it takes
   * some seconds to be sure that the one before is dead. A root that is missing is made, for this
   * user only, since it will hold the text of files that others may not read.
   *
   * @throws StorageLockedException if another writer is alive
   */
  StorageWriter lock() throws IOException;
}
