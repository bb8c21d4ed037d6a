package io.termdex.query.view;

import io.termdex.RefusedException;
import java.time.Duration;
import java.util.function.LongSupplier;

/** A query's time limit. A query that passes it fails, and never returns a partial answer. */
public final class Deadline {
  private static final int STEPS_PER_CHECK = 256;
  private static final int NANOS_PER_NEGLIGIBLE_STEP = 1000;

  private final Duration allowed;
  private final LongSupplier nanoClock;
  private long start;
  private int steps;
  private boolean isRestarted;

  public Deadline(Duration allowed) {
    this(allowed, System::nanoTime);
  }

  public Deadline(Duration allowed, LongSupplier nanoClock) {
    this.allowed = allowed;
    this.nanoClock = nanoClock;
    this.start = nanoClock.getAsLong();
  }

  public static Deadline never() {
    return new Deadline(Duration.ofNanos(Long.MAX_VALUE));
  }

  /**
   * Returns a number of steps that takes only a tiny share of the time limit. Work of up to that
   * many steps need not check the clock.
   */
  public long negligibleSteps() {
    return allowed.toNanos() / NANOS_PER_NEGLIGIBLE_STEP;
  }

  /** Gives the whole time again, for a stream that may go on for as long as it finds something. */
  public void restart() {
    // Reading the clock for each line would slow a stream, so the time starts at the next check.
    isRestarted = true;
  }

  public void check() {
    long now = nanoClock.getAsLong();
    if (isRestarted) {
      isRestarted = false;
      start = now;
    }
    if (now - start >= allowed.toNanos()) {
      throw new RefusedException(
          RefusedException.Kind.UNAVAILABLE,
          "query_timed_out",
          "The query ran for more than %d ms. Narrow it, or raise termdex.limits.query.time."
              .formatted(allowed.toMillis()));
    }
  }

  /**
   * Checks the time on every 256th call. Use it in tight loops, where reading the clock would cost
   * more than the work.
   */
  public void step() {
    if (steps++ % STEPS_PER_CHECK == 0) {
      check();
    }
  }
}
