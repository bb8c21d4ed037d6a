package io.termdex.mapreduce;

import io.termdex.analysis.TokenBatch;
import io.termdex.mapreduce.postings.Inverter;
import io.termdex.mapreduce.task.PlanSplit;
import io.termdex.segment.postings.PostingsField;
import io.termdex.segment.runs.RunEncoder;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.lucene.util.BytesRef;

/**
 * Step 3: gathers each term's postings inside the mapper, and emits them as <b>runs</b>. A run is a
 * stretch of one term's postings, packed just as the index will hold them.
 *
 * <p>Hadoop may call a {@code Combiner} any number of times, and only after each token has been
 * serialized, sorted and partitioned. Combining in the mapper happens exactly once, and turns
 * hundreds of records into one. A term may get any number of runs: the reducer joins them.
 */
public final class PostingsCombiner {
  /** The key of the setting that says how much heap the combiner may fill. */
  public static final String BUFFER_BYTES = "termdex.combiner-bytes";

  private final Inverter inverter;
  private final RunEncoder encoder = new RunEncoder(this::emit);
  private final TaskInputOutputContext<?, ?, TermKey, BytesWritable> output;
  private final TermKey key = new TermKey();
  private final BytesWritable value = new BytesWritable();
  private final int split;
  private int runCount;

  PostingsCombiner(PlanSplit input, TaskInputOutputContext<?, ?, TermKey, BytesWritable> output) {
    this.split = input.number();
    this.output = output;
    this.inverter =
        Inverter.forMapper(output.getConfiguration().getLong(BUFFER_BYTES, 0), input.getLength());
  }

  /** Takes a posting for each token. */
  void add(int docId, TokenBatch tokens) throws IOException {
    if (!inverter.hasRoom(docId, tokens.positions[tokens.size - 1])) {
      flush();
    }
    inverter.add(docId, tokens);
  }

  /** Takes a posting for a document's id or its source. */
  void add(int docId, PostingsField field, BytesRef name) throws IOException {
    if (!inverter.hasRoom(docId, 0)) {
      flush();
    }
    inverter.add(docId, field, name);
  }

  /** Emits what it still holds. */
  void finish() throws IOException {
    flush();
    inverter.leaveToNextMapper();
  }

  /**
   * Emits every term's runs, in the order of the terms, and forgets them. This may happen in the
   * middle of a document.
   */
  private void flush() throws IOException {
    inverter.invert(
        encoder,
        (field, term, from, to) -> {
          key.set(field, term, split, runCount);
          encoder.encode(field, from, to);
        });
  }

  private void emit(byte[] run, int length) throws IOException {
    key.setRun(runCount++);
    value.set(run, 0, length);
    try {
      output.write(key, value);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The task was stopped");
    }
  }
}
