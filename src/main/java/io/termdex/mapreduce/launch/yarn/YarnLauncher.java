package io.termdex.mapreduce.launch.yarn;

import io.termdex.mapreduce.launch.HadoopJob;
import io.termdex.mapreduce.launch.Launcher;
import io.termdex.mapreduce.launch.SegmentJob;
import io.termdex.mapreduce.task.Capacity;
import io.termdex.storage.ScratchFolder;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.remote.JobSecrets;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.CryptoUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Submits jobs to YARN, with a jar that holds all they need, and finds them again by tag. */
public final class YarnLauncher implements Launcher, Closeable {
  /** Starting a container takes about as long as indexing this much. */
  private static final long MIN_SPLIT_BYTES = 64L << 20;

  /**
   * What to ask of the cluster.
   *
   * @param queue null for the one that the cluster's settings name
   * @param containerMegabytes the memory of each container
   * @param reducers as in {@link Capacity}
   * @param java a Java home on the nodes or an archive of one; null for the cluster's own
   */
  public record Settings(
      @Nullable String queue, int containerMegabytes, int reducers, @Nullable String java) {
    public Settings {
      if (java != null && !ContainerJava.isHomeOrArchive(java)) {
        throw new IllegalArgumentException(
            "termdex.yarn.java must be an absolute path on the nodes, or a .tar.gz, .tgz, .tar or .zip");
      }
    }

    /** The heap gets half the container. The rest is for the JVM itself and for text extraction. */
    int heapMegabytes() {
      return containerMegabytes / 2;
    }
  }

  private final YarnCluster cluster;
  private final Settings settings;
  private final JobJar jar;
  private final Configuration configuration;

  public YarnLauncher(
      Configuration hadoop, Settings settings, Storage storage, StorageWriter writer) {
    this.settings = settings;
    cluster = new YarnCluster(hadoop);
    jar = new JobJar(storage, writer, ScratchFolder.namedIn(hadoop));
    configuration = new JobConf(hadoop); // A JobConf loads MapReduce's defaults.
    JobSecrets.hide(configuration);
    configuration.unset(ScratchFolder.SETTING); // A folder of this machine.
    // These name key stores of this machine. The nodes have an ssl-client.xml of their own.
    configuration.getValByRegex("^ssl\\.client\\.").keySet().forEach(configuration::unset);
    configuration.setBoolean(Job.USED_GENERIC_PARSER, true);
    // The jar's libraries must win over the cluster's older ones, without upsetting Hadoop's own.
    configuration.setBoolean(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, true);
    // This keeps the staging folder, whose history file has the counters and why a task failed.
    configuration.set(MRJobConfig.PRESERVE_FILES_PATTERN, "job_.*");
    // A mapper that fails within its ApplicationMaster takes that down, and the reason with it.
    configuration.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false);
    // A second ApplicationMaster starts afresh. Taking over the first one's tasks fails the job.
    configuration.setBoolean(MRJobConfig.MR_AM_JOB_RECOVERY_ENABLE, false);
    // This would put a placeholder in the command, which Hadoop 3.3 does not fill in.
    configuration.setBoolean("mapreduce.jvm.add-opens-as-default", false);
    // The ApplicationMaster gets containers only at a heartbeat, by default once a second.
    prefer(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, "200");
    // A reducer streams, so what it has fetched can stay in its heap and need not go to disk.
    prefer(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, "0.5");
    // Our collector does not encrypt its files, so a cluster that encrypts spills keeps Hadoop's.
    if (!CryptoUtils.isEncryptedSpillEnabled(configuration)) {
      configuration.set(
          MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, MergingCollector.class.getName());
    } else {
      configuration.setInt(MRJobConfig.IO_SORT_MB, Math.min(1024, settings.heapMegabytes() / 8));
    }
    if (settings.java() != null) {
      ContainerJava.use(settings.java(), configuration);
    }
    if (settings.queue() != null) {
      configuration.set(MRJobConfig.QUEUE_NAME, settings.queue());
    }
    String taskOptions = configuration.get(JobConf.MAPRED_TASK_JAVA_OPTS, "");
    size(MRJobConfig.MAP_MEMORY_MB, MRJobConfig.MAP_JAVA_OPTS, taskOptions);
    size(MRJobConfig.REDUCE_MEMORY_MB, MRJobConfig.REDUCE_JAVA_OPTS, taskOptions);
    size(MRJobConfig.MR_AM_VMEM_MB, MRJobConfig.MR_AM_COMMAND_OPTS, "");
  }

  /** Replaces Hadoop's default, but not a value that the cluster has chosen. */
  private void prefer(String key, String value) {
    if (Arrays.equals(configuration.getPropertySources(key), new String[] {"mapred-default.xml"})) {
      configuration.set(key, value);
    }
  }

  /** Sets a container's memory and heap. Our -Xmx follows the cluster's options, so it wins. */
  private void size(String memoryKey, String optionsKey, String defaultOptions) {
    configuration.setInt(memoryKey, settings.containerMegabytes());
    String options = configuration.get(optionsKey, defaultOptions);
    configuration.set(
        optionsKey,
        "%s %s -Xmx%sm".formatted(ContainerJava.OPTIONS, options, settings.heapMegabytes()));
  }

  @Override
  public Configuration configuration() {
    return configuration;
  }

  @Override
  public Capacity capacity() throws IOException {
    long containers =
        cluster.nodes().stream()
            .map(NodeReport::getCapability)
            .mapToLong(
                node ->
                    Math.min(
                        node.getVirtualCores(),
                        node.getMemorySize() / settings.containerMegabytes()))
            .sum();
    int slots = (int) Math.max(1, containers - 1); // One is the ApplicationMaster's.
    long bufferBytes = ((long) settings.heapMegabytes() << 20) / 2;
    return new Capacity(slots, bufferBytes, MIN_SPLIT_BYTES, settings.reducers());
  }

  /** Each job also needs a container for its ApplicationMaster. */
  @Override
  public int jobsAtOnce(int tasks) throws IOException {
    return Math.max(1, (capacity().slots() + 1) / (tasks + 1));
  }

  @Override
  public HadoopJob submit(Job job) throws IOException {
    Configuration conf = job.getConfiguration();
    ContainerJava.tuneCompiler(conf, conf.getLong(SegmentJob.INPUT_BYTES, Long.MAX_VALUE));
    List<String> tags = new ArrayList<>(conf.getTrimmedStringCollection(MRJobConfig.JOB_TAGS));
    tags.add(tag(job.getJobName()));
    conf.setStrings(MRJobConfig.JOB_TAGS, tags.toArray(String[]::new));
    job.setJar(jar.upload().toString());
    try {
      job.submit();
      return find(job.getJobName())
          .orElseThrow(() -> new IOException("YARN does not list the job " + job.getJobID()));
    } catch (IOException failure) {
      cluster.nodes(); // If the cluster has just gone, this throws, and the job waits for it.
      throw failure;
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Stopped while submitting a job");
    } finally {
      IOUtils.closeWhileHandlingException(job::close); // It throws if there is no history server.
    }
  }

  @Override
  public Optional<HadoopJob> find(String name) throws IOException {
    return cluster.tagged(tag(name)).map(found -> new YarnHadoopJob(cluster, found, configuration));
  }

  @Override
  public void close() {
    cluster.close();
  }

  /** YARN lowers the case of tags. */
  private static String tag(String name) {
    return "termdex-" + name.toLowerCase(Locale.ROOT);
  }
}
