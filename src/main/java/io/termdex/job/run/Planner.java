package io.termdex.job.run;

import io.termdex.index.Index;
import io.termdex.index.Snapshot;
import io.termdex.index.draft.CompactionPolicy;
import io.termdex.index.draft.Draft;
import io.termdex.index.manifest.Manifest;
import io.termdex.input.Change;
import io.termdex.input.ChangeFinder;
import io.termdex.input.ChangeSet;
import io.termdex.input.InputFolder;
import io.termdex.job.queue.ActiveJob;
import io.termdex.job.queue.Batch;
import io.termdex.job.retry.LaterJobs;
import io.termdex.job.store.Build;
import io.termdex.job.store.JobFailedException;
import io.termdex.job.store.JobRequest;
import io.termdex.job.store.JobStore;
import io.termdex.job.view.JobId;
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
import io.termdex.storage.Storage;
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
    Storage storage,
    StorageWriter writer,
    JobStore store,
    ChangeFinder finder,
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
    IOConsumer<SegmentPlan> plans =
        plan -> writer.create(Build.plan(folder, count.getAndIncrement()), Json.of(plan));
    if (batch.first().record().request() instanceof JobRequest.Compact compact) {
      planCompactions(batch, compact, plans);
    } else {
      planAdditions(batch, folder, plans);
    }
    return new Build(
        batch.ids(), storage.uri(""), folder, count.get(), List.of(), 0, 0, JobCounters.NONE);
  }

  private void planCompactions(
      Batch batch, JobRequest.Compact request, IOConsumer<SegmentPlan> plans) throws IOException {
    Manifest manifest = batch.index().manifest();
    CompactionPolicy policy = compactionPolicy();
    List<List<LiveSegment>> groups =
        request.all() ? policy.all(manifest.segments()) : policy.due(manifest);
    String folder = batch.index().folder().path();
    Capacity capacity = launcher.capacity();
    for (List<LiveSegment> group : groups) {
      plans.accept(CompactionPlan.of(folder, group, manifest.settings().storeText(), capacity));
    }
  }

  private void planAdditions(Batch batch, String folder, IOConsumer<SegmentPlan> plans)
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
            settings, segmentBytes, launcher.capacity(), launcher.configuration(), plans);
    try (ChangeSet forPublishing = new ChangeSet(finder.scratch())) {
      for (int request = 0; request < requests.size(); request++) {
        int number = request;
        findChanges(
            batch.jobs().get(request),
            batch.index(),
            change -> {
              if (change instanceof Change.Read read) {
                planner.add(new IndexPlan.Input(number, FileSlice.of(read.file())));
              } else {
                forPublishing.add(change);
              }
            });
      }
      planner.finish();
      forPublishing.store(writer, Build.changes(folder));
    }
  }

  private void findChanges(ActiveJob job, Index index, IOConsumer<Change> changes)
      throws IOException {
    JobRequest.Add add = addOf(job);
    var stored = new InputFolder(storage, writer, JobStore.input(job.id()));
    JobId retried = job.record().retryOf();
    if (retried == null) {
      changes.accept(finder.find(add.input(), add.options(), stored, index, changes));
      return;
    }
    if (add.options().charset() != null && store.isOfFormat1(job.record())) {
      throw new JobFailedException(
          "not_retryable",
          "Version 1.0.0 accepted this retry, and its charset meant something else there. Retry the first job again.");
    }
    // The request was checked too, but jobs that were still waiting then have taken effect since.
    LaterJobs later = new LaterJobs(store, retried, add, List.of());
    try (Snapshot snapshot = index.acquire()) {
      IOConsumer<Change> checked =
          change -> {
            if (change instanceof Change.Read read) {
              later.requireUntouched(read.file(), snapshot);
            }
            changes.accept(change);
          };
      changes.accept(finder.find(add.input(), add.options(), stored, index, checked));
    }
  }

  private static JobRequest.Add addOf(ActiveJob job) {
    return (JobRequest.Add) job.record().request();
  }
}
