package io.termdex.mapreduce;

import io.termdex.analysis.Joiners;
import io.termdex.analysis.TokenBatch;
import io.termdex.analysis.TokenScanner;
import io.termdex.mapreduce.postings.PostingBatch;
import io.termdex.mapreduce.postings.PostingRuns;
import io.termdex.mapreduce.postings.TermHash;
import io.termdex.mapreduce.task.PlanSplit;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.lucene.util.BytesRef;

/**
 * Step 3: gathers each term's postings inside the mapper, and emits them as <b>runs</b>. A run is a
 * compressed stretch of one term's postings, in the order of their documents.
 *
 * <p>Hadoop may call a {@code Combiner} any number of times, and only after each token has been
 * serialized, sorted and partitioned. Combining in the mapper happens exactly once, and turns
 * hundreds of records into one. A term may get any number of runs: the reducer joins them.
 */
public final class PostingsCombiner {
  /** The key of the setting that says how much heap the combiner may fill. */
  public static final String BUFFER_BYTES = "termdex.combiner-bytes";

  private final PostingBatch batch = new PostingBatch();
  private final TermHash terms = new TermHash();
  private final PostingRuns runs;
  private final TaskInputOutputContext<?, ?, TermKey, BytesWritable> output;
  private final TermKey key = new TermKey();
  private final BytesWritable value = new BytesWritable();
  private final int split;
  private final long bufferBytes;

  private int runCount;

  PostingsCombiner(PlanSplit input, TaskInputOutputContext<?, ?, TermKey, BytesWritable> output) {
    this.split = input.number();
    this.output = output;
    this.bufferBytes = output.getConfiguration().getLong(BUFFER_BYTES, 0);
    // Runs take about as many bytes as their text, and share the buffer with the terms.
    this.runs = new PostingRuns(Math.min(input.getLength(), bufferBytes * 5 / 8));
  }

  void add(int docId, TokenBatch tokens) throws IOException {
    BytesRef term = new BytesRef(tokens.bytes);
    BytesRef joiner = new BytesRef(new byte[Joiners.LONGEST + TokenScanner.PADDING]);
    for (int index = 0; index < tokens.size; index++) {
      char code = tokens.joiners[index];
      boolean isToken = code != TokenBatch.SEPARATOR;
      if (isToken && code != Joiners.NONE) {
        joiner.length = Joiners.spell(code, joiner.bytes);
        add(PostingsField.SEPARATOR, joiner, docId, tokens.positions[index]);
      }
      term.offset = tokens.starts[index];
      term.length = tokens.ends[index] - term.offset;
      add(
          isToken ? PostingsField.TEXT : PostingsField.SEPARATOR,
          term,
          docId,
          tokens.positions[index]);
    }
  }

  void add(int docId, PostingsField field, BytesRef name) throws IOException {
    add(field, name, docId, 0);
  }

  /** Takes a posting. Postings are combined a batch at a time, which is much faster than singly. */
  private void add(PostingsField field, BytesRef term, int docId, int position) throws IOException {
    batch.add(field, term, docId, position);
    if (batch.isFull()) {
      combineBatch();
      if (terms.bytes() + runs.bytes() >= bufferBytes) {
        flush();
      }
    }
  }

  /** Emits every term's run and forgets the terms. This may happen in the middle of a document. */
  void flush() throws IOException {
    combineBatch();
    for (int termNumber = 0; termNumber < terms.size(); termNumber++) {
      emit(termNumber);
    }
    terms.clear();
    runs.clear();
  }

  /** Appends each posting to its term's run. A run that is full is emitted, and a new one begun. */
  private void combineBatch() throws IOException {
    terms.number(batch);
    runs.addTerms(terms.size());
    for (int next = 0; (next = runs.append(batch, next)) < batch.size(); ) {
      emit(batch.term(next));
    }
    batch.clear();
  }

  private void emit(int termNumber) throws IOException {
    key.set(terms.field(termNumber), terms.term(termNumber), split, runCount++);
    runs.moveTo(termNumber, value);
    try {
      output.write(key, value);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The task was stopped");
    }
  }
}
