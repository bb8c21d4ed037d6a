package io.termdex.job.run;

import static java.util.Objects.requireNonNull;

import io.termdex.index.draft.Draft;
import io.termdex.index.draft.Replacer;
import io.termdex.index.manifest.JobResult;
import io.termdex.job.retry.LaterJobs;
import io.termdex.job.store.JobInput;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.SkipLog;
import io.termdex.mapreduce.report.SegmentOutput;
import io.termdex.mapreduce.report.SegmentOutput.Read;
import io.termdex.mapreduce.report.SkipReader;
import io.termdex.source.fs.FileSlice;
import io.termdex.storage.StorageWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Puts a batch's new segments into a draft, one at a time, and credits each effect to its job. */
final class AddedBatch implements Closeable, Replacer.Referee {
  private final Draft draft;
  private final Replacer replacer;
  private final SkipReader skips;
  private final long firstNew;
  private final List<AddedJob> jobs = new ArrayList<>();
  private final NavigableMap<Long, AddedJob> jobsByFirstDocument = new TreeMap<>();
  private final @Nullable LaterJobs sinceRetried;

  /** The slices so far of a file that may go on in the next segment, and its first document. */
  private final List<Read> slices = new ArrayList<>();

  private long fileStart;

  /**
   * @param sinceRetried null unless the batch is a retry, which is always built alone
   */
  AddedBatch(Draft draft, SkipReader skips, @Nullable LaterJobs sinceRetried) {
    this.draft = draft;
    this.skips = skips;
    this.sinceRetried = sinceRetried;
    this.firstNew = draft.documentCount();
    this.replacer = new Replacer(draft, this);
  }

  /** Call this for each job, in order, before the first segment. */
  void addJob(JobRecord record, JobInput input, SkipLog log, @Nullable ListedFiles listed)
      throws IOException {
    AddedJob job = new AddedJob(jobs.size(), record, input, draft, replacer, log, listed);
    jobs.add(job);
    if (listed != null) {
      listed.logSkips(log);
    }
  }

  void addSegment(SegmentOutput segment) throws IOException {
    long docBase = draft.documentCount();
    draft.append(segment.info());
    for (var discard : segment.discards()) {
      draft.discard(docBase + discard.from(), docBase + discard.to());
    }
    for (Read read : segment.reads()) {
      FileSlice slice = read.input().slice();
      if (slices.isEmpty()) {
        fileStart = docBase + read.documents().from();
      }
      slices.add(read);
      if (slice.end() == slice.file().length()) {
        AddedJob job = jobs.get(read.input().request());
        if (jobsByFirstDocument.isEmpty()
            || !jobsByFirstDocument.lastEntry().getValue().equals(job)) {
          jobsByFirstDocument.put(fileStart, job);
        }
        job.addFile(slices, fileStart, docBase + read.documents().to(), skips);
        slices.clear();
      }
    }
  }

  /** Replaces by id, and returns each job's result, whose generation is not yet set. */
  List<JobResult> finish(StorageWriter writer) throws IOException {
    if (sinceRetried != null
        && draft.anyMatch(firstNew, draft.documentCount(), draft.documents()::hasOwnId)) {
      sinceRetried.requireNone();
    }
    for (AddedJob job : jobs) {
      job.replaceOldNames();
    }
    // A listing names each file once.
    replacer.finish(/* areSourcesDistinct= */ jobs.size() == 1 && jobs.get(0).readsPaths());
    List<JobResult> results = new ArrayList<>();
    for (AddedJob job : jobs) {
      results.add(job.finish(writer));
    }
    return results;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(jobs);
  }

  @Override
  public void replacedBySource(int job) {
    jobs.get(job).countReplaced();
  }

  @Override
  public long loserOf(long earlier, long later) throws IOException {
    AddedJob job = jobOf(later);
    if (job.yieldsTo(later, earlier)) {
      job.takeBack(later);
      return later;
    }
    if (earlier >= firstNew && jobOf(earlier).equals(job)) {
      if (job.yieldsTo(earlier, later)) {
        job.takeBack(earlier);
        return earlier;
      }
      job.dropDuplicate(earlier);
      return earlier;
    }
    if (sinceRetried != null
        && sinceRetried.cameLaterInTheSameJob(
            draft.documents().file(earlier), draft.documents().file(later))) {
      job.dropDuplicate(later);
      return later;
    }
    job.countReplaced();
    return earlier;
  }

  private AddedJob jobOf(long document) {
    return requireNonNull(jobsByFirstDocument.floorEntry(document)).getValue();
  }
}
