package io.termdex.storage;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IORunnable;
import org.apache.lucene.util.IOUtils;

/**
 * Forces local files to disk in the background, several at once. A file system serves the forces
 * that wait together with one write to its journal.
 */
final class Forcing {
  private static final long IDLE_MILLIS = 500;

  /**
   * It has no limit, so that a small commit never queues behind a large build's files. Idle threads
   * end soon, so that a service at rest does not keep those of its busiest moment.
   */
  private static final ExecutorService POOL =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_MILLIS,
          TimeUnit.MILLISECONDS,
          new SynchronousQueue<>(),
          task -> {
            Thread thread = new Thread(task, "termdex-sync");
            thread.setDaemon(true);
            return thread;
          });

  private Forcing() {}

  static Future<?> start(IORunnable force) {
    return POOL.submit(
        () -> {
          force.run();
          return null;
        });
  }

  static void await(Future<?> force) throws IOException {
    try {
      force.get();
    } catch (ExecutionException e) {
      throw IOUtils.rethrowAlways(Objects.requireNonNull(e.getCause()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Stopped while waiting for the disk");
    }
  }
}
