package io.termdex.storage;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IORunnable;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;

/**
 * Runs calls that mostly wait, for a disk or for the network, beside the thread that needs them.
 */
public final class Background {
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
            Thread thread = new Thread(task, "termdex-io");
            thread.setDaemon(true);
            return thread;
          });

  private Background() {}

  public static Future<?> start(IORunnable call) {
    return POOL.submit(
        () -> {
          call.run();
          return null;
        });
  }

  public static void await(Future<?> call) throws IOException {
    try {
      call.get();
    } catch (ExecutionException e) {
      throw IOUtils.rethrowAlways(Objects.requireNonNull(e.getCause()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Stopped while waiting for storage");
    }
  }

  /** Makes a call for each item, several at once. It makes no more after one has failed. */
  public static <T> void forEach(Collection<T> items, int mostAtOnce, IOConsumer<T> call)
      throws IOException {
    Queue<T> left = new ConcurrentLinkedQueue<>(items);
    IORunnable work =
        () -> {
          try {
            for (T item = left.poll(); item != null; item = left.poll()) {
              call.accept(item);
            }
          } finally {
            left.clear();
          }
        };
    List<IORunnable> steps = new ArrayList<>(List.of(work));
    for (int others = Math.min(mostAtOnce, items.size()) - 1; others > 0; others--) {
      Future<?> other = start(work);
      steps.add(() -> await(other));
    }
    IOUtils.applyToAll(steps, IORunnable::run);
  }
}
