package io.termdex.job.run;

import io.termdex.job.queue.Batch;
import io.termdex.job.queue.ClusterJobs;
import io.termdex.job.store.Build;
import io.termdex.mapreduce.launch.HadoopJob;
import io.termdex.mapreduce.launch.Launcher;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts and stops the Hadoop jobs of builds. A {@link RunningBuild} follows those of one. */
public final class SegmentBuilder {
  private static final Logger log = LoggerFactory.getLogger(SegmentBuilder.class);

  private final Storage storage;
  private final StorageWriter writer;
  private final Launcher launcher;
  private final ClusterJobs clusterJobs;
  private volatile boolean stopping;

  /** The abandoned jobs that the log already says could not be killed. */
  private final Set<String> reported = new HashSet<>();

  public SegmentBuilder(
      Storage storage, StorageWriter writer, Launcher launcher, ClusterJobs clusterJobs) {
    this.storage = storage;
    this.writer = writer;
    this.launcher = launcher;
    this.clusterJobs = clusterJobs;
  }

  /** Whether storage answers, and this instance is still its writer. */
  boolean canWrite() {
    try {
      writer.checkHeld();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Throws unless jobs can be submitted. */
  void checkCluster() throws IOException {
    launcher.capacity();
  }

  /**
   * Builds each planned segment and syncs it to disk. The result names them all.
   *
   * @throws CancellationException if a job of the batch is cancelled, or the service stops
   */
  Build build(Batch batch, Build planned) throws IOException {
    try (var running = new RunningBuild(storage, writer, launcher, clusterJobs, batch, planned)) {
      return running.finish(() -> stopping);
    }
  }

  /**
   * Kills the jobs on the cluster that no build wants any more, and removes their staging folders.
   * Those that cannot be reached are left for the next call. For one thread.
   */
  void killAbandoned() {
    for (String name : clusterJobs.abandoned()) {
      try {
        Optional<HadoopJob> found = launcher.find(name);
        if (found.isPresent()) {
          try (HadoopJob hadoopJob = found.get()) {
            hadoopJob.kill();
          }
        }
        clusterJobs.ended(name);
        reported.remove(name);
      } catch (IOException | RuntimeException e) {
        if (reported.add(name)) {
          log.warn(
              "Cannot kill the Hadoop job {} yet, and will keep trying: {}", name, e.toString());
        }
      }
    }
  }

  /**
   * Makes builds stop waiting for their Hadoop jobs. The next start of the service resumes them.
   */
  void stop() {
    stopping = true;
  }

  boolean isStopping() {
    return stopping;
  }
}
