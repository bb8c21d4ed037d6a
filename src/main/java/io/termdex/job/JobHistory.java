package io.termdex.job;

import io.termdex.Page;
import io.termdex.index.Index;
import io.termdex.index.Indexes;
import io.termdex.index.Snapshot;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.JobResult;
import io.termdex.job.queue.ActiveJob;
import io.termdex.job.queue.JobQueue;
import io.termdex.job.retry.LaterJobs;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobStore;
import io.termdex.job.store.ProgressNote;
import io.termdex.job.store.SkipLog;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import io.termdex.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Says where jobs stand. The writer knows its unfinished jobs to the moment; a replica knows what
 * is stored, which is a second or so behind.
 */
public final class JobHistory {
  /**
   * Part of the list of jobs.
   *
   * @param unreadable the jobs in this part of the list whose records are damaged or lost
   */
  public record JobPage(List<JobView> jobs, List<JobId> unreadable, @Nullable String next) {}

  private final Storage storage;
  private final JobStore store;
  private final Indexes indexes;
  private final @Nullable JobQueue queue;
  private volatile Map<IndexName, Long> storedPending = Map.of();
  private volatile OptionalLong refreshedAt = OptionalLong.empty();

  public JobHistory(Storage storage, JobStore store, Indexes indexes, @Nullable JobQueue queue) {
    this.indexes = indexes;
    this.storage = storage;
    this.store = store;
    this.queue = queue;
  }

  public JobView job(JobId id) throws IOException {
    Optional<ActiveJob> active = active(id);
    return active.isPresent() ? active.get().view() : view(record(id));
  }

  /**
   * Completes when the job has ended, or sooner if the service stops. It has no timeout of its own.
   */
  public CompletableFuture<JobView> whenEnded(JobId id) throws IOException {
    Optional<ActiveJob> active = active(id);
    return active.isPresent()
        ? active.get().whenEnded().copy()
        : CompletableFuture.completedFuture(job(id));
  }

  /**
   * Jobs, newest first. If an index was deleted and made again, only the new one's jobs are listed.
   */
  public JobPage jobs(
      @Nullable IndexName index, @Nullable JobState state, int limit, @Nullable String cursor)
      throws IOException {
    if (cursor != null && !JobId.isValid(cursor)) {
      throw Page.badCursor();
    }
    UUID current =
        Optional.ofNullable(index)
            .flatMap(indexes::find)
            .map(named -> named.folder().uuid())
            .orElse(null);
    List<JobStore.Waiting> waiting = store.waiting();
    JobStore.JobList found =
        store.newest(
            waiting,
            id -> find(id, waiting),
            job ->
                (index == null || index.equals(job.index()))
                    && (current == null || current.equals(job.indexUuid()))
                    && (state == null || state == job.state()),
            cursor == null ? null : new JobId(cursor),
            limit + 1);
    List<JobView> views = new ArrayList<>();
    for (JobRecord job : found.jobs().subList(0, Math.min(limit, found.jobs().size()))) {
      views.add(view(job));
    }
    if (found.jobs().size() <= limit) {
      return new JobPage(views, found.unreadable(), null);
    }
    JobId last = views.get(limit - 1).id();
    return new JobPage(
        views,
        found.unreadable().stream().filter(id -> id.compareTo(last) > 0).toList(),
        last.value());
  }

  /** What a job lists as left out. Nothing, until it has ended. */
  public Page<JobView.Skipped> skipped(JobId id, int limit, @Nullable String cursor)
      throws IOException {
    if (cursor != null && !cursor.matches("[0-9]{1,18}")) {
      throw Page.badCursor();
    }
    long offset = cursor == null ? 0 : Long.parseLong(cursor);
    JobResult result = job(id).result();
    if (result == null || offset >= result.skipped()) {
      return new Page<>(List.of(), null);
    }
    List<JobView.Skipped> found = SkipLog.page(storage, id, offset, limit + 1);
    return found.size() > limit
        ? new Page<>(found.subList(0, limit), Long.toString(offset + limit))
        : new Page<>(found, null);
  }

  /** The files that a job skipped, whole or in part, and that a later job has read again. */
  public List<String> mended(JobId id) throws IOException {
    JobRecord job = record(id);
    JobResult result = view(job).result();
    Optional<Index> index = indexes.find(job.index(), job.indexUuid());
    if (!job.tookEffect() || result == null || result.skipped() == 0 || index.isEmpty()) {
      return List.of();
    }
    try (Snapshot snapshot = index.get().acquire()) {
      return LaterJobs.readAgain(store, storage, job, snapshot);
    }
  }

  /** How many of an index's jobs are queued or running. Cheap enough for every lookup. */
  public int pendingJobs(IndexName index) {
    return queue != null
        ? queue.jobsOf(index).size()
        : storedPending.getOrDefault(index, 0L).intValue();
  }

  /**
   * Brings a replica up to date. It reads the queue before the indexes, so that a job that is no
   * longer pending is in the index.
   */
  public void refresh() throws IOException {
    OptionalLong revision = storage.revision();
    if (revision.isPresent() && revision.equals(refreshedAt)) {
      indexes.follow(/* mayHaveChanged= */ false);
      return;
    }
    List<JobStore.Waiting> waiting = store.waiting();
    indexes.follow(/* mayHaveChanged= */ true);
    storedPending =
        waiting.stream()
            .collect(Collectors.groupingBy(JobStore.Waiting::index, Collectors.counting()));
    refreshedAt = revision;
  }

  JobRecord record(JobId id) throws IOException {
    return find(id, queue == null ? store.waiting() : List.of()).orElseThrow(JobId::notFound);
  }

  private Optional<JobRecord> find(JobId id, List<JobStore.Waiting> waiting) throws IOException {
    Optional<ActiveJob> active = active(id);
    if (active.isPresent()) {
      return active.map(ActiveJob::record);
    }
    Optional<JobRecord> stored = store.find(id, waiting);
    if (stored.isEmpty()) {
      return stored;
    }
    JobRecord job = stored.get();
    return Optional.of(note(job).map(note -> job.withRunning(note.running())).orElse(job));
  }

  private JobView view(JobRecord record) throws IOException {
    Optional<ActiveJob> active = active(record.id());
    return active.isPresent()
        ? active.get().view()
        : record.view(note(record).map(ProgressNote::progress).orElse(0.0));
  }

  private Optional<ProgressNote> note(JobRecord job) throws IOException {
    return queue != null || job.state().hasEnded()
        ? Optional.empty()
        : ProgressNote.about(storage, job);
  }

  private Optional<ActiveJob> active(JobId id) {
    return queue == null ? Optional.empty() : queue.find(id);
  }
}
