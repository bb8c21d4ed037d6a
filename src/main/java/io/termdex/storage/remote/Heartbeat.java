package io.termdex.storage.remote;

import io.termdex.storage.StorageLockedException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IORunnable;
import org.apache.hadoop.conf.Configuration;
import org.apache.lucene.util.IOSupplier;

/**
 * How a writer shows that it is alive, and how the next one learns that it is not. The writer
 * changes a sign in storage every few seconds. The next one watches that sign, and takes the writer
 * for dead if it stays unchanged for the length of a lease. No clocks are compared.
 */
public final class Heartbeat {
  public static final String LEASE_KEY = "termdex.writer.lease";

  private static final long DEFAULT_LEASE_MILLIS = 15_000;
  private static final int BEATS_PER_LEASE = 5;

  private final URI root;
  private final long intervalMillis;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Heartbeat::newThread);

  public Heartbeat(URI root, Configuration configuration) {
    this.root = root;
    intervalMillis =
        configuration.getTimeDuration(LEASE_KEY, DEFAULT_LEASE_MILLIS, TimeUnit.MILLISECONDS)
            / BEATS_PER_LEASE;
  }

  /**
   * Waits until the other writers have been silent for a whole lease, and returns their last signs.
   * It counts successful checks and not elapsed time, so that an outage of storage does not make a
   * live writer look dead.
   *
   * @throws StorageLockedException if one of them is alive
   */
  public <T> List<T> outwait(IOSupplier<List<T>> signsOfOthers) throws IOException {
    List<T> silent = signsOfOthers.get();
    for (int look = 0; look < BEATS_PER_LEASE && !silent.isEmpty(); look++) {
      pause();
      List<T> now = signsOfOthers.get();
      if (!silent.containsAll(now)) {
        throw StorageLockedException.heldByAnother(root);
      }
      silent = now;
    }
    return silent;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the thread is shut down.
  public void start(IORunnable changeSign) {
    Runnable beat =
        () -> {
          try {
            changeSign.run();
          } catch (IOException | RuntimeException notNow) {
            // Storage is down or the lease is lost, which the next write or health check will
            // report.
            // An exception that escaped here would end all further beats.
          }
        };
    thread.scheduleWithFixedDelay(beat, intervalMillis, intervalMillis, TimeUnit.MILLISECONDS);
  }

  public void stop() {
    thread.shutdown();
  }

  private void pause() throws InterruptedIOException {
    try {
      Thread.sleep(intervalMillis);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for the writer's lease");
    }
  }

  private static Thread newThread(Runnable task) {
    Thread thread = new Thread(task, "termdex-lease");
    thread.setDaemon(true);
    return thread;
  }
}
