package io.termdex.query.overlap;

import io.termdex.memory.Allowance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.IOConsumer;

/** Gathers analyzed texts, and hands them on whenever their tokens fill a share of the memory. */
final class Batches<T> {
  /** A token, its strings, and its entry in a {@link Dictionary}. */
  private static final int BYTES_PER_TOKEN = 400;

  private static final int MOST_TOKENS = 1 << 16;
  private static final int SHARES_OF_MEMORY = 8;

  private final Allowance memory;
  private final IOConsumer<List<T>> work;
  private final List<T> batch = new ArrayList<>();
  private long drawn;

  Batches(Allowance memory, IOConsumer<List<T>> work) {
    this.memory = memory;
    this.work = work;
  }

  void add(T text, int tokenCount) throws IOException {
    long bytes = (tokenCount + 1L) * BYTES_PER_TOKEN;
    memory.draw(bytes);
    drawn += bytes;
    batch.add(text);
    if (drawn >= Math.min(MOST_TOKENS * BYTES_PER_TOKEN, memory.most() / SHARES_OF_MEMORY)) {
      flush();
    }
  }

  void flush() throws IOException {
    work.accept(batch);
    batch.clear();
    memory.giveBack(drawn);
    drawn = 0;
  }
}
