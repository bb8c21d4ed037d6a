package io.termdex.job.queue;

import io.termdex.index.Index;
import io.termdex.index.Indexes;
import io.termdex.index.draft.Draft;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.JobResult;
import io.termdex.input.Input;
import io.termdex.job.store.Build;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobRecord.Ending;
import io.termdex.job.store.JobRequest;
import io.termdex.job.view.JobView;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.lucene.util.IORunnable;
import org.apache.lucene.util.IOSupplier;

/**
 * The unfinished jobs of one index, in the order in which they take effect. A compaction changes no
 * answer, so once it has started, later jobs pass it. So two workers can be in a lane at once,
 * beside the requests that add and cancel jobs, and the lane does all the locking among them.
 */
public final class Lane {
  private static final int MAX_BATCH_JOBS = 1000;

  /** Bounds a batch's list of files, which is in memory, and how long its first job waits. */
  private static final long MAX_BATCH_WEIGHT = 256L << 20;

  private final IndexName index;
  private final Indexes indexes;
  private final StorageWriter writer;
  private final ActiveJobs active;
  private final List<ActiveJob> jobs = new CopyOnWriteArrayList<>();

  /** Held while a job gets its sequence and joins the list, to keep the list in their order. */
  private final Object accepting = new Object();

  /** Held from the start of a draft to its commit, so that no draft is of an old generation. */
  private final Object drafting = new Object();

  /** Held while jobs commit or end, so that none is both applied and cancelled. */
  private final Object deciding = new Object();

  private final AtomicBoolean changesClaimed = new AtomicBoolean();
  private final AtomicBoolean compactionClaimed = new AtomicBoolean();

  /**
   * Whether the last commit failed or was cut off, so that only storage knows if it took effect.
   */
  private volatile boolean inDoubt;

  private volatile CompactionPause compactionPause = CompactionPause.NONE;

  Lane(IndexName index, Indexes indexes, StorageWriter writer, ActiveJobs active) {
    this.index = index;
    this.indexes = indexes;
    this.writer = writer;
    this.active = active;
  }

  public IndexName index() {
    return index;
  }

  public List<ActiveJob> jobs() {
    return Collections.unmodifiableList(jobs);
  }

  /** Adds a job at the end. {@code storing} gives it its sequence, and stores its record. */
  JobView accept(IOSupplier<JobRecord> storing) throws IOException {
    synchronized (accepting) {
      JobRecord record = storing.get();
      jobs.add(active.add(record));
      return record.view(0);
    }
  }

  /** Adds a job that the last writer left, perhaps in the middle of its commit. */
  void resume(JobRecord record) {
    inDoubt = true;
    jobs.add(active.add(record));
  }

  /** Returns the work that waits and has no worker. It is the caller's until it is released. */
  public List<Workload> claim() {
    List<Workload> claimed = new ArrayList<>();
    if (!jobs.stream().allMatch(ActiveJob::isCompaction)
        && changesClaimed.compareAndSet(false, true)) {
      claimed.add(Workload.of(nextChanges()));
    }
    if (!nextCompaction().isEmpty() && compactionClaimed.compareAndSet(false, true)) {
      claimed.add(Workload.COMPACTION);
    }
    return claimed;
  }

  public void release(Workload claimed) {
    (claimed == Workload.COMPACTION ? compactionClaimed : changesClaimed).set(false);
  }

  /** The batch to run now. There is none if the lane has changed since this work was claimed. */
  public Optional<Batch> nextBatch(Workload claimed) throws IOException {
    settle();
    List<ActiveJob> next = claimed == Workload.COMPACTION ? nextCompaction() : nextChanges();
    if (next.isEmpty() || Workload.of(next) != claimed) {
      return Optional.empty();
    }
    Optional<Index> found = indexes.find(index, next.get(0).record().indexUuid());
    if (found.isEmpty()) {
      end(next.get(0), Ending.cancelled());
    }
    return found.map(existing -> new Batch(existing, next));
  }

  /** Runs work that makes a draft and commits it, while the lane's other worker makes none. */
  public void draft(IORunnable work) throws IOException {
    synchronized (drafting) {
      settle();
      work.run();
    }
  }

  /**
   * Commits a batch's draft, and ends its jobs with these results, one for each.
   *
   * @throws CancellationException if one of them has been cancelled
   */
  public void commit(Batch batch, Draft draft, List<JobResult> results) throws IOException {
    Map<String, JobResult> byJob = new LinkedHashMap<>();
    for (ActiveJob job : batch.jobs()) {
      byJob.put(job.id().value(), results.get(byJob.size()).at(draft.generation()));
    }
    synchronized (deciding) {
      if (batch.isBroken()) {
        throw new CancellationException();
      }
      inDoubt = true;
      if (draft.hasChanges()) {
        long lastSequence = batch.jobs().get(results.size() - 1).record().sequence();
        draft.commit(writer, batch.owner(), byJob, lastSequence);
      }
      complete(byJob);
    }
    if (batch.isCompaction()) {
      compactionPause = CompactionPause.NONE;
    }
  }

  /**
   * Whether a batch that failed has lost a job: one that was cancelled, or whose commit took effect
   * after all.
   */
  public boolean hasLostJobs(Batch batch) throws IOException {
    settle();
    return batch.isBroken();
  }

  /** Ends a job without effect, unless it has ended or its commit has taken effect. */
  public void end(ActiveJob job, Ending ending) throws IOException {
    synchronized (deciding) {
      settle();
      leave(job, ending);
    }
  }

  /**
   * Deletes the index before it cancels the jobs. Cancelling may read the manifest of an index that
   * exists, and that would fail if it is damaged.
   */
  void deleteWithJobs(Index deleted) throws IOException {
    synchronized (deciding) {
      indexes.delete(writer, deleted);
      for (ActiveJob job : jobs) {
        if (job.record().indexUuid().equals(deleted.folder().uuid())) {
          end(job, Ending.cancelled());
        }
      }
    }
  }

  /** After a compaction has failed, returns for how long no other is queued unasked. */
  public Duration pauseCompactions(Index failed) {
    CompactionPause pause = compactionPause.afterFailure(failed.folder().uuid(), System.nanoTime());
    compactionPause = pause;
    return pause.length();
  }

  /** Whether no compaction is queued, and none has failed lately. */
  public boolean isOpenToCompaction(Index candidate) {
    return jobs.stream().noneMatch(ActiveJob::isCompaction)
        && !compactionPause.holdsBack(candidate.folder().uuid(), System.nanoTime());
  }

  /**
   * After a commit that is in doubt, ends the jobs that the newest manifest names, since those have
   * taken effect. This must succeed before the next commit, so only the newest manifest can name an
   * unfinished job.
   */
  private void settle() throws IOException {
    synchronized (deciding) {
      if (inDoubt) {
        Optional<Index> found = indexes.find(index);
        complete(found.isPresent() ? found.get().finishCommit(writer).jobs() : Map.of());
      }
    }
  }

  /** Ends the jobs of the last commit, which leaves no doubt about it. */
  private void complete(Map<String, JobResult> committed) throws IOException {
    for (ActiveJob job : jobs) {
      JobResult result = committed.get(job.id().value());
      if (result != null) {
        leave(job, active.endingOf(job, result));
      }
    }
    inDoubt = false;
  }

  private void leave(ActiveJob job, Ending ending) throws IOException {
    if (!job.hasEnded()) {
      active.end(job, ending, () -> jobs.remove(job));
    }
  }

  /** A compaction waits for the jobs before it, so that it merges what they add. */
  private List<ActiveJob> nextCompaction() {
    return jobs.stream().limit(1).filter(ActiveJob::isCompaction).toList();
  }

  /**
   * Picks the changes to make next: those of an unfinished build, or several uploads that can share
   * one, or else a single job.
   */
  private List<ActiveJob> nextChanges() {
    List<ActiveJob> waiting = jobs.stream().filter(job -> !job.isCompaction()).toList();
    if (waiting.isEmpty()) {
      return waiting;
    }
    JobRecord first = waiting.get(0).record();
    Build begun = first.build();
    if (begun != null) {
      return waiting.stream().filter(job -> begun.jobs().contains(job.id())).toList();
    }
    List<ActiveJob> batch = new ArrayList<>();
    long weight = 0;
    int most = Math.min(MAX_BATCH_JOBS, waiting.get(0).batchLimit());
    for (ActiveJob job : waiting) {
      if (!(job.record().request() instanceof JobRequest.Add add)
          || !(add.input() instanceof Input.Sent sent)
          // A retry reads the records of the jobs before it, so those must have ended.
          || job.record().retryOf() != null
          || !job.record().indexUuid().equals(first.indexUuid())
          || weight + sent.weight() > MAX_BATCH_WEIGHT
          || batch.size() == most) {
        break;
      }
      weight += sent.weight();
      batch.add(job);
    }
    return batch.isEmpty() ? waiting.subList(0, 1) : batch;
  }
}
