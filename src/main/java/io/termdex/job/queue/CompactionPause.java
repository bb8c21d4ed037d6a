package io.termdex.job.queue;

import java.time.Duration;
import java.util.UUID;
import org.apache.commons.lang3.ObjectUtils;

/**
 * The time after a failed compaction in which no other is queued unasked. What made one fail, such
 * as a damaged segment or a full disk, will likely fail the next, while the index's uploads wait.
 *
 * @param index which index failed, since a new one can take its name
 * @param startNanos when it failed, by {@link System#nanoTime}
 */
record CompactionPause(UUID index, long startNanos, Duration length) {
  private static final Duration SHORTEST = Duration.ofMinutes(1);
  private static final Duration LONGEST = Duration.ofDays(1);

  static final CompactionPause NONE = new CompactionPause(new UUID(0, 0), 0, Duration.ZERO);

  /** Each failure in a row doubles the pause. */
  CompactionPause afterFailure(UUID failed, long nowNanos) {
    Duration next =
        failed.equals(index) ? ObjectUtils.min(length.multipliedBy(2), LONGEST) : SHORTEST;
    return new CompactionPause(failed, nowNanos, next);
  }

  boolean holdsBack(UUID candidate, long nowNanos) {
    return candidate.equals(index) && nowNanos - startNanos < length.toNanos();
  }
}
