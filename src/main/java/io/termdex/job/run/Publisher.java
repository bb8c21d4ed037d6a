package io.termdex.job.run;

import io.termdex.index.DocumentFilter;
import io.termdex.index.draft.Draft;
import io.termdex.index.manifest.JobResult;
import io.termdex.input.ChangeSet;
import io.termdex.job.queue.ActiveJob;
import io.termdex.job.queue.Batch;
import io.termdex.job.queue.JobMeters;
import io.termdex.job.queue.JobQueue;
import io.termdex.job.queue.Lane;
import io.termdex.job.retry.LaterJobs;
import io.termdex.job.store.Build;
import io.termdex.job.store.JobRequest;
import io.termdex.job.store.JobStore;
import io.termdex.job.store.SkipLog;
import io.termdex.job.view.JobId;
import io.termdex.mapreduce.report.SegmentOutput;
import io.termdex.mapreduce.report.SkipReader;
import io.termdex.mapreduce.task.CompactionPlan;
import io.termdex.mapreduce.task.IndexPlan;
import io.termdex.mapreduce.task.SegmentPlan;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Gives a batch its effect, in one commit, and ends its jobs. */
public record Publisher(
    Storage storage,
    StorageWriter writer,
    JobStore store,
    JobQueue queue,
    JobMeters meters,
    DocumentFilter filter,
    Path scratch) {

  void publishDeletion(Lane lane, Batch batch, JobRequest.Delete request) throws IOException {
    LaterJobs sinceRetried = sinceRetried(batch);
    if (sinceRetried != null) {
      sinceRetried.requireNone();
    }
    try (Draft draft = new Draft(batch.index(), scratch)) {
      long deleted = draft.delete(request.selector(), filter, batch.first().record().submittedAt());
      lane.commit(batch, draft, List.of(JobResult.ofDeleting(deleted)));
    }
  }

  void publishCompaction(Lane lane, Batch batch, Build build) throws IOException {
    try (Draft draft = new Draft(batch.index(), scratch)) {
      for (int number = 0; number < build.planCount(); number++) {
        CompactionPlan plan = Json.read(storage, build.plan(number), CompactionPlan.class);
        draft.replace(plan.segments(), outputOf(segment(batch, build, number), plan, null).info());
      }
      lane.commit(batch, draft, List.of(JobResult.NOTHING));
    }
  }

  void publishAdditions(Lane lane, Batch batch, Build build) throws IOException {
    long bytesRead = 0;
    String changes = Build.changes(build.folder());
    try (Draft draft = new Draft(batch.index(), scratch);
        SkipReader skips = new SkipReader(storage);
        ChangeSet.Reader toApply = ChangeSet.Reader.open(storage, changes);
        ChangeSet.Reader preview = ChangeSet.Reader.open(storage, changes);
        Publication added = new Publication(draft, skips, toApply, sinceRetried(batch))) {
      for (ActiveJob job : batch.jobs()) {
        added.addJob(job.id(), new SkipLog(scratch, job.id()), preview);
      }
      SegmentOutput.SliceOutcome previous = null;
      for (int number = 0; number < build.planCount(); number++) {
        IndexPlan plan = Json.read(storage, build.plan(number), IndexPlan.class);
        SegmentOutput output = outputOf(segment(batch, build, number), plan, previous);
        added.addSegment(output);
        for (SegmentOutput.SliceOutcome read : output.reads()) {
          bytesRead += read.readable() ? read.input().slice().length() : 0;
          previous = read;
        }
      }
      lane.commit(batch, draft, added.finish(writer));
    }
    meters.indexed(bytesRead);
  }

  /** Reads what a Hadoop job wrote, and removes the files that do not count. */
  private SegmentOutput outputOf(
      String folder, SegmentPlan plan, SegmentOutput.@Nullable SliceOutcome previous)
      throws IOException {
    SegmentOutput output = SegmentOutput.read(storage, folder, plan, previous);
    IOUtils.applyToAll(output.strays(), writer::delete);
    return output;
  }

  private @Nullable LaterJobs sinceRetried(Batch batch) throws IOException {
    JobId retried = batch.first().record().retryOf();
    return retried == null
        ? null
        : new LaterJobs(store, retried, batch.first().record().request(), List.of());
  }

  private static String segment(Batch batch, Build build, int number) {
    return batch.index().folder().segment(build.segments().get(number));
  }
}
