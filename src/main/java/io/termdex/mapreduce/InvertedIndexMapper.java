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
 * Step 2: turns each document into <b>postings</b>, which say where a term occurs. If document 7 is
 * "The cat saw the dog", its postings are (the, 7, 0), (cat, 7, 1), (saw, 7, 2), (the, 7, 3) and
 * (dog, 7, 4): a term, a document and a position.
 *
 * <p>The textbook's mapper emits the file's name with every word. Here a posting holds only the
 * document's number, which each split counts from 0. The name is written once, to a table that does
 * not pass through the shuffle.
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

  /**
   * Reads one file, which may hold many documents, and gives their postings to the combiner in
   * place of {@code context.write}. The tokens of the text come in batches. The document's source
   * and id are indexed as terms too, so that it can be found by either when it is replaced or
   * deleted.
   */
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
   * Emits what the combiner still holds, and then sends every reducer a <b>summary</b> with this
   * split's count of documents. A mapper cannot know how many documents the splits before it have,
   * so the reducers work out the final numbers from these counts.
   */
  @Override
  protected void cleanup(Context context) throws IOException, InterruptedException {
    combiner.finish();
    BytesWritable summary = Numbering.encode(documents.finish());
    for (int reducer = 0; reducer < context.getNumReduceTasks(); reducer++) {
      context.write(TermKey.summary(reducer, split), summary);
    }
  }

  /**
   * Hadoop's usual loop, with one change. Hadoop calls {@code cleanup} even if {@code map} throws,
   * which here would report a half-read split as complete. So a mapper that fails only closes its
   * files.
   */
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
