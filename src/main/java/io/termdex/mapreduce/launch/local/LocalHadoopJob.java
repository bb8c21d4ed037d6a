package io.termdex.mapreduce.launch.local;

import io.termdex.mapreduce.launch.HadoopJob;
import io.termdex.mapreduce.launch.JobCounters;
import io.termdex.mapreduce.launch.SegmentJob;
import io.termdex.mapreduce.task.Workspace;
import io.termdex.storage.remote.S3Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A job that {@link LocalLauncher} started. */
final class LocalHadoopJob implements HadoopJob {
  private static final Duration RETRY = Duration.ofMillis(5);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(100);
  private static final Duration KILL_PATIENCE = Duration.ofSeconds(10);
  private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(200);

  /** Mapping takes about this share of a build's time. */
  private static final double MAP_SHARE = 0.6;

  /** Each task reports these for its whole JVM, so here their sum means nothing. */
  private static final Pattern OF_WHOLE_JVM =
      Pattern.compile("GC_TIME_MILLIS|COMMITTED_HEAP_BYTES|.+_BYTES_(READ|WRITTEN).*|.+_OPS");

  private final Job job;
  private final Path folder;
  private final LocalLeftovers leftovers;
  private long measuredAt = System.nanoTime();
  private double progress;

  LocalHadoopJob(Job job, Path folder, LocalLeftovers leftovers) {
    this.job = job;
    this.folder = folder;
    this.leftovers = leftovers;
  }

  @Override
  public String jobId() {
    return job.getJobID().toString();
  }

  @Override
  public @Nullable String trackingUrl() {
    return null;
  }

  @Override
  public Status status() throws IOException {
    // This is asked first. Otherwise a job that succeeded between the two questions would seem
    // failed.
    boolean runnerHasEnded = leftovers.hasRunnerEnded();
    if (job.isSuccessful()) {
      return Status.SUCCEEDED;
    }
    return runnerHasEnded ? Status.failed(reason()) : Status.running(progress());
  }

  @Override
  public JobCounters counters() throws IOException {
    return JobCounters.without(OF_WHOLE_JVM, job.getCounters());
  }

  private String reason() {
    Throwable failure = leftovers.failure().orElse(null);
    if (failure == null) {
      return "Hadoop's job runner stopped and gave no reason. To have it logged, set logging.level.org.apache.hadoop.mapred.LocalJobRunner=info and retry the job.";
    }
    LoggerFactory.getLogger(LocalHadoopJob.class).debug("Hadoop job {} failed", jobId(), failure);
    return S3Fault.of(failure)
        .map(S3Fault::toString)
        .orElseGet(() -> ExceptionUtils.getRootCause(failure).toString());
  }

  @Override
  public void pause() {
    leftovers.awaitRunner(LONGEST_PAUSE);
  }

  @Override
  public void kill() throws IOException {
    long deadline = System.nanoTime() + KILL_PATIENCE.toNanos();
    // A kill only interrupts the runner's thread, and Hadoop swallows some interrupts, so repeat
    // it.
    while (!job.isComplete() && !leftovers.hasRunnerEnded() && System.nanoTime() < deadline) {
      job.killJob();
      LockSupport.parkNanos(10 * RETRY.toNanos());
    }
  }

  @Override
  public void close() throws IOException {
    try (job;
        leftovers) {
      kill();
    } finally {

      removeFolder();
    }
  }

  /**
   * Tries several times, because a task that is slow to stop may still be writing in the folder.
   */
  private void removeFolder() {
    for (int attempt = 1; attempt <= 10; attempt++) {
      try {
        IOUtils.rm(folder);
        return;
      } catch (IOException e) {
        LockSupport.parkNanos(attempt * RETRY.toNanos());
      }
    }
  }

  /**
   * Works progress out from counters, since Hadoop's own figure leaps to 100% when any task ends.
   */
  private double progress() throws IOException {
    if (System.nanoTime() - measuredAt >= PROGRESS_INTERVAL.toNanos()) {
      measuredAt = System.nanoTime();
      Counters counters = job.getCounters();
      double mapped =
          share(
              counters.findCounter(Workspace.Progress.MAP_WORK).getValue(),
              job.getConfiguration().getLong(SegmentJob.MAP_WORK, 0));
      double reduced =
          share(
              counters.findCounter(TaskCounter.REDUCE_INPUT_RECORDS).getValue(),
              counters.findCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue());
      double mapShare = job.getNumReduceTasks() == 0 ? 1 : MAP_SHARE;
      progress = mapShare * mapped + (1 - mapShare) * reduced;
    }
    return progress;
  }

  private static double share(long done, long all) {
    return Math.min(1, (double) done / Math.max(1, all));
  }
}
