package io.termdex.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOConsumer;

/**
 * The files under one root: on a local disk, on HDFS or on S3.
 *
 * <p>Paths are relative to the root, use {@code /}, and are made by Termdex, never by users. A file
 * that is missing is always a {@link java.nio.file.NoSuchFileException}. Nothing is ever renamed,
 * and a folder that holds no file may or may not exist. Safe for many threads.
 */
public interface Storage {
  /**
   * A file or folder, by its name within its parent.
   *
   * @param tag changes whenever the file's content does. Empty where storage has no such value
   */
  record Entry(String name, boolean folder, long length, Instant modifiedAt, String tag) {
    public Entry(String name, boolean folder, long length, Instant modifiedAt) {
      this(name, folder, length, modifiedAt, "");
    }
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
   * @throws java.nio.file.FileAlreadyExistsException if the path is taken, at the latest on closing
   */
  OutputStream create(String path) throws IOException;

  /**
   * A folder as Lucene reads it, for the files that have one checksum and no pages. A damaged one
   * gives an error that names it. On a local disk that check reads the whole file, once for each
   * directory: keep the directory open.
   */
  Directory directory(String folder) throws IOException;

  /**
   * Becomes the root's one writer, and fences off the one before. On HDFS and S3, after a crash, it
   * takes some seconds to be sure that the one before is dead. A root that is missing is made, for
   * this user only, since it will hold the text of files that others may not read.
   *
   * @throws StorageLockedException if another writer is alive
   */
  StorageWriter lock() throws IOException;

  /**
   * Whether each read takes so long, as on S3, that it pays to make many in parallel before they
   * are needed.
   */
  default boolean isFar() {
    return false;
  }

  /**
   * Calls {@code reading} for each item: in parallel if storage {@link #isFar is far}, and
   * otherwise one after another.
   */
  default <T> void sideBySide(Collection<T> items, IOConsumer<T> reading) throws IOException {
    Background.forEach(items, isFar() ? 64 : 1, reading);
  }

  /** As {@link #sideBySide}, and returns what was read for each item, in their order. */
  default <T, R> List<R> readEach(List<T> items, IOFunction<T, R> reading) throws IOException {
    Map<Integer, R> read = new ConcurrentSkipListMap<>();
    sideBySide(
        IntStream.range(0, items.size()).boxed().toList(),
        place -> read.put(place, reading.apply(items.get(place))));
    return List.copyOf(read.values());
  }

  /**
   * A number that stays the same for as long as the writer changes nothing. It is empty if storage
   * cannot tell, or a change is under way.
   */
  default OptionalLong revision() throws IOException {
    return OptionalLong.empty();
  }
}
