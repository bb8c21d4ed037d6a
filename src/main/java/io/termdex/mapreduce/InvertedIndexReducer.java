package io.termdex.mapreduce;

import io.termdex.mapreduce.postings.JoinedPostings;
import io.termdex.mapreduce.postings.Numbering;
import io.termdex.mapreduce.postings.PositionBuffer;
import io.termdex.mapreduce.postings.ReducedTerms;
import io.termdex.mapreduce.task.SegmentLimit;
import io.termdex.mapreduce.task.Workspace;
import io.termdex.segment.postings.Partitions;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.lucene.store.Directory;

/**
 * Step 5: joins each term's runs into one posting list, and stores the lists as a Lucene index.
 *
 * <p>Hadoop's sort has done the hard part. The splits' summaries come first; then the terms, in the
 * order in which Lucene stores them; and each term's runs in the order of their documents. So the
 * runs stream straight into the index, and no posting list is ever held whole.
 */
@SuppressWarnings("NullAway.Init") // Hadoop makes the reducer first and gives it a context later.
public final class InvertedIndexReducer
    extends Reducer<TermKey, BytesWritable, NullWritable, NullWritable> {
  private JoinedPostings postings;
  private ReducedTerms output;

  /**
   * Hadoop changes {@code key} as the runs are read, so it always names the current run's split.
   */
  @Override
  protected void reduce(TermKey key, Iterable<BytesWritable> runs, Context context) {
    output.write(key.field(), key.term(), postings.join(runs, key::split));
  }

  /**
   * Hadoop's usual loop calls {@code reduce} for each key. Lucene's writer has its own loop over
   * the terms, so here {@code reduce} is called each time that Lucene asks for the next term.
   */
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Numbering numbering = readSummaries(context);
    int partition = context.getTaskAttemptID().getTaskID().getId();
    try (Workspace workspace = new Workspace(context);
        PositionBuffer positions = new PositionBuffer(workspace.scratch());
        Directory directory = workspace.open(Partitions.folder(partition))) {
      postings = new JoinedPostings(numbering, positions, workspace::heartbeat);
      output =
          new ReducedTerms(
              () -> {
                if (context.nextKey()) {
                  reduce(context.getCurrentKey(), context.getValues(), context);
                }
              });
      Partitions.write(directory, numbering.documentCount(), output::of, numbering.digest());
    }
  }

  /** The values of the first key say how many documents each split has. */
  private Numbering readSummaries(Context context) throws IOException, InterruptedException {
    Numbering numbering = new Numbering(SegmentLimit.of(context.getConfiguration()));
    context.nextKey();
    for (BytesWritable summary : context.getValues()) {
      numbering.addSplit(summary);
    }
    return numbering;
  }
}
