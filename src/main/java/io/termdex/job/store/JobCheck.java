package io.termdex.job.store;

import io.termdex.input.InputFolder;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobState;
import io.termdex.mapreduce.task.SegmentPlan;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;

/** Reads every file of every job, and notes the ones that are damaged or missing. */
public final class JobCheck {
  private JobCheck() {}

  /** Returns how many jobs there are. */
  public static int run(Storage storage, JobStore store, Damage damage) throws IOException {
    List<JobStore.Waiting> waiting = store.waiting();
    int count = 0;
    for (String day : store.days(waiting)) {
      for (JobId id : store.idsOf(day, waiting)) {
        count++;
        damage.check(JobStore.folder(id) + "/", () -> checkJob(storage, store, id, waiting));
      }
    }
    return count;
  }

  private static void checkJob(
      Storage storage, JobStore store, JobId id, List<JobStore.Waiting> waiting)
      throws IOException {
    Optional<JobRecord> job = store.find(id, waiting);
    try {
      if (job.isPresent()) {
        checkFiles(storage, job.get());
      }
    } catch (NoSuchFileException missing) {
      // A job that has ended or expired meanwhile no longer has all of these files.
      if (store.find(id, store.waiting()).equals(job)) {
        throw missing;
      }
    }
  }

  private static void checkFiles(Storage storage, JobRecord job) throws IOException {
    if (job.request() instanceof JobRequest.Add add && job.state() != JobState.SUCCEEDED) {
      InputFolder.check(storage, JobStore.input(job.id()), add.input());
    } else {
      var unused = InputFolder.names(storage, JobStore.input(job.id()));
    }
    Build build = job.build();
    for (int number = 0; build != null && number < build.planCount(); number++) {
      Json.read(storage, build.plan(number), SegmentPlan.class);
    }
    JobRecord.Ending ending = job.ending();
    if (ending != null && !ending.skipped().isEmpty()) {
      SkipLog.page(storage, job.id(), 0, 1);
    }
  }
}
