package io.termdex.job.queue;

import io.termdex.RefusedException;
import io.termdex.index.manifest.JobResult;
import io.termdex.job.store.Build;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobRecord.Ending;
import io.termdex.job.store.SkipLog;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobView;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The jobs of all lanes by id, from the moment that each gets a place until it ends. */
final class ActiveJobs {
  private final Storage storage;
  private final StorageWriter writer;
  private final WorkingFiles workingFiles;
  private final JobMeters meters;
  private final int limit;
  private final Map<JobId, ActiveJob> accepted = new ConcurrentHashMap<>();

  /** The accepted jobs, and those that are still being received. */
  private final Set<JobId> admitted = ConcurrentHashMap.newKeySet();

  ActiveJobs(
      Storage storage,
      StorageWriter writer,
      WorkingFiles workingFiles,
      JobMeters meters,
      int limit) {
    this.storage = storage;
    this.writer = writer;
    this.workingFiles = workingFiles;
    this.meters = meters;
    this.limit = limit;
    meters.watchQueue(accepted);
  }

  /** Gives a new job its place and its id, or refuses if there is no room. */
  synchronized JobId admit(JobClock clock) {
    if (admitted.size() >= limit) {
      throw new RefusedException(
          RefusedException.Kind.BUSY,
          "queue_full",
          limit + " jobs are waiting (termdex.limits.waiting-jobs). Try again in a while.");
    }
    JobId id = clock.nextId();
    admitted.add(id);
    return id;
  }

  ActiveJob add(JobRecord record) {
    ActiveJob job = new ActiveJob(writer, record);
    admitted.add(record.id());
    accepted.put(record.id(), job);
    return job;
  }

  void remove(JobId id) {
    accepted.remove(id);
    admitted.remove(id);
  }

  Optional<ActiveJob> find(JobId id) {
    return Optional.ofNullable(accepted.get(id));
  }

  /** Whether a job is being received, or has not ended. */
  boolean contains(JobId id) {
    return admitted.contains(id);
  }

  boolean hasAnyFrom(String day) {
    return admitted.stream().anyMatch(id -> id.day().equals(day));
  }

  Ending endingOf(ActiveJob job, JobResult result) throws IOException {
    List<JobView.Skipped> shown =
        result.skipped() == 0 ? List.of() : SkipLog.firstOf(storage, job.id());
    return Ending.of(result, shown);
  }

  /** Stores how a job ended, tells those who wait for it, and removes its working files. */
  void end(ActiveJob job, Ending ending, Runnable leaveLane) throws IOException {
    Build build = job.record().build();
    job.end(
        ending,
        () -> {
          leaveLane.run();
          remove(job.id());
        });
    meters.ended(job.view());
    job.whenEnded().complete(job.view());
    workingFiles.removeOf(job.record(), build);
  }

  void releaseWaiters() {
    accepted.values().forEach(job -> job.whenEnded().complete(job.view()));
  }
}
