package io.termdex.storage;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.lucene.util.IOUtils;

/**
 * Writes to a root on HDFS. Its lease is its staging folder, which it touches every few seconds.
 *
 * <p>A newcomer that finds such a folder watches it: if it changes, its writer lives, and if it
 * stays still for the length of a lease, the newcomer takes it away. No clocks are compared, and a
 * wrong verdict is safe, since it fences the other writer off.
 */
final class HdfsWriter extends StagingWriter {
  static final String LEASE_KEY = "termdex.writer.lease";
  private static final long DEFAULT_LEASE_MILLIS = 15_000;
  private static final int RENEWALS_PER_LEASE = 5;

  private final HdfsStorage storage;
  private final ScheduledExecutorService renewer =
      Executors.newSingleThreadScheduledExecutor(HdfsWriter::renewerThread);

  private HdfsWriter(HdfsStorage storage) {
    super(storage);
    this.storage = storage;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the renewer is shut down.
  static HdfsWriter lock(HdfsStorage storage, Configuration configuration) throws IOException {
    long interval =
        configuration.getTimeDuration(LEASE_KEY, DEFAULT_LEASE_MILLIS, TimeUnit.MILLISECONDS)
            / RENEWALS_PER_LEASE;
    storage.makeRoot();
    HdfsWriter writer = new HdfsWriter(storage);
    try {
      writer.takeOver(writer.outwaitOthers(interval));
    } catch (IOException failure) {
      IOUtils.closeWhileHandlingException(writer);
      throw failure;
    }
    writer.renewer.scheduleWithFixedDelay(writer::renew, interval, interval, TimeUnit.MILLISECONDS);
    return writer;
  }

  /** Counts looks and not time, so that an outage of HDFS is not taken for another's silence. */
  private List<Storage.Entry> outwaitOthers(long interval) throws IOException {
    List<Storage.Entry> silent = others();
    for (int look = 0; look < RENEWALS_PER_LEASE && !silent.isEmpty(); look++) {
      pause(interval);
      List<Storage.Entry> now = others();
      if (!silent.containsAll(now)) {
        throw heldByAnother(storage.uri(""));
      }
      silent = now;
    }
    return silent;
  }

  private static void pause(long millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for the writer's lease");
    }
  }

  private void renew() {
    try {
      storage.touch(staging);
    } catch (IOException notNow) {
      // HDFS is away or the lease is lost. The next change, or the health check, says which.
    }
  }

  private static Thread renewerThread(Runnable task) {
    Thread thread = new Thread(task, "termdex-lease");
    thread.setDaemon(true);
    return thread;
  }

  /** Each file was forced when it was closed, and the NameNode journals names. */
  @Override
  public void sync(String folder) throws IOException {
    checkHeld();
  }

  @Override
  OutputStream createDurably(String path) throws IOException {
    return storage.create(path, false);
  }

  @Override
  void makeFolders(String folder) throws IOException {
    storage.makeFolders(folder);
  }

  @Override
  void move(String source, String target, boolean overwrite) throws IOException {
    storage.rename(source, target, overwrite);
  }

  @Override
  void remove(String path) throws IOException {
    storage.remove(path);
  }

  @Override
  void unlock() {
    renewer.shutdown();
  }
}
