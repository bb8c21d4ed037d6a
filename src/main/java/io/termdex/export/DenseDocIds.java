package io.termdex.export;

import io.termdex.RefusedException;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import org.apache.lucene.util.FixedBitSet;

/**
 * Numbers the live documents of a view from 0 without gaps, as a Lucene merge does. In a segment
 * with deletions, that takes half a bit of heap for each document.
 */
final class DenseDocIds {
  private final int[] firstNumbers;

  /** For each segment with deletions, how many documents are live before each word of its bits. */
  private final int[][] liveBefore;

  private int count;

  DenseDocIds(View view) {
    firstNumbers = new int[view.segments().size()];
    liveBefore = new int[view.segments().size()][];
    for (SegmentView segment : view.segments()) {
      if ((long) count + segment.reader().numDocs() > Integer.MAX_VALUE) {
        throw RefusedException.invalid(
            "too_many_documents",
            "CIFF numbers documents with 31 bits, and there are more here. Export as text.");
      }
      firstNumbers[segment.number()] = count;
      count += segment.reader().numDocs();
      FixedBitSet live = segment.reader().getLiveDocs();
      if (live != null) {
        long[] words = live.getBits();
        view.memory().draw((long) Integer.BYTES * words.length);
        int[] before = new int[words.length];
        for (int word = 1; word < words.length; word++) {
          before[word] = before[word - 1] + Long.bitCount(words[word - 1]);
        }
        liveBefore[segment.number()] = before;
      }
    }
  }

  int count() {
    return count;
  }

  /** The number of a live document. */
  int of(SegmentView segment, int docId) {
    FixedBitSet live = segment.reader().getLiveDocs();
    int first = firstNumbers[segment.number()];
    if (live == null) {
      return first + docId;
    }
    int word = docId / Long.SIZE;
    long earlierInWord = live.getBits()[word] & ((1L << docId) - 1);
    return first + liveBefore[segment.number()][word] + Long.bitCount(earlierInWord);
  }
}
