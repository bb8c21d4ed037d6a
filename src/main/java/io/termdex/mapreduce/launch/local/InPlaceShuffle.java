package io.termdex.mapreduce.launch.local;

import static java.util.Objects.requireNonNull;

import io.termdex.mapreduce.TermKey;
import io.termdex.mapreduce.launch.shuffle.MergedStretches;
import io.termdex.mapreduce.launch.shuffle.StretchCollector;
import io.termdex.mapreduce.launch.shuffle.StretchFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The shuffle of an in-process job: merges the mappers' stretches where they lie. Hadoop's own
 * first copies a mapper's output, as it would from another machine, and takes 70% of the heap to do
 * so.
 */
@SuppressWarnings("SameNameButDifferent") // Hadoop has several classes named Context.
final class InPlaceShuffle implements ShuffleConsumerPlugin<TermKey, BytesWritable> {
  /**
   * Passes the merged records from this shuffle to its reducer. Hadoop runs both on one thread, and
   * gives them no other link.
   */
  private static final ThreadLocal<MergedStretches> READY = new ThreadLocal<>();

  private @Nullable Context<TermKey, BytesWritable> context;
  private @Nullable MergedStretches merged;

  /** A job with other keys than ours, such as the textbook's, keeps Hadoop's own shuffle. */
  static void install(Job job) {
    if (job.getMapOutputKeyClass() == TermKey.class) {
      Configuration conf = job.getConfiguration();
      conf.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, Collector.class.getName());
      conf.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, InPlaceShuffle.class.getName());
      // A cluster's settings may name a codec, which a reducer would load and never use.
      conf.setBoolean(MRJobConfig.MAP_OUTPUT_COMPRESS, false);
    }
  }

  /**
   * The context that a reducer should run with: a quicker one that reads straight from the merge if
   * this shuffle has run, or else Hadoop's own.
   */
  @SuppressWarnings("unchecked") // It feeds only reducers of our keys and values.
  static <A, B, C, D> Reducer<A, B, C, D>.Context contextFor(Reducer<A, B, C, D>.Context task) {
    MergedStretches records = READY.get();
    READY.remove();
    return records == null
        ? task
        : (Reducer<A, B, C, D>.Context)
            records.inPlaceOf((ReduceContext<TermKey, BytesWritable, C, D>) task);
  }

  @Override
  public void init(Context<TermKey, BytesWritable> context) {
    this.context = context;
  }

  @Override
  public RawKeyValueIterator run() throws IOException {
    Context<TermKey, BytesWritable> task = requireNonNull(context);
    WatchedSteps.watch(task.getJobConf(), () -> merge(task));
    READY.set(merged);
    return requireNonNull(merged);
  }

  private void merge(Context<TermKey, BytesWritable> task) throws IOException {
    List<StretchFile> files = new ArrayList<>();
    for (MapOutputFile mapper : task.getLocalMapFiles().values()) {
      Path output = Path.of(mapper.getOutputFile().toUri().getPath());
      StretchFile file = Collector.fileOf(task.getReduceId().getTaskID().getId(), output);
      files.add(file);
      task.getShuffledMapsCounter().increment(1);
      task.getMergedMapOutputsCounter().increment(1);
      task.getReduceShuffleBytes().increment(file.bytes());
    }
    JobConf job = task.getJobConf();
    merged = MergedStretches.of(files, MergedStretches.atOnce(job), task.getReporter());
    LocalLeftovers.closeAtEnd(job, merged);
  }

  /** Hadoop calls this only after success. */
  @Override
  public void close() {
    IOUtils.closeWhileHandlingException(requireNonNull(merged));
  }

  /**
   * The mappers' side. The file that Hadoop takes for a mapper's output only lists, for each
   * reducer's file, its count of stretches and its length.
   */
  static final class Collector extends StretchCollector {
    private static final int ENTRY_BYTES = 2 * Long.BYTES;

    private @Nullable JobConf job;

    @Override
    public void init(MapOutputCollector.Context task) throws IOException {
      job = task.getJobConf();
      WatchedSteps.watch(job, () -> super.init(task));
    }

    @Override
    public void flush() throws IOException {
      WatchedSteps.watch(requireNonNull(job), super::flush);
    }

    @Override
    protected long handOver(List<StretchFile> files, Path output, MapOutputCollector.Context task)
        throws IOException {
      ByteBuffer list = ByteBuffer.allocate(files.size() * ENTRY_BYTES);
      files.forEach(file -> list.putLong(file.stretches()).putLong(file.bytes()));
      Files.write(output, list.array());
      return files.stream().mapToLong(StretchFile::bytes).sum();
    }

    /** The file that one mapper wrote for a reducer, as the list in {@code output} describes it. */
    static StretchFile fileOf(int reducer, Path output) throws IOException {
      ByteBuffer list = ByteBuffer.wrap(Files.readAllBytes(output)).position(reducer * ENTRY_BYTES);
      return new StretchFile(fileFor(reducer, output), list.getLong(), list.getLong());
    }
  }
}
