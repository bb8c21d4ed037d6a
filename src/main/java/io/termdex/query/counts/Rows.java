package io.termdex.query.counts;

import io.termdex.query.view.SegmentHits;
import java.io.IOException;

/**
 * A batch of hits, in order, that lie within one block of each field that is read. A hit has a row
 * for each group that it is in.
 */
final class Rows {
  /**
   * With this many rows, all arrays that a batch passes through fit the processor's nearest caches.
   */
  static final int MOST = 2048;

  final int[] docIds;
  final int[] groups;

  /** How often the word occurs in each, if one was asked for. */
  final int[] occurrences;

  int size;

  /** Whether each row has the document after that of the row before. */
  boolean areConsecutive;

  Rows(CountWorkspace workspace) {
    docIds = workspace.ints(MOST);
    groups = workspace.ints(MOST);
    occurrences = workspace.ints(MOST);
  }

  /** Takes the next hits before a docID. */
  void fill(SegmentHits hits, int end, boolean withOccurrences) throws IOException {
    size = withOccurrences ? hits.fill(docIds, occurrences, end) : hits.fill(docIds, end);
    areConsecutive = docIds[size - 1] - docIds[0] == size - 1;
  }

  void removeThoseInNoGroup() {
    int signs = 0;
    for (int row = 0; row < size; row++) {
      signs |= groups[row];
    }
    if (signs < 0) {
      int kept = 0;
      for (int row = 0; row < size; row++) {
        set(kept, this, row);
        kept += ~groups[kept] >>> (Integer.SIZE - 1);
      }
      size = kept;
      areConsecutive = false;
    }
  }

  void set(int row, Rows from, int fromRow) {
    docIds[row] = from.docIds[fromRow];
    groups[row] = from.groups[fromRow];
    occurrences[row] = from.occurrences[fromRow];
  }

  /**
   * Whether they lie so close that going through a whole block costs less than a search for each.
   */
  boolean areDense() {
    return size > 32 && docIds[size - 1] - docIds[0] < 16 * size;
  }
}
