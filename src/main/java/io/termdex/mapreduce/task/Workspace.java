package io.termdex.mapreduce.task;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.IOUtils;

/**
 * What one attempt at a task has to itself: its files in the segment's folder, which count only if
 * the attempt succeeds, and a local scratch folder.
 */
public final class Workspace implements Closeable {
  /** The setting by which a launcher may name the parent of the tasks' scratch folders. */
  public static final String SCRATCH = "termdex.task-scratch";

  /** Termdex's own counters. */
  public enum Progress {
    /** The bytes that mappers have read, or in a compaction the partitions and tables written. */
    MAP_WORK
  }

  private final TaskInputOutputContext<?, ?, ?, ?> task;
  private final Counter done;
  private final SegmentCommitter committer;
  private final Directory output;
  private final Path scratch;

  public Workspace(TaskInputOutputContext<?, ?, ?, ?> task) throws IOException {
    this.task = task;
    done = task.getCounter(Progress.MAP_WORK);
    committer = (SegmentCommitter) task.getOutputCommitter();
    output =
        new FilterDirectory(committer.storage().directory("")) {
          @Override
          public IndexOutput createOutput(String name, IOContext context) throws IOException {
            return committer.createFile(name);
          }
        };
    String parent = task.getConfiguration().get(SCRATCH, System.getProperty("java.io.tmpdir"));
    scratch = Files.createTempDirectory(Path.of(parent), "task");
  }

  /** Creates the segment's files by their plain names, and gives them page checksums. */
  public Directory output() {
    return output;
  }

  /** Creates a file for the service to read when it publishes the segment. */
  public OutputStream createReport(String name) throws IOException {
    return committer.createReport(name);
  }

  public Path scratch() {
    return scratch;
  }

  /** Adds to {@link Progress#MAP_WORK}, and gives a {@link #heartbeat}. */
  public void advance(int work) {
    done.increment(work);
    heartbeat();
  }

  /**
   * Tells Hadoop that the task is alive. Also ends the task if its job was killed, since in-process
   * a kill only interrupts the thread.
   */
  public void heartbeat() {
    task.progress();
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("The task was stopped");
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(output, () -> IOUtils.rm(scratch));
  }
}
