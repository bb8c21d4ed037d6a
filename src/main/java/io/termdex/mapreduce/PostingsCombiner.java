package io.termdex.mapreduce;

import io.termdex.segment.Field;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Step 3: gathers each term's postings inside the mapper, and emits them as compressed runs.
 *
 * <p>Hadoop may run a {@code Combiner} any number of times, and only after each token has been
 * serialized, sorted and partitioned. Combining in the mapper happens exactly once, and turns
 * hundreds of records into one. A term may get any number of runs: the reducer joins them.
 */
final class PostingsCombiner {
  static final String BUFFER_BYTES = "termdex.combiner-bytes";

  /** Hadoop's merge holds one record of every mapper at once, so records must stay small. */
  private static final int MAX_RUN_BYTES = 32 * 1024;

  private final TermTable text = new TermTable(Field.TEXT);
  private final TermTable ids = new TermTable(Field.ID);
  private final TermTable sources = new TermTable(Field.SOURCE);

  private final TaskInputOutputContext<?, ?, TermKey, BytesWritable> output;
  private final TermKey key = new TermKey();
  private final BytesWritable value = new BytesWritable();
  private final int split;
  private final long bufferBytes;
  private int runCount;

  PostingsCombiner(int split, TaskInputOutputContext<?, ?, TermKey, BytesWritable> output) {
    this.split = split;
    this.output = output;
    this.bufferBytes = output.getConfiguration().getLong(BUFFER_BYTES, 0);
  }

  void addToken(byte[] term, int offset, int length, int document, int position)
      throws IOException {
    TermTable.Entry postings = text.add(term, offset, length, document, position);
    if (postings.length() >= MAX_RUN_BYTES) {
      emit(Field.TEXT, postings);
    }
  }

  /** Ids and sources travel as terms too, so that finding one costs one seek. */
  void addName(Field field, TermTable.Name name, int document) throws IOException {
    TermTable table = field == Field.ID ? ids : sources;
    TermTable.Entry postings = table.add(name.bytes, 0, name.length, document, 0);
    if (postings.length() >= MAX_RUN_BYTES) {
      emit(field, postings);
    }
  }

  /** Keeps memory bounded. This may come in the middle of a document. */
  void flushIfFull() throws IOException {
    if (text.bytes() + ids.bytes() + sources.bytes() >= bufferBytes) {
      flush();
    }
  }

  void flush() throws IOException {
    for (TermTable table : new TermTable[] {ids, sources, text}) {
      table.drain(postings -> emit(table.field(), postings));
    }
  }

  private void emit(Field field, TermTable.Entry postings) throws IOException {
    if (postings.length() == 0) {
      return;
    }
    key.set(field, postings.term(), split, runCount++);
    postings.moveTo(value);
    try {
      output.write(key, value);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The task was stopped");
    }
  }
}
