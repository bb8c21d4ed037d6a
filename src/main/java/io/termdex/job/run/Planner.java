package io.termdex.job.run;

import io.termdex.index.draft.CompactionPolicy;
import io.termdex.index.draft.Draft;
import io.termdex.index.manifest.Manifest;
import io.termdex.job.queue.ActiveJob;
import io.termdex.job.queue.Batch;
import io.termdex.job.store.Build;
import io.termdex.job.store.JobRequest;
import io.termdex.job.store.JobStore;
import io.termdex.mapreduce.launch.JobCounters;
import io.termdex.mapreduce.launch.Launcher;
import io.termdex.mapreduce.task.Capacity;
import io.termdex.mapreduce.task.CompactionPlan;
import io.termdex.mapreduce.task.IndexPlan;
import io.termdex.mapreduce.task.IndexPlanner;
import io.termdex.mapreduce.task.SegmentPlan;
import io.termdex.segment.LiveSegment;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.fs.FileSlice;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.util.IOConsumer;

/**
 * Decides which segments a batch is to build, and stores a plan for each. A plan records each
 * file's length and modification time, so that every attempt at a task reads the same bytes, even
 * after a restart.
 */
public record Planner(
    StorageWriter writer,
    JobFiles files,
    Launcher launcher,
    ReadLimits limits,
    long segmentBytes,
    CompactionPolicy compactionPolicy) {

  /** Plans a batch, unless that was done before a restart or an outage. */
  Build plan(Batch batch) throws IOException {
    Build begun = batch.build();
    if (begun != null) {
      return begun;
    }
    String folder = JobStore.builds(batch.first().id()) + "/" + Draft.newName(batch.owner());
    AtomicInteger count = new AtomicInteger();
    IOConsumer<SegmentPlan> store =
        plan -> writer.create(Build.plan(folder, count.getAndIncrement()), Json.of(plan));
    if (batch.first().record().request() instanceof JobRequest.Compact compact) {
      planCompactions(batch, compact, store);
    } else {
      planAdditions(batch, folder, store);
    }
    return new Build(batch.ids(), folder, count.get(), List.of(), 0, 0, JobCounters.NONE);
  }

  private void planCompactions(
      Batch batch, JobRequest.Compact request, IOConsumer<SegmentPlan> store) throws IOException {
    Manifest manifest = batch.index().manifest();
    CompactionPolicy policy = compactionPolicy();
    List<List<LiveSegment>> groups =
        request.all() ? policy.all(manifest.segments()) : policy.due(manifest);
    String folder = batch.index().folder().path();
    Capacity capacity = launcher.capacity();
    for (List<LiveSegment> group : groups) {
      store.accept(CompactionPlan.of(folder, group, manifest.settings().storeText(), capacity));
    }
  }

  private void planAdditions(Batch batch, String folder, IOConsumer<SegmentPlan> store)
      throws IOException {
    List<IndexPlan.Request> requests = new ArrayList<>();
    for (ActiveJob job : batch.jobs()) {
      requests.add(
          new IndexPlan.Request(
              addOf(job).readOptions(), job.record().sequence(), job.record().submittedAt()));
    }
    var index = batch.index().manifest().settings();
    var settings = new IndexPlanner.Settings(index.analysis(), index.storeText(), limits, requests);
    IndexPlanner planner =
        new IndexPlanner(
            settings, segmentBytes, launcher.capacity(), launcher.configuration(), store);
    for (int request = 0; request < requests.size(); request++) {
      ActiveJob job = batch.jobs().get(request);
      int number = request;
      files.forEach(
          job.record(),
          batch.index(),
          folder,
          file -> planner.add(new IndexPlan.Input(number, FileSlice.of(file))));
    }
    planner.finish();
  }

  private static JobRequest.Add addOf(ActiveJob job) {
    return (JobRequest.Add) job.record().request();
  }
}
