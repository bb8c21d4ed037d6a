package io.termdex.query.neighbours;

import io.termdex.RefusedException;
import io.termdex.memory.Allowance;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefHash;

/** Counts short texts, and numbers them from 0. */
final class NeighbourCounts {
  /** A text's slots in the hash, its start and its count, with room for the arrays to be copied. */
  private static final int BYTES_PER_TEXT = 48;

  /** The hash addresses its texts with an int. */
  private static final long MOST_BYTES = Integer.MAX_VALUE;

  private final Allowance memory;
  private final BytesRefHash texts = new BytesRefHash();
  private long[] counts = {};
  private long drawn;

  NeighbourCounts(Allowance memory) {
    this.memory = memory;
  }

  void add(BytesRef text) {
    int id = texts.add(text);
    if (id < 0) {
      counts[-id - 1]++;
      return;
    }
    drawn += BYTES_PER_TEXT + text.length;
    if (drawn > MOST_BYTES) {
      throw RefusedException.invalid(
          "question_too_large",
          "There are too many different neighbours. Lower 'width', or narrow the question.");
    }
    memory.draw(BYTES_PER_TEXT + text.length);
    counts = ArrayUtil.grow(counts, id + 1);
    counts[id] = 1;
  }

  int size() {
    return texts.size();
  }

  long count(int id) {
    return counts[id];
  }

  BytesRef text(int id) {
    return texts.get(id, new BytesRef());
  }
}
