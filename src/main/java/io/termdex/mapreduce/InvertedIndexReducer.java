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
 * Step 5: joins each term's runs into one posting list. All lists of one reducer go into one file,
 * called a <b>partition</b>.
 *
 * <p>The shuffle delivers the records sorted by {@link TermKey}: first the splits' summaries, then
 * the terms in order, and each term's runs in the order of their documents. The runs are encoded
 * already, so the reducer only copies them end to end. It never holds a whole list, which for a
 * word like "the" might not fit in memory.
 */
@SuppressWarnings("NullAway.Init") // Hadoop makes the reducer first and gives it a context later.
public final class InvertedIndexReducer
    extends Reducer<TermKey, BytesWritable, NullWritable, NullWritable> {
  private Numbering numbering;
  private Workspace workspace;
  private PartitionWriter partition;

  /**
   * Writes one term's posting list. Each split has numbered its documents from 0, so each run is
   * shifted by the documents of the earlier splits: if split 0 has 100, document 7 of split 1
   * becomes document 107.
   *
   * <p>Hadoop refills the same {@code key} object as the loop advances, so {@code key.split()} is
   * always the split of the current run.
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
   * Replaces Hadoop's usual loop, which calls {@code reduce} for each key. The terms go into
   * Lucene's dictionary, whose writer runs its own loop and asks for one term after another. So
   * {@code reduce} is called each time that it asks.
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

  /** Reduces the next term. Returns false if there is none left. */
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

  /**
   * Reads how many documents each split has. The summaries sort before every term and are grouped
   * as one key, so they are the values of the first key, in the order of the splits.
   */
  private static Numbering readSummaries(Context context) throws IOException, InterruptedException {
    Numbering numbering = new Numbering(SegmentLimit.of(context.getConfiguration()));
    context.nextKey();
    for (BytesWritable summary : context.getValues()) {
      numbering.addSplit(summary);
    }
    return numbering;
  }
}
