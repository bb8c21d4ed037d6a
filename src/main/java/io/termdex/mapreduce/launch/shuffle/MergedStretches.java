package io.termdex.mapreduce.launch.shuffle;

import io.termdex.mapreduce.PostingsCombiner;
import io.termdex.mapreduce.TermKey;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.Progress;
import org.apache.hadoop.util.Progressable;
import org.apache.lucene.util.IOUtils;

/**
 * All the records of some {@link StretchFile}s, in the order of their keys. The files are deleted
 * once they have been read.
 */
public final class MergedStretches implements RawKeyValueIterator, Closeable {
  /** A block, and the largest record that can end it. */
  private static final int BYTES_PER_STRETCH = StretchFile.BLOCK_BYTES + 128 * 1024;

  /** The most stretches that are read at once, and so also the most files that are open. */
  private static final int MOST_AT_ONCE = 256;

  private static final int LEAST_AT_ONCE = 8;

  private final StretchQueue queue;
  private final Tournament records;
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private final Progress progress = new Progress();

  private MergedStretches(StretchQueue queue, Tournament records) {
    this.queue = queue;
    this.records = records;
  }

  /** How many stretches a task may read at once, in half of the memory that a combiner has. */
  public static int atOnce(Configuration job) {
    long fitting = job.getLong(PostingsCombiner.BUFFER_BYTES, 0) / 2 / BYTES_PER_STRETCH;
    return (int) Math.max(LEAST_AT_ONCE, Math.min(MOST_AT_ONCE, fitting));
  }

  /** If there are more stretches than may be read at once, first merges some into longer ones. */
  public static MergedStretches of(List<StretchFile> files, int atOnce, Progressable task)
      throws IOException {
    var queue = new StretchQueue();
    files.forEach(queue::add);
    try {
      for (int round = 0; queue.size() > atOnce; round++) {
        Path first = files.get(0).path();
        shorten(queue, atOnce, first.resolveSibling(first.getFileName() + "-" + round), task);
      }
      return new MergedStretches(queue, new Tournament(queue.take((int) queue.size())));
    } catch (Throwable failure) {
      IOUtils.closeWhileHandlingException(queue);
      throw failure;
    }
  }

  /**
   * Merges groups of stretches into a new file, until only {@code atOnce} are left or each has been
   * merged once.
   */
  private static void shorten(StretchQueue queue, int atOnce, Path merged, Progressable task)
      throws IOException {
    try (var out = new StretchWriter(merged)) {
      for (int made = 0; queue.size() > 1 && queue.size() + made > atOnce; made++) {
        long excess = queue.size() + made - atOnce;
        int count = (int) Math.min(Math.min(atOnce, queue.size()), excess + 1);
        for (var group = new Tournament(queue.take(count)); group.next(); task.progress()) {
          StretchReader from = group.current();
          int valueAt = from.valueAt() + Integer.BYTES;
          out.add(from.block, from.keyAt, from.block, valueAt, from.recordEnd - valueAt);
        }
      }
      queue.add(out.finish());
    }
  }

  /**
   * A context that feeds these records to a reducer, and is quicker than Hadoop's own {@code task}.
   */
  public <K, V> Reducer<TermKey, BytesWritable, K, V>.Context inPlaceOf(
      ReduceContext<TermKey, BytesWritable, K, V> task) {
    return new MergedReducer<K, V>().new MergedContext(task, records);
  }

  @Override
  public boolean next() throws IOException {
    return records.next();
  }

  @Override
  public DataInputBuffer getKey() {
    StretchReader from = records.current();
    key.reset(from.block, from.keyAt, TermKey.length(from.block, from.keyAt));
    return key;
  }

  @Override
  public DataInputBuffer getValue() {
    StretchReader from = records.current();
    int valueAt = from.valueAt();
    value.reset(from.block, valueAt, from.recordEnd - valueAt);
    return value;
  }

  @Override
  public Progress getProgress() {
    return progress;
  }

  @Override
  public void close() throws IOException {
    queue.close();
  }
}
