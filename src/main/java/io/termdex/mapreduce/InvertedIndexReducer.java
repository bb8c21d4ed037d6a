package io.termdex.mapreduce;

import io.termdex.mapreduce.postings.Numbering;
import io.termdex.mapreduce.task.SegmentLimit;
import io.termdex.mapreduce.task.Workspace;
import io.termdex.segment.postings.Partitions;
import io.termdex.segment.runs.PartitionWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;

/**
 * Step 5: joins each term's runs into one posting list, and stores the lists as a partition.
 *
 * <p>Hadoop's sort has done the hard part. The splits' summaries come first; then the terms, in the
 * order of the dictionary; and each term's runs in the order of their documents. The runs are in
 * their final form already, so joining is copying, and no posting list is ever held whole.
 */
@SuppressWarnings("NullAway.Init") // Hadoop makes the reducer first and gives it a context later.
public final class InvertedIndexReducer
    extends Reducer<TermKey, BytesWritable, NullWritable, NullWritable> {
  private Numbering numbering;
  private Workspace workspace;
  private PartitionWriter partition;

  /**
   * Hadoop changes {@code key} as the runs are read, so it always names the current run's split.
   */
  @Override
  protected void reduce(TermKey key, Iterable<BytesWritable> runs, Context context)
      throws IOException {
    partition.startTerm(key.field(), key.term());
    for (BytesWritable run : runs) {
      partition.append(numbering.firstDocument(key.split()), run.getBytes());
      workspace.heartbeat();
    }
  }

  /**
   * Hadoop's usual loop calls {@code reduce} for each key. Lucene's dictionary has its own loop
   * over the terms, so here {@code reduce} is called each time that the dictionary asks for the
   * next.
   */
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    numbering = readSummaries(context);
    workspace = new Workspace(context);
    String name = Partitions.file(context.getTaskAttemptID().getTaskID().getId());
    try (Closeable ignored = workspace;
        IndexOutput file = workspace.output().createOutput(name, IOContext.DEFAULT)) {
      partition = new PartitionWriter(file);
      partition.writeAll(() -> reduceNext(context), workspace.scratch(), numbering.digest());
    }
  }

  private boolean reduceNext(Context context) throws IOException {
    try {
      if (!context.nextKey()) {
        return false;
      }
      reduce(context.getCurrentKey(), context.getValues(), context);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The task was stopped");
    }
  }

  /** The values of the first key say how many documents each split has. */
  private static Numbering readSummaries(Context context) throws IOException, InterruptedException {
    Numbering numbering = new Numbering(SegmentLimit.of(context.getConfiguration()));
    context.nextKey();
    for (BytesWritable summary : context.getValues()) {
      numbering.addSplit(summary);
    }
    return numbering;
  }
}
