package io.termdex.storage.hdfs;

import io.termdex.storage.StagingWriter;
import io.termdex.storage.remote.Heartbeat;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.lucene.util.IOUtils;

/**
 * Writes to a root on HDFS. Its {@link Heartbeat} touches its staging folder. To take a live writer
 * for dead is safe, because a writer without its staging folder can change nothing.
 */
final class HdfsWriter extends StagingWriter {
  private final HdfsStorage storage;
  private final Heartbeat heartbeat;

  private HdfsWriter(HdfsStorage storage, Heartbeat heartbeat) {
    super(storage);
    this.storage = storage;
    this.heartbeat = heartbeat;
  }

  static HdfsWriter lock(HdfsStorage storage, Configuration configuration) throws IOException {
    storage.makeRoot();
    var heartbeat = new Heartbeat(storage.uri(""), configuration);
    var writer = new HdfsWriter(storage, heartbeat);
    try {
      writer.takeOver(heartbeat.outwait(writer::others));
    } catch (IOException failure) {
      IOUtils.closeWhileHandlingException(writer);
      throw failure;
    }
    heartbeat.start(() -> storage.touch(writer.staging));
    return writer;
  }

  /**
   * There is nothing to flush: each file was forced to disk when it was closed, and the NameNode
   * journals its name.
   */
  @Override
  public void sync(String folder) throws IOException {
    checkHeld();
  }

  @Override
  protected OutputStream createDurably(String path) throws IOException {
    return storage.create(path, false);
  }

  @Override
  protected void makeFolders(String folder) throws IOException {
    storage.makeFolders(folder);
  }

  @Override
  protected void move(String source, String target, boolean overwrite) throws IOException {
    storage.rename(source, target, overwrite);
  }

  @Override
  protected void remove(String path) throws IOException {
    storage.remove(path);
  }

  @Override
  protected void unlock() {
    heartbeat.stop();
  }
}
