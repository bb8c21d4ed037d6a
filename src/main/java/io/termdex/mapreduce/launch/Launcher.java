package io.termdex.mapreduce.launch;

import io.termdex.mapreduce.task.Capacity;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;

/**
 * Starts Hadoop jobs, in this JVM or on a cluster. While a cluster cannot be reached, methods throw
 * {@link ClusterUnavailableException}, and the caller tries again later.
 */
public interface Launcher {
  /** The settings that a job starts from. Not to be changed. */
  Configuration configuration();

  Capacity capacity() throws IOException;

  /**
   * How many jobs with this many tasks each there is room for. In-process that is one, since a
   * single job uses all cores.
   */
  default int jobsAtOnce(int tasks) throws IOException {
    return 1;
  }

  /** The launcher for a build with this much input, in bytes. */
  default Launcher forInput(long bytes) {
    return this;
  }

  /**
   * Starts a job. Its name must be unique and valid as a YARN tag, since {@link #find} goes by it.
   */
  HadoopJob submit(Job job) throws IOException;

  /** The job of this name that was submitted earlier, by this process or by one before it. */
  Optional<HadoopJob> find(String name) throws IOException;
}
