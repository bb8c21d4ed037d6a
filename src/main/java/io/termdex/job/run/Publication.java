package io.termdex.job.run;

import io.termdex.index.draft.Draft;
import io.termdex.index.draft.Replacer;
import io.termdex.index.manifest.JobResult;
import io.termdex.input.ChangeSet;
import io.termdex.job.retry.LaterJobs;
import io.termdex.job.retry.Mending;
import io.termdex.job.store.SkipLog;
import io.termdex.job.view.JobId;
import io.termdex.mapreduce.report.SegmentOutput;
import io.termdex.mapreduce.report.SegmentOutput.SliceOutcome;
import io.termdex.mapreduce.report.SkipReader;
import io.termdex.source.fs.FileSlice;
import io.termdex.storage.StorageWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Applies a batch's new segments and its other changes to a draft, and credits each effect to its
 * job. Job by job, each file that was read replaces what came from its source before, and then the
 * job's renames and removals follow. Last, of any documents that share an id, one stays.
 */
final class Publication implements Closeable {
  private final Draft draft;
  private final Replacer replacer;
  private final Rivals rivals;
  private final JobEffects.Shared shared;
  private final ChangeSet.Reader changes;
  private final @Nullable LaterJobs sinceRetried;
  private final List<JobEffects> jobs = new ArrayList<>();
  private int completedJobs;

  /**
   * The slices seen so far of the current file, which may go on in the next segment, and its first
   * document.
   */
  private final List<SliceOutcome> slices = new ArrayList<>();

  private long fileStart;

  /**
   * Starts with no jobs.
   *
   * @param changes those of all the batch's jobs in turn
   * @param sinceRetried null unless the batch is a retry, which is always built alone
   */
  Publication(
      Draft draft, SkipReader skips, ChangeSet.Reader changes, @Nullable LaterJobs sinceRetried) {
    this.draft = draft;
    this.changes = changes;
    this.sinceRetried = sinceRetried;
    Mending mending = sinceRetried == null ? null : new Mending(draft, sinceRetried);
    this.rivals = new Rivals(draft, jobs, mending);
    this.replacer = new Replacer(draft, rivals);
    this.shared = new JobEffects.Shared(draft, replacer, skips, mending, draft.documentCount());
  }

  /**
   * Call this for each job, in order, before the first segment.
   *
   * @param preview a second reader of the changes, for what must be known before the job's files
   */
  void addJob(JobId id, SkipLog log, ChangeSet.Reader preview) throws IOException {
    jobs.add(new JobEffects(shared, jobs.size(), id, log, preview));
  }

  void addSegment(SegmentOutput segment) throws IOException {
    long docBase = draft.documentCount();
    draft.append(segment.info());
    for (var discard : segment.discards()) {
      draft.discard(docBase + discard.from(), docBase + discard.to());
    }
    for (SliceOutcome read : segment.reads()) {
      FileSlice slice = read.input().slice();
      if (slices.isEmpty()) {
        fileStart = docBase + read.documents().from();
      }
      slices.add(read);
      if (slice.endsReading()) {
        completeJobsBefore(read.input().request());
        JobEffects job = jobs.get(completedJobs);
        if (!job.hasStarted()) {
          rivals.noteStart(job, fileStart);
        }
        long end = docBase + read.documents().to();
        job.addFile(new ReadFile(slice.file(), List.copyOf(slices), fileStart, end));
        slices.clear();
      }
    }
  }

  /** Returns each job's result, whose generation is not yet set, and stores its list of skips. */
  List<JobResult> finish(StorageWriter writer) throws IOException {
    if (sinceRetried != null
        && draft.anyMatch(shared.firstNew(), draft.documentCount(), draft.documents()::hasOwnId)) {
      sinceRetried.requireNone();
    }
    completeJobsBefore(jobs.size());
    // The import log has each source once.
    replacer.finish(/* areSourcesDistinct= */ jobs.size() == 1 && jobs.get(0).isImport());
    List<JobResult> results = new ArrayList<>();
    for (JobEffects job : jobs) {
      results.add(job.finish(writer));
    }
    return results;
  }

  private void completeJobsBefore(int number) throws IOException {
    for (; completedJobs < number; completedJobs++) {
      jobs.get(completedJobs).complete(changes);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(jobs);
  }
}
