package io.termdex.job.run;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.job.queue.Lane;
import io.termdex.job.queue.Pools;
import io.termdex.job.queue.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The threads that run jobs. Lanes take turns, a batch at a time. Each has at most one thread for
 * its changes, and one for compaction.
 */
public final class Workers {
  private static final Logger log = LoggerFactory.getLogger(Workers.class);
  private static final Duration RETRY_DELAY = Duration.ofSeconds(2);
  private static final long KILL_INTERVAL_MILLIS = 500;

  /**
   * At shutdown a batch gets this long to finish. It is then told to stop, and gets {@link
   * #STOP_TIME} for that.
   */
  private static final Duration FINISH_TIME = Duration.ofSeconds(3);

  private static final Duration STOP_TIME = Duration.ofSeconds(15);

  private final JobRunner runner;
  private final Map<Workload, ScheduledThreadPoolExecutor> pools = new EnumMap<>(Workload.class);
  private final ScheduledThreadPoolExecutor killer = Pools.of("termdex-kill", 1);
  private volatile boolean running;

  /**
   * Imports and quick work get {@code concurrency} threads each. Large uploads and compactions get
   * one each.
   */
  public Workers(JobRunner runner, int concurrency) {
    this.runner = runner;
    for (Workload workload : Workload.values()) {
      int count = workload == Workload.IMPORT || workload == Workload.QUICK ? concurrency : 1;
      pools.put(workload, Pools.of("termdex-job", count));
    }
  }

  /** How many jobs can need a full share of the heap at once: the imports, and a large upload. */
  public static int heavyJobs(int concurrency) {
    return concurrency + 1;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The builder deals with its own failures.
  public void start() {
    running = true;
    runner.queue().onWork(this::wake);
    killer.scheduleWithFixedDelay(
        runner.builder()::killAbandoned, 0, KILL_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
  }

  public void stop() {
    running = false;
    killer.shutdown();
    pools.values().forEach(ScheduledThreadPoolExecutor::shutdown);
    try {
      if (!awaitEnd(FINISH_TIME)) {
        runner.builder().stop();
        awaitEnd(STOP_TIME);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    runner.queue().releaseWaiters();
  }

  @CanIgnoreReturnValue
  private boolean awaitEnd(Duration limit) throws InterruptedException {
    long end = System.nanoTime() + limit.toNanos();
    for (ScheduledThreadPoolExecutor pool : pools.values()) {
      if (!pool.awaitTermination(end - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        return false;
      }
    }
    return true;
  }

  private void wake(Lane lane) {
    lane.claim().forEach(workload -> schedule(lane, workload, Duration.ZERO, ""));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A turn deals with its own failures.
  private void schedule(Lane lane, Workload workload, Duration delay, String lastTrouble) {
    try {
      Objects.requireNonNull(pools.get(workload))
          .schedule(
              () -> takeTurn(lane, workload, lastTrouble), delay.toMillis(), TimeUnit.MILLISECONDS);
    } catch (RejectedExecutionException stopping) {
      log.debug("The jobs of index {} wait for the next start", lane.index());
    }
  }

  private void takeTurn(Lane lane, Workload workload, String lastTrouble) {
    if (!running) {
      return;
    }
    try {
      runner.runNext(lane, workload);
    } catch (IOException | RuntimeException | Error e) {
      String trouble = e.getClass().getName();
      if (!trouble.equals(lastTrouble)) {
        log.warn("The jobs of index {} have to wait: {}", lane.index(), e.toString());
      }
      schedule(lane, workload, RETRY_DELAY, trouble);
      return;
    }
    lane.release(workload);
    wake(lane);
  }
}
