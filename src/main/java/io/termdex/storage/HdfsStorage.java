package io.termdex.storage;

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
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem.HdfsDataOutputStreamBuilder;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOSupplier;

/** Storage on HDFS. Hadoop's exceptions are translated to those of {@code java.nio.file}. */
final class HdfsStorage implements Storage {
  /** Shared with the whole process, and so never closed. */
  private final DistributedFileSystem hdfs;

  private final Path root;

  /** The root as others must name it. A mount table may keep it under another name. */
  private final Path publicRoot;

  private final Configuration configuration;
  private final BlockCache cache;

  HdfsStorage(URI root, Configuration configuration, BlockCache cache) throws IOException {
    FileSystem named = FileSystem.get(root, configuration);
    this.publicRoot = named.makeQualified(new Path(root));
    HdfsMount mount = HdfsMount.of(named, publicRoot, configuration);
    this.hdfs = mount.hdfs();
    this.root = mount.path();
    this.configuration = configuration;
    this.cache = cache;
  }

  private Path resolve(String path) {
    return path.isEmpty() ? root : new Path(root, path);
  }

  @Override
  public URI uri(String path) {
    return (path.isEmpty() ? publicRoot : new Path(publicRoot, path)).toUri();
  }

  @Override
  public boolean exists(String path) throws IOException {
    return hdfs.exists(resolve(path));
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    try {
      return Arrays.stream(hdfs.listStatus(resolve(folder)))
          .map(HdfsStorage::describe)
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
  public HdfsDataInputStream open(String path) throws IOException {
    return (HdfsDataInputStream) translated(path, () -> hdfs.open(resolve(path)));
  }

  @Override
  public IndexInput openInput(String path) throws IOException {
    return new HdfsInput(uri(path).toString(), new HdfsFile(open(path), cache));
  }

  @Override
  public OutputStream create(String path) throws IOException {
    return create(path, /* makeParents= */ true);
  }

  @Override
  public Directory directory(String folder) {
    return new HdfsDirectory(this, folder);
  }

  @Override
  public StorageWriter lock() throws IOException {
    return HdfsWriter.lock(this, configuration);
  }

  long length(String path) throws IOException {
    return translated(path, () -> hdfs.getFileStatus(resolve(path))).getLen();
  }

  /** Creates a file whose blocks the DataNodes force to disk, as they do not by default. */
  OutputStream create(String path, boolean makeParents) throws IOException {
    HdfsDataOutputStreamBuilder file = hdfs.createFile(resolve(path)).overwrite(false).syncBlock();
    return translated(path, makeParents ? file.recursive()::build : file::build);
  }

  /** Makes the root, for this user only, unless it is there. */
  void makeRoot() throws IOException {
    if (!hdfs.exists(root)) {
      hdfs.mkdirs(root.getParent());
      hdfs.mkdirs(root, new FsPermission("700"));
    }
  }

  void makeFolders(String folder) throws IOException {
    hdfs.mkdirs(resolve(folder));
  }

  void rename(String source, String target, boolean overwrite) throws IOException {
    try {
      hdfs.rename(resolve(source), resolve(target), overwrite ? Rename.OVERWRITE : Rename.NONE);
    } catch (IOException failure) {
      throw translate(failure instanceof FileNotFoundException ? source : target, failure);
    }
  }

  boolean remove(String path) throws IOException {
    return hdfs.delete(resolve(path), true);
  }

  void touch(String path) throws IOException {
    hdfs.setTimes(resolve(path), System.currentTimeMillis(), -1);
  }

  private <T> T translated(String path, IOSupplier<T> call) throws IOException {
    try {
      return call.get();
    } catch (IOException failure) {
      throw translate(path, failure);
    }
  }

  private IOException translate(String path, IOException failure) {
    if (failure instanceof FileNotFoundException) {
      return new NoSuchFileException(resolve(path).toString());
    }
    if (failure instanceof org.apache.hadoop.fs.FileAlreadyExistsException) {
      return new FileAlreadyExistsException(resolve(path).toString());
    }
    return failure;
  }
}
