package io.termdex.job.queue;

import io.termdex.index.manifest.JobResult;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobRequest;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the newest of the jobs that the service gave itself: passes of mirrors, and automatic
 * compactions. A mirror of a busy log makes one each second, so the older ones are not kept.
 */
final class RoutineJobs {
  static final int KEPT = 100;

  /**
   * Jobs that count towards one limit of {@link #KEPT}. Failures are a series of their own, so that
   * later successes do not push them out. So are passes that removed files, since a retry must know
   * what has aged out.
   *
   * @param mirror null for compactions
   */
  private record Series(UUID index, @Nullable String mirror, JobState state, boolean removed) {}

  private final Map<Series, NavigableSet<JobId>> newest = new HashMap<>();

  /** Takes note of a job that has ended, and returns the one that is now too many, if any. */
  Optional<JobId> add(JobRecord job) {
    JobView view = job.view(1);
    String mirror = view.input().mirror();
    boolean isAutomatic = job.request() instanceof JobRequest.Compact compact && !compact.all();
    if (job.retryOf() != null || (mirror == null && !isAutomatic)) {
      return Optional.empty();
    }
    JobResult result = view.result();
    NavigableSet<JobId> series =
        newest.computeIfAbsent(
            new Series(
                job.indexUuid(), mirror, job.state(), result != null && result.deleted() > 0),
            key -> new TreeSet<>());
    series.add(job.id());
    return series.size() > KEPT ? Optional.ofNullable(series.pollFirst()) : Optional.empty();
  }

  /** Forgets the mirrors and indexes that have had no job since this one. */
  void forgetIdleSince(JobId expired) {
    newest.values().removeIf(series -> series.last().compareTo(expired) < 0);
  }
}
