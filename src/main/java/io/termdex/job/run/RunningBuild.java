package io.termdex.job.run;

import io.termdex.hadoop.HadoopSettings;
import io.termdex.index.draft.Draft;
import io.termdex.job.queue.Batch;
import io.termdex.job.queue.ClusterJobs;
import io.termdex.job.store.Build;
import io.termdex.job.store.JobFailedException;
import io.termdex.job.view.JobView;
import io.termdex.mapreduce.launch.HadoopJob;
import io.termdex.mapreduce.launch.JobCounters;
import io.termdex.mapreduce.launch.Launcher;
import io.termdex.mapreduce.launch.SegmentJob;
import io.termdex.mapreduce.report.SegmentOutput;
import io.termdex.mapreduce.task.SegmentLimit;
import io.termdex.mapreduce.task.SegmentPlan;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Json;
import io.termdex.storage.remote.S3Fault;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.mapreduce.Job;
import org.apache.lucene.util.IOUtils;

/**
 * Runs a build's Hadoop jobs, one for each segment, as many at once as there is room for. Each
 * job's name is stored before it is submitted. After a restart, the build therefore finds the job
 * again, running or done, and continues from there.
 */
final class RunningBuild implements Closeable {
  private static final int MAX_ATTEMPTS = 3;

  /** The part of a job's progress that is kept back for publishing. */
  private static final double COMMIT_SHARE = 0.02;

  private final Storage storage;
  private final StorageWriter writer;
  private final Launcher launcher;
  private final ClusterJobs clusterJobs;
  private final Batch batch;
  private final ProgressNotes notes;
  private final NavigableMap<Integer, HadoopJob> running = new TreeMap<>();

  /** The counters of the jobs that have ended, until the stored build includes them. */
  private final NavigableMap<Integer, JobCounters> counted = new TreeMap<>();

  private Build build;
  private JobCounters total;
  private int next;
  private int room = 1;
  private double progress;

  RunningBuild(
      Storage storage,
      StorageWriter writer,
      Launcher launcher,
      ClusterJobs clusterJobs,
      Batch batch,
      Build planned) {
    this.storage = storage;
    this.writer = writer;
    this.launcher = launcher;
    this.clusterJobs = clusterJobs;
    this.batch = batch;
    this.build = planned;
    this.total = planned.counters();
    this.notes = new ProgressNotes(writer, batch);
  }

  /** Returns when every segment is complete and synced to disk. */
  Build finish(BooleanSupplier isStopping) throws IOException {
    while (next < build.planCount() || !running.isEmpty()) {
      if (batch.isBroken() || isStopping.getAsBoolean()) {
        throw new CancellationException();
      }
      if (next < build.planCount() && running.size() < room) {
        resumeOrStart(next);
        next++;
      } else if (!poll()) {
        running.firstEntry().getValue().pause();
      }
    }
    return build;
  }

  @Override
  public void close() throws IOException {
    try (notes) {
      IOUtils.close(running.values());
    }
  }

  private void resumeOrStart(int number) throws IOException {
    if (number < build.segments().size()) {
      boolean wasFinished = number < build.finished();
      Optional<HadoopJob> found =
          wasFinished ? Optional.empty() : launcher.find(build.segments().get(number));
      if (found.isPresent()) {
        follow(number, found.get(), readPlan(number));
        return;
      }
      // After a loss of power, a local disk can have Hadoop's marker without the files' contents.
      boolean mayBeUnsynced = !wasFinished && storage.uri("").getScheme().equals("file");
      if (!mayBeUnsynced && SegmentOutput.isComplete(storage, folderOf(number))) {
        writer.sync(folderOf(number));
        return;
      }
      if (build.crashes() >= MAX_ATTEMPTS) {
        throw new JobFailedException(
            "too_many_attempts",
            "The service died each of the " + MAX_ATTEMPTS + " times that this job ran. Retry it.");
      }
    }
    start(number);
  }

  private void start(int number) throws IOException {
    SegmentPlan plan = readPlan(number);
    int finished = running.isEmpty() ? number : running.firstKey();
    Collection<JobCounters> newlyFinished = counted.headMap(finished).values();
    JobCounters ofFinished = newlyFinished.stream().reduce(build.counters(), JobCounters::plus);
    Build started = build.starting(number, Draft.newName(batch.owner()), finished, ofFinished);
    batch.first().updateDurably(record -> record.withBuild(started));
    build = started;
    newlyFinished.clear();
    Launcher chosen = build.planCount() == 1 ? launcher.forInput(plan.inputBytes()) : launcher;
    Job job = SegmentJob.create(chosen, storage, plan, build.plan(number), folderOf(number));
    follow(number, submit(chosen, job), plan);
  }

  private HadoopJob submit(Launcher chosen, Job job) throws IOException {
    return HadoopSettings.usesYarn(chosen.configuration())
        ? clusterJobs.submit(
            batch.index().folder().uuid(), job.getJobName(), () -> chosen.submit(job))
        : chosen.submit(job);
  }

  private void follow(int number, HadoopJob job, SegmentPlan plan) throws IOException {
    running.put(number, job);
    show(job);
    room =
        number + 1 == build.planCount()
            ? 1
            : launcher.jobsAtOnce(Math.max(plan.tableCount(), plan.partitionCount()));
  }

  /** Looks at each running job once, and returns whether any has ended. */
  private boolean poll() throws IOException {
    int before = running.size();
    double undone = 0;
    for (int number : List.copyOf(running.keySet())) {
      HadoopJob job = Objects.requireNonNull(running.get(number));
      HadoopJob.Status status = job.status();
      show(job);
      if (status.failure() != null) {
        throw failed(status.failure());
      }
      undone += 1 - status.progress();
      if (status.ended()) {
        count(number, job);
        running.remove(number);
        job.close();
        clusterJobs.ended(build.segments().get(number));
        writer.sync(folderOf(number));
      }
    }
    progress = Math.max(progress, (1 - COMMIT_SHARE) * (next - undone) / build.planCount());
    notes.show(progress);
    return running.size() < before;
  }

  private static JobFailedException failed(String reason) {
    return SegmentLimit.messageIn(reason)
        .map(message -> new JobFailedException("segment_full", message))
        .or(
            () ->
                S3Fault.inTrace(reason)
                    .map(s3 -> new JobFailedException(s3.code(), s3.getMessage())))
        .orElseGet(() -> new JobFailedException("hadoop_job_failed", reason));
  }

  private void count(int number, HadoopJob ended) throws IOException {
    JobCounters counters = ended.counters();
    counted.put(number, counters);
    total = total.plus(counters);
    show(ended);
  }

  private void show(HadoopJob job) {
    batch.showRunning(new JobView.Hadoop(job.jobId(), job.trackingUrl(), total.groups()));
  }

  private SegmentPlan readPlan(int number) throws IOException {
    return Json.read(storage, build.plan(number), SegmentPlan.class);
  }

  private String folderOf(int number) {
    return batch.index().folder().segment(build.segments().get(number));
  }
}
