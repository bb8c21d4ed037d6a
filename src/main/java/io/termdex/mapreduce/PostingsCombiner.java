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
 * Step 3: gathers each term's postings inside the mapper, so that far fewer records are shuffled.
 * The postings (the, 7, 0), (the, 7, 3) and (the, 9, 5) leave as one record, whose key is "the" and
 * whose value is a <b>run</b>: some of one term's postings, in order, and already encoded as the
 * index stores them.
 *
 * <p>This is the pattern known as in-mapper combining, and not a combiner that Hadoop calls. Hadoop
 * may call one of those any number of times, even never, and only after it has serialized and
 * sorted a record for every token. Here each posting is combined exactly once.
 *
 * <p>Postings wait in a buffer of fixed size, which is emitted whenever it is full. So a mapper may
 * emit many runs of one term, and the reducer joins them.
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

  /** Adds a posting for each token of a batch. All the tokens are from one document. */
  void add(int docId, TokenBatch tokens) throws IOException {
    if (!inverter.hasRoom(docId, tokens.positions[tokens.size - 1])) {
      flush();
    }
    inverter.add(docId, tokens);
  }

  /** Adds a posting for a document's id or source. Such a term has no position. */
  void add(int docId, PostingsField field, BytesRef name) throws IOException {
    if (!inverter.hasRoom(docId, 0)) {
      flush();
    }
    inverter.add(docId, field, name);
  }

  /** Emits the postings that are left, and lets the thread's next mapper reuse the buffer. */
  void finish() throws IOException {
    flush();
    inverter.leaveToNextMapper();
  }

  /**
   * Sorts the buffer by term, emits each term's runs, and empties the buffer. This may happen in
   * the middle of a document, so a document's postings need not fit in memory.
   */
  private void flush() throws IOException {
    inverter.invert(
        encoder,
        (field, term, from, to) -> {
          key.set(field, term, split, runCount);
          encoder.encode(field, from, to);
        });
  }

  /**
   * The encoder calls this with each finished run. Runs are numbered so that the shuffle keeps them
   * in order.
   */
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
