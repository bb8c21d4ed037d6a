package io.termdex.mapreduce.launch.local;

import io.termdex.mapreduce.launch.HadoopJob;
import io.termdex.mapreduce.launch.Launcher;
import io.termdex.mapreduce.task.Capacity;
import io.termdex.mapreduce.task.Workspace;
import io.termdex.memory.MemoryBudget;
import io.termdex.storage.remote.JobSecrets;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.lucene.util.IOUtils;

/** Runs jobs in this JVM, on all cores, with Hadoop's own {@link LocalJobRunner}. */
public final class LocalLauncher implements Launcher {
  private static final long MIN_TASK_BYTES = 32L << 20;
  private static final long MAX_TASK_BYTES = 512L << 20;
  private static final long MIN_SPLIT_BYTES = 256 * 1024;

  private final Configuration configuration;
  private final Capacity capacity;
  private final Path scratch;

  public LocalLauncher(Configuration hadoop, Capacity capacity, Path scratch) {
    this.capacity = capacity;
    this.scratch = scratch;
    configuration = new Configuration(hadoop);
    JobSecrets.hide(configuration);
    configuration.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    configuration.set("fs.file.impl", ForklessFileSystem.class.getName());
    configuration.setBoolean("fs.file.impl.disable.cache", true);
    // On a secured HDFS, Hadoop insists on a renewer for tokens, with or without a YARN.
    configuration.set(YarnConfiguration.RM_PRINCIPAL, "termdex");
    configuration.setBoolean(Job.USED_GENERIC_PARSER, true);
    configuration.setInt(LocalJobRunner.LOCAL_MAX_MAPS, capacity.slots());
    configuration.setInt(LocalJobRunner.LOCAL_MAX_REDUCES, capacity.slots());
    configuration.setInt(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 250);
    // A cluster's settings may name archives for its nodes, which would be unpacked here for each
    // job.
    List.of(
            MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH,
            MRJobConfig.CACHE_ARCHIVES,
            MRJobConfig.CACHE_FILES)
        .forEach(configuration::unset);
    configuration.setInt("io.file.buffer.size", 64 * 1024);
  }

  /** This JVM's cores, and the tasks' share of its heap, divided among this many jobs at once. */
  public static Capacity capacityFor(int concurrentJobs) {
    long budget = MemoryBudget.tasksBytes() / concurrentJobs;
    long cores = Runtime.getRuntime().availableProcessors();
    int slots = (int) Math.max(1, Math.min(cores, budget / MIN_TASK_BYTES));
    return new Capacity(slots, Math.min(MAX_TASK_BYTES, budget / slots), MIN_SPLIT_BYTES, 0);
  }

  @Override
  public Configuration configuration() {
    return configuration;
  }

  @Override
  public Capacity capacity() {
    return capacity;
  }

  @Override
  public HadoopJob submit(Job job) throws IOException {
    // Hadoop does not remove its working folders, so they all go in one that is removed at the end.
    Path folder = Files.createTempDirectory(scratch, "job");
    Configuration conf = job.getConfiguration();
    conf.setStrings(MRConfig.LOCAL_DIR, folder.resolve("local").toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", folder.resolve("staging").toString());
    conf.set(Workspace.SCRATCH, folder.toString());

    LocalLeftovers leftovers = LocalLeftovers.of(conf);
    boolean submitted = false;
    try {
      WatchedSteps.install(job);
      InPlaceShuffle.install(job);
      job.submit();
      submitted = true;
      return new LocalHadoopJob(job, folder, leftovers);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Stopped while submitting a job");
    } finally {
      // Each job registers metrics with Hadoop, which would otherwise keep them in memory for ever.
      DefaultMetricsSystem.shutdown();
      if (!submitted) {
        IOUtils.close(leftovers, () -> IOUtils.rm(folder));
      }
    }
  }

  /** Finds nothing, because an in-process job is stopped when its {@link HadoopJob} is closed. */
  @Override
  public Optional<HadoopJob> find(String name) {
    return Optional.empty();
  }
}
