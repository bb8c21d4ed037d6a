package io.termdex.job.queue;

import io.termdex.index.IndexSweeper;
import io.termdex.index.Indexes;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobStore;
import io.termdex.job.view.JobId;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Damage;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IORunnable;
import org.apache.lucene.util.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The periodic clean-up. It removes expired jobs and all but the newest {@link RoutineJobs}, and
 * has the indexes swept. For one thread.
 */
public final class Janitor implements Runnable {
  private static final Logger log = LoggerFactory.getLogger(Janitor.class);

  private final Storage storage;
  private final JobStore store;
  private final StorageWriter writer;
  private final JobQueue queue;
  private final IndexSweeper indexes;
  private final Damage damage;
  private final Duration retention;
  private final RoutineJobs routine = new RoutineJobs();

  /** Each job up to this one has ended, and {@link #routine} has seen it. */
  private JobId seenUpTo = JobId.at(Instant.EPOCH);

  public Janitor(
      Storage storage,
      StorageWriter writer,
      JobQueue queue,
      Indexes indexes,
      Damage damage,
      Duration retention,
      Duration grace) {
    this.storage = storage;
    this.store = new JobStore(storage, damage);
    this.writer = writer;
    this.queue = queue;
    this.damage = damage;
    this.retention = retention;
    this.indexes =
        new IndexSweeper(
            storage,
            indexes,
            writer,
            damage,
            grace,
            this::isAtWork,
            this::isCompacting,
            queue.clusterJobs()::mayWriteTo);
  }

  @Override
  public void run() {
    Instant now = Instant.now();
    try {
      IOUtils.applyToAll(
          List.<IORunnable>of(
              queue.workingFiles()::removeLeftRecords,
              this::recheckDamaged,
              () -> sweepJobs(now),
              this::thinOutRoutineJobs,
              () -> indexes.sweep(now),
              () -> writer.discardUnfinished(this::isOfJobAtWork)),
          IORunnable::run);
    } catch (IOException | RuntimeException e) {
      log.warn("Clean-up did not finish, and will be tried again: {}", e.toString());
    }
  }

  /** A job whose record is damaged may be restored and go on, so its files stay too. */
  private boolean isAtWork(String owner) {
    return !JobId.isValid(owner)
        || queue.isAtWork(new JobId(owner))
        || damage.hasFailed(JobStore.folder(new JobId(owner)));
  }

  /** Tasks write in a segment's folder, whose name starts with the id of their job. */
  private boolean isOfJobAtWork(String path) {
    return Arrays.stream(path.split("[/.]"))
        .filter(JobId::isValid)
        .map(JobId::new)
        .anyMatch(queue::isAtWork);
  }

  private boolean isCompacting(IndexName index) {
    return queue.jobsOf(index).stream()
        .filter(ActiveJob::isCompaction)
        .map(ActiveJob::record)
        .anyMatch(job -> job.running() != null || job.build() != null);
  }

  /**
   * Checks damaged jobs again, so that the metric goes down once an operator has restored or
   * removed their files.
   */
  private void recheckDamaged() throws IOException {
    for (String folder : damage.failedUnder(JobStore.JOBS)) {
      JobId id = new JobId(folder.substring(folder.lastIndexOf('/') + 1));
      damage.check(folder, () -> store.find(id, store.waiting()));
    }
  }

  private void sweepJobs(Instant now) throws IOException {
    Instant expired = now.minus(retention);
    JobId lastExpired = JobId.at(expired);
    routine.forgetIdleSince(lastExpired);
    for (String day : store.days(List.of()).headSet(lastExpired.day(), true)) {
      for (JobId id : store.idsOf(day, List.of()).headSet(lastExpired, true)) {
        if (!queue.isAtWork(id)) {
          damage.check(JobStore.folder(id), () -> removeIfEnded(id, expired));
        }
      }
      if (!day.equals(lastExpired.day()) && !queue.hasWorkFrom(day) && store.isEmpty(day)) {
        writer.delete(JobStore.JOBS + "/" + day);
      }
    }
  }

  /** Reads only the records that are new since the last sweep. */
  private void thinOutRoutineJobs() throws IOException {
    List<JobStore.Waiting> waiting = store.waiting();
    boolean allHaveEnded = true;
    for (String day : store.days(waiting).tailSet(seenUpTo.day())) {
      for (JobId id : store.idsOf(day, waiting).tailSet(seenUpTo, false)) {
        if (queue.isAtWork(id)) {
          allHaveEnded = false;
        } else {
          damage.check(JobStore.folder(id), () -> removeWhatIsPushedOutBy(id));
        }
        if (allHaveEnded) {
          seenUpTo = id;
        }
      }
    }
  }

  private void removeWhatIsPushedOutBy(JobId id) throws IOException {
    Optional<JobId> surplus =
        store.find(id, List.of()).filter(job -> job.ending() != null).flatMap(routine::add);
    if (surplus.isPresent()) {
      JobStore.remove(storage, writer, surplus.get());
    }
  }

  private void removeIfEnded(JobId id, Instant before) throws IOException {
    JobRecord.Ending ending = store.find(id, List.of()).map(JobRecord::ending).orElse(null);
    if (ending != null && ending.finishedAt().isBefore(before)) {
      JobStore.remove(storage, writer, id);
    }
  }
}
