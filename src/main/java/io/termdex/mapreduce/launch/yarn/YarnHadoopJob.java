package io.termdex.mapreduce.launch.yarn;

import io.termdex.mapreduce.launch.ClusterUnavailableException;
import io.termdex.mapreduce.launch.HadoopJob;
import io.termdex.mapreduce.launch.JobCounters;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A job on YARN, followed through the ResourceManager alone. */
final class YarnHadoopJob implements HadoopJob {
  private static final Logger log = LoggerFactory.getLogger(YarnHadoopJob.class);
  private static final Duration POLL = Duration.ofMillis(250);

  private final YarnCluster cluster;
  private final ApplicationReport application;
  private final Configuration configuration;
  private boolean ended;

  YarnHadoopJob(YarnCluster cluster, ApplicationReport application, Configuration configuration) {
    this.cluster = cluster;
    this.application = application;
    this.configuration = configuration;
  }

  @Override
  public String jobId() {
    return TypeConverter.fromYarn(application.getApplicationId()).toString();
  }

  @Override
  public String trackingUrl() {
    return application.getTrackingUrl();
  }

  @Override
  public Status status() throws IOException {
    Status status =
        cluster
            .report(application.getApplicationId())
            .map(this::statusOf)
            .orElseThrow(() -> new ClusterUnavailableException("YARN has lost " + jobId(), null));
    ended = status.ended();
    return status;
  }

  private Status statusOf(ApplicationReport report) {
    return switch (report.getFinalApplicationStatus()) {
      case UNDEFINED -> Status.running(report.getProgress());
      case SUCCEEDED -> Status.SUCCEEDED;
      case KILLED -> Status.failed("It was killed on YARN: " + report.getDiagnostics().strip());
      case FAILED, ENDED ->
          Status.failed(
              taskError()
                  .or(() -> YarnFailures.explain(report.getDiagnostics()))
                  .orElse("YARN says: " + report.getDiagnostics().strip()));
    };
  }

  @Override
  public JobCounters counters() {
    return YarnHistory.counters(stagingFolder(), configuration);
  }

  private Optional<String> taskError() {
    return YarnFailures.ofTask(stagingFolder(), configuration);
  }

  @Override
  public void pause() {
    LockSupport.parkNanos(POLL.toNanos());
  }

  @Override
  public void kill() throws IOException {
    if (!status().ended()) {
      cluster.kill(application.getApplicationId());
      ended = true;
    }
  }

  @Override
  public void close() {
    try {
      if (ended) {
        stagingFolder().getFileSystem(configuration).delete(stagingFolder(), true);
      }
    } catch (IOException e) {
      log.warn("Cannot remove {}: {}", stagingFolder(), e.toString());
    }
  }

  private Path stagingFolder() {
    return new Path(MRApps.getStagingAreaDir(configuration, application.getUser()), jobId());
  }
}
