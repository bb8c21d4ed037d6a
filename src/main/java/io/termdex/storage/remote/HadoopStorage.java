package io.termdex.storage.remote;

import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOSupplier;

/**
 * Storage through Hadoop's general interface, which is enough for tasks and has no writer. Hadoop's
 * exceptions are translated to those of {@code java.nio.file}.
 */
public class HadoopStorage implements Storage {
  /** Shared with the whole process, and so never closed. */
  private final FileSystem files;

  private final Path root;
  private final BlockCache cache;

  public HadoopStorage(FileSystem files, Path root, BlockCache cache) {
    this.files = files;
    this.root = root;
    this.cache = cache;
  }

  protected final Path resolve(String path) {
    return path.isEmpty() ? root : new Path(root, path);
  }

  @Override
  public URI uri(String path) {
    return resolve(path).toUri();
  }

  @Override
  public boolean exists(String path) throws IOException {
    return files.exists(resolve(path));
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    try {
      return Arrays.stream(files.listStatus(resolve(folder)))
          .map(HadoopStorage::describe)
          .sorted(Comparator.comparing(Entry::name))
          .toList();
    } catch (FileNotFoundException missing) {
      return List.of();
    }
  }

  private static Entry describe(FileStatus status) {
    return new Entry(
        status.getPath().getName(),
        status.isDirectory(),
        status.getLen(),
        Instant.ofEpochMilli(status.getModificationTime()));
  }

  @Override
  public FSDataInputStream open(String path) throws IOException {
    return translated(path, () -> files.open(resolve(path)));
  }

  @Override
  public IndexInput openInput(String path) throws IOException {
    FSDataInputStream stream = open(path);
    var ranges =
        new RemoteFile.Ranges() {
          @Override
          public void read(long start, byte[] into) throws IOException {
            stream.readFully(start, into);
          }

          @Override
          public void close() throws IOException {
            stream.close();
          }
        };
    return new RemoteFile(ranges, lengthOf(path, stream), cache, isFar())
        .input(uri(path).toString());
  }

  protected long lengthOf(String path, FSDataInputStream opened) throws IOException {
    return translated(path, () -> files.getFileStatus(resolve(path))).getLen();
  }

  @Override
  public OutputStream create(String path) throws IOException {
    if (exists(path)) {
      throw new FileAlreadyExistsException(uri(path).toString());
    }
    // With a condition, a write whose reply was lost would fail when S3A sends it again.
    return files.create(resolve(path), /* overwrite= */ true);
  }

  @Override
  public Directory directory(String folder) {
    return new RemoteDirectory(this, folder);
  }

  @Override
  public boolean isFar() {
    return FileSystems.isS3(root.toUri());
  }

  @Override
  public StorageWriter lock() throws IOException {
    throw new UnsupportedOperationException("A task cannot be the writer of " + root);
  }

  protected final <T> T translated(String path, IOSupplier<T> call) throws IOException {
    try {
      return call.get();
    } catch (IOException failure) {
      throw translate(path, failure);
    }
  }

  protected final IOException translate(String path, IOException failure) {
    if (failure instanceof FileNotFoundException) {
      return new NoSuchFileException(resolve(path).toString());
    }
    if (failure instanceof org.apache.hadoop.fs.FileAlreadyExistsException) {
      return new FileAlreadyExistsException(resolve(path).toString());
    }
    return failure;
  }
}
