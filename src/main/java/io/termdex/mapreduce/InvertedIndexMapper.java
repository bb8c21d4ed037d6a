package io.termdex.mapreduce;

import io.termdex.mapreduce.documents.SplitDocuments;
import io.termdex.mapreduce.postings.Numbering;
import io.termdex.mapreduce.task.IndexPlan;
import io.termdex.mapreduce.task.IndexPlan.Input;
import io.termdex.mapreduce.task.PlanSplit;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * Step 2: maps each term of each document to that document and the term's position in it.
 *
 * <p>The textbook emits a file's name with every word. Here a posting carries the document's number
 * within the split, and its name is written once, to a table that does not pass through the
 * shuffle.
 */
@SuppressWarnings("NullAway.Init") // Hadoop makes the mapper first and calls setup later.
public final class InvertedIndexMapper extends Mapper<NullWritable, Input, TermKey, BytesWritable> {
  private int split;
  private SplitDocuments documents;
  private PostingsCombiner combiner;

  @Override
  protected void setup(Context context) throws IOException, InterruptedException {
    PlanSplit input = (PlanSplit) context.getInputSplit();
    split = input.number();
    combiner = new PostingsCombiner(input, context);
    documents = new SplitDocuments(input.plan(IndexPlan.class), split, context);
  }

  @Override
  protected void map(NullWritable key, Input file, Context context) throws IOException {
    documents.forEachIn(
        file,
        (docId, document) ->
            document.forEachTerm(
                tokens -> combiner.add(docId, tokens),
                (field, name) -> combiner.add(docId, field, name)));
  }

  /**
   * Emits what the combiner still holds. Then tells every reducer how many documents the split has,
   * since a reducer needs the counts of all splits to number the documents of the whole segment.
   */
  @Override
  protected void cleanup(Context context) throws IOException, InterruptedException {
    combiner.finish();
    BytesWritable summary = Numbering.encode(documents.finish());
    for (int reducer = 0; reducer < context.getNumReduceTasks(); reducer++) {
      context.write(TermKey.summary(reducer, split), summary);
    }
  }

  /** This is Hadoop's usual loop, except that a mapper that fails only closes its files. */
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    setup(context);
    try (Closeable ignored = documents) {
      while (context.nextKeyValue()) {
        map(context.getCurrentKey(), context.getCurrentValue(), context);
      }
      cleanup(context);
    }
  }
}
