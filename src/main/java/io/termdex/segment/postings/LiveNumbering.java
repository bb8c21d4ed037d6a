package io.termdex.segment.postings;

import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Numbers a segment's live documents without gaps, from some first number on. With deletions, that
 * takes half a bit of heap for each document.
 */
public final class LiveNumbering {
  private final int first;
  private final @Nullable FixedBitSet live;

  /** How many documents are live before each word of the bit set. */
  private final int[] liveBefore;

  /**
   * Numbers a segment's documents.
   *
   * @param live null if all are
   */
  public LiveNumbering(int first, @Nullable FixedBitSet live) {
    this.first = first;
    this.live = live;
    long[] words = live == null ? new long[0] : live.getBits();
    liveBefore = new int[words.length];
    for (int word = 1; word < words.length; word++) {
      liveBefore[word] = liveBefore[word - 1] + Long.bitCount(words[word - 1]);
    }
  }

  public boolean keepsAll() {
    return live == null;
  }

  public boolean keeps(int docId) {
    return live == null || live.get(docId);
  }

  /** The number of a live document. */
  public int of(int docId) {
    if (live == null) {
      return first + docId;
    }
    int word = docId / Long.SIZE;
    return first + liveBefore[word] + Long.bitCount(live.getBits()[word] & ((1L << docId) - 1));
  }
}
