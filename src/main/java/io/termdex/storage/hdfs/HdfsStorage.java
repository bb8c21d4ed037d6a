package io.termdex.storage.hdfs;

import io.termdex.storage.StorageWriter;
import io.termdex.storage.remote.BlockCache;
import io.termdex.storage.remote.HadoopStorage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem.HdfsDataOutputStreamBuilder;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;

/** Storage on HDFS. */
public final class HdfsStorage extends HadoopStorage {
  private final DistributedFileSystem hdfs;

  /** The root as others must name it. A mount table may keep it under another name. */
  private final Path publicRoot;

  private final Configuration configuration;

  private HdfsStorage(
      HdfsMount mount, Path publicRoot, Configuration configuration, BlockCache cache) {
    super(mount.hdfs(), mount.path(), cache);
    this.hdfs = mount.hdfs();
    this.publicRoot = publicRoot;
    this.configuration = configuration;
  }

  public static HdfsStorage at(URI root, Configuration configuration, BlockCache cache)
      throws IOException {
    FileSystem named = FileSystem.get(root, configuration);
    Path publicRoot = named.makeQualified(new Path(root));
    return new HdfsStorage(
        HdfsMount.of(named, publicRoot, configuration), publicRoot, configuration, cache);
  }

  @Override
  public URI uri(String path) {
    return (path.isEmpty() ? publicRoot : new Path(publicRoot, path)).toUri();
  }

  @Override
  protected long lengthOf(String path, FSDataInputStream opened) {
    return ((HdfsDataInputStream) opened).getVisibleLength();
  }

  @Override
  public OutputStream create(String path) throws IOException {
    return create(path, /* makeParents= */ true);
  }

  @Override
  public StorageWriter lock() throws IOException {
    return HdfsWriter.lock(this, configuration);
  }

  /** Creates a file whose blocks the DataNodes force to disk, as they do not by default. */
  OutputStream create(String path, boolean makeParents) throws IOException {
    HdfsDataOutputStreamBuilder file = hdfs.createFile(resolve(path)).overwrite(false).syncBlock();
    return translated(path, makeParents ? file.recursive()::build : file::build);
  }

  /** Makes the root, for this user only, unless it is there. */
  void makeRoot() throws IOException {
    Path root = resolve("");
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
}
