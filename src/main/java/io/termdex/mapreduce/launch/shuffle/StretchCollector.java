package io.termdex.mapreduce.launch.shuffle;

import io.termdex.mapreduce.TermKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes a mapper's records in place of Hadoop's sort buffer, and appends each to the {@link
 * StretchFile} of its reducer. A subclass hands the files on.
 */
@SuppressWarnings("NullAway.Init") // Hadoop makes the collector first and calls init later.
public abstract class StretchCollector implements MapOutputCollector<TermKey, BytesWritable> {
  private Context task;
  private Path output;
  private @Nullable StretchWriter[] writers;
  private Counter records;
  private long bytes;
  private boolean isFlushed;

  /** Where the records for a reducer lie, beside the file that Hadoop takes for the output. */
  protected static Path fileFor(int reducer, Path output) {
    return output.resolveSibling("reducer-" + reducer);
  }

  /**
   * Writes the file that Hadoop takes for the mapper's output.
   *
   * @param files one for each reducer
   * @return how many bytes the reducers will get
   */
  protected abstract long handOver(List<StretchFile> files, Path output, Context task)
      throws IOException;

  @Override
  public void init(Context task) throws IOException {
    this.task = task;
    output =
        Path.of(task.getMapTask().getMapOutputFile().getOutputFileForWrite(-1).toUri().getPath());
    Files.createDirectories(output.getParent());
    writers = new StretchWriter[task.getJobConf().getNumReduceTasks()];
    records = task.getReporter().getCounter(TaskCounter.MAP_OUTPUT_RECORDS);
  }

  @Override
  public final void collect(TermKey key, BytesWritable value, int reducer) throws IOException {
    StretchWriter writer = writers[reducer];
    if (writer == null) {
      writer = writers[reducer] = new StretchWriter(fileFor(reducer, output));
    }
    byte[] serialized = key.serialized();
    writer.add(serialized, 0, value.getBytes(), 0, value.getLength());
    records.increment(1);
    bytes += TermKey.length(serialized, 0) + Integer.BYTES + value.getLength();
  }

  /**
   * Finishes the files. Hadoop also calls this after a mapper has failed, and a second time if the
   * first call throws.
   */
  @Override
  public void flush() throws IOException {
    if (isFlushed) {
      return;
    }
    isFlushed = true;
    List<StretchFile> files = new ArrayList<>();
    try {
      for (StretchWriter writer : writers) {
        Path path = fileFor(files.size(), output);
        files.add(writer == null ? new StretchFile(path, 0, 0) : writer.finish());
      }
    } finally {
      IOUtils.close(writers);
    }
    long handedOver = handOver(files, output, task);
    task.getReporter().incrCounter(TaskCounter.MAP_OUTPUT_BYTES, bytes);
    task.getReporter().incrCounter(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES, handedOver);
  }

  @Override
  public final void close() {}
}
