package io.termdex.job.run;

import io.termdex.RefusedException;
import io.termdex.index.Index;
import io.termdex.job.queue.Batch;
import io.termdex.job.queue.JobMeters;
import io.termdex.job.queue.JobQueue;
import io.termdex.job.queue.Lane;
import io.termdex.job.queue.Workload;
import io.termdex.job.store.Build;
import io.termdex.job.store.JobFailedException;
import io.termdex.job.store.JobRecord.Ending;
import io.termdex.job.store.JobRequest;
import io.termdex.job.view.JobView;
import io.termdex.mapreduce.report.SegmentOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Takes a lane's next batch from plan to commit, and decides what a failure means for it. */
public record JobRunner(
    JobQueue queue, Planner planner, SegmentBuilder builder, Publisher publisher) {
  private static final Logger log = LoggerFactory.getLogger(JobRunner.class);

  /**
   * Runs one batch. It can be called again after any failure, or a crash, and goes on from there.
   *
   * @throws IOException if the cluster or storage is out of order, and the lane should wait
   */
  void runNext(Lane lane, Workload workload) throws IOException {
    Optional<Batch> batch = lane.nextBatch(workload);
    if (batch.isPresent()) {
      try (MDC.MDCCloseable ignored = JobMeters.logAs(batch.get().first().id())) {
        attempt(lane, batch.get());
      }
    }
  }

  private void attempt(Lane lane, Batch batch) throws IOException {
    try {
      run(lane, batch);
    } catch (IOException | RuntimeException | Error e) {
      // An Error fails the job too. If it got past here, the job would be run again without end.
      if (Outages.isCauseOf(e) || !builder.canWrite()) {
        batch.showQueued();
        throw e;
      }
      if (lane.hasLostJobs(batch)) {
        startOver(batch);
      } else if (builder.isStopping()) {
        batch.showQueued();
        // Stored as queued, so that the next start does not count this as a crash.
        batch.first().updateDurably(record -> record);
      } else {
        fail(lane, batch, e);
      }
    }
  }

  private void run(Lane lane, Batch batch) throws IOException {
    if (batch.isBroken()) {
      throw new CancellationException();
    }
    if (batch.first().record().request() instanceof JobRequest.Delete delete) {
      batch.showRunning(null);
      lane.draft(() -> publisher.publishDeletion(lane, batch, delete));
    } else {
      builder.checkCluster();
      batch.showRunning(null);
      Build build = builder.build(batch, planner.plan(batch));
      if (batch.isCompaction()) {
        lane.draft(() -> publisher.publishCompaction(lane, batch, build));
      } else {
        lane.draft(() -> publisher.publishAdditions(lane, batch, build));
      }
    }
    compactIfDue(lane, batch.index());
  }

  private void fail(Lane lane, Batch batch, Throwable failure) throws IOException {
    JobView.Failure reason = JobFailedException.describe(failure);
    if (!(failure instanceof IOException || failure instanceof RefusedException)) {
      log.error("Unexpected failure", failure);
    }
    if (batch.isCompaction()) {
      Duration pause = lane.pauseCompactions(batch.index());
      log.warn(
          "Index {} could not be compacted. Unless asked, it is not tried again for {} min",
          lane.index(),
          pause.toMinutes());
    }
    Build build = batch.build();
    if (build != null) {
      // The segments are removed first. If the disk is full, that makes room for the job's record.
      build.segments().forEach(name -> discard(batch.index().folder().segment(name)));
    }
    if (batch.jobs().size() == 1) {
      batch.first().update(record -> record.withBuild(null));
      lane.end(batch.first(), Ending.failed(reason));
    } else {
      // Halving finds the job that is to blame in a few builds.
      batch.jobs().forEach(job -> job.limitBatchTo(batch.jobs().size() / 2));
      startOver(batch);
    }
  }

  /**
   * Removes a failed build's segment, starting with its success marker. The stored build still
   * names the segment, and a restart must not take a half-removed one for complete.
   */
  private void discard(String segment) {
    if (queue.removeQuietly(SegmentOutput.successMarker(segment))) {
      queue.removeQuietly(segment);
    }
  }

  private static void startOver(Batch batch) throws IOException {
    batch.showQueued();
    batch.first().updateDurably(record -> record.withBuild(null));
  }

  private synchronized void compactIfDue(Lane lane, Index index) {
    try {
      if (lane.isOpenToCompaction(index)
          && !planner.compactionPolicy().due(index.manifest()).isEmpty()) {
        queue.submit(new JobQueue.Order(index, new JobRequest.Compact(false), null));
      }
    } catch (IOException | RefusedException e) {
      log.debug("Compaction has to wait for the next commit", e);
    }
  }
}
