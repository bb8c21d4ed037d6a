package io.termdex.job.queue;

import io.termdex.job.store.Build;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobStore;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobState;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Works out, when a writer starts, where the last one left each job. */
final class Recovery {
  private final Storage storage;
  private final StorageWriter writer;
  private final WorkingFiles workingFiles;
  private final Damage damage;
  private final JobStore store;
  private final JobClock clock;
  private final ClusterJobs clusterJobs;

  Recovery(
      Storage storage,
      StorageWriter writer,
      WorkingFiles workingFiles,
      Damage damage,
      JobClock clock,
      ClusterJobs clusterJobs) {
    this.storage = storage;
    this.writer = writer;
    this.workingFiles = workingFiles;
    this.damage = damage;
    this.store = new JobStore(storage, damage);
    this.clock = clock;
    this.clusterJobs = clusterJobs;
  }

  /**
   * Returns the jobs that are yet to end, in their order. One whose record is damaged is left out,
   * and its files stay where they are.
   */
  List<JobRecord> unfinishedJobs() throws IOException {
    List<JobStore.Waiting> waiting = store.waiting();
    for (Storage.Entry marker : storage.list(JobStore.RECEIVING)) {
      if (JobId.isValid(marker.name())) {
        JobId id = new JobId(marker.name());
        damage.check(JobStore.receivingMarker(id), () -> dropUnlessAccepted(id, waiting));
      }
    }
    store
        .newest(List.of(), id -> store.find(id, waiting), job -> job.state().hasEnded(), null, 1)
        .jobs()
        .forEach(clock::passed);

    List<JobRecord> unfinished = new ArrayList<>();
    for (JobStore.Waiting job : waiting) {
      damage.check(
          JobStore.folder(job.id()),
          () -> {
            Optional<JobRecord> ended = store.ended(job.id());
            Optional<JobRecord> queued = store.read(job);
            if (ended.isPresent()) {
              workingFiles.removeOf(ended.get(), queued.map(JobRecord::build).orElse(null));
            } else if (queued.isPresent()) {
              unfinished.add(takeUp(job, queued.get()));
            }
          });
    }
    unfinished.sort(Comparator.comparingLong(JobRecord::sequence));
    unfinished.forEach(clock::passed);
    return unfinished;
  }

  /**
   * Removes an upload that a crash cut off. No client was told of its job, because a request is
   * answered only after its marker is gone.
   */
  private void dropUnlessAccepted(JobId id, List<JobStore.Waiting> waiting) throws IOException {
    Json.read(storage, JobStore.receivingMarker(id), JobId.class);
    if (waiting.stream().noneMatch(job -> job.id().equals(id))
        && !storage.exists(JobStore.endedRecord(id))) {
      writer.delete(JobStore.folder(id));
    }
    writer.delete(JobStore.receivingMarker(id));
  }

  private JobRecord takeUp(JobStore.Waiting file, JobRecord job) throws IOException {
    Build build = job.build();
    if (build == null) {
      return job;
    }
    if (Json.readStored(storage, file.path(), JobRecord.class).format() != Json.FORMAT
        || !storage.uri("").equals(build.root())) {
      // What an older version began, or what began before the root moved, is stopped and built
      // afresh.
      for (String name : build.unfinished()) {
        clusterJobs.adopt(job.indexUuid(), name);
      }
      return job.withBuild(null).withRunning(null);
    }
    // A service that shuts down in good order puts its jobs back to queued.
    boolean crashed = job.state() == JobState.RUNNING;
    return crashed ? job.withBuild(build.afterCrash()) : job;
  }
}
