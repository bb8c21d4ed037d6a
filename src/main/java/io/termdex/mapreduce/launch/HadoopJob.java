package io.termdex.mapreduce.launch;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A Hadoop job that has been submitted. For one thread. */
public interface HadoopJob extends Closeable {
  /**
   * Where the job stands.
   *
   * @param progress from 0 to 1
   * @param failure the real reason, once it has ended badly
   */
  record Status(boolean ended, double progress, @Nullable String failure) {
    public static final Status SUCCEEDED = new Status(true, 1, null);

    public static Status running(double progress) {
      return new Status(false, progress, null);
    }

    public static Status failed(String reason) {
      return new Status(true, 0, reason);
    }
  }

  String jobId();

  @Nullable String trackingUrl();

  Status status() throws IOException;

  /** What the job counted. Ask once it has succeeded, and before it is closed. */
  JobCounters counters() throws IOException;

  /** Waits until it is worth calling {@link #status} again, which is never long. */
  void pause();

  /** Stops the job. Harmless if it has ended. */
  void kill() throws IOException;

  /** Stops following the job. A job on a cluster goes on, and one in this JVM is stopped. */
  @Override
  void close() throws IOException;
}
