package io.termdex.query.postings;

import io.termdex.analysis.Joiners;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.runs.OccurrenceBlocks;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;

/**
 * The occurrences of one token of a phrase, a block at a time. An occurrence, like a start, has its
 * docID in the upper half of a long and its position in the lower.
 */
final class TokenBlocks {
  /** A block that spans fewer documents than this gets a table of where each one begins. */
  private static final int TABLE_SIZE = 1 << 12;

  final int documentCount;
  final int offset;

  /** The code of the punctuation that must stand before the token, if any must. */
  int joiner = Joiners.NONE;

  long[] occurrences = {};

  private final OccurrenceBlocks blocks;
  private final SegmentView segment;
  private int count;
  private boolean hasEnded;

  /**
   * For the low bits of a docID, the document's first occurrence that has not been passed. It is
   * never cleared: what an earlier block left there leads to another document, and so to no match.
   */
  private char[] firstOf = {};

  private boolean hasTable;

  TokenBlocks(OccurrenceBlocks blocks, int documentCount, int offset, SegmentView segment) {
    this.blocks = blocks;
    this.documentCount = documentCount;
    this.offset = offset;
    this.segment = segment;
  }

  static int documentOf(long occurrence) {
    return (int) (occurrence >> Integer.SIZE);
  }

  /** Reads the first later block that reaches a document. Returns false if there is none. */
  boolean load(int target) throws IOException {
    int size = hasEnded ? 0 : blocks.nextBlock(target);
    hasEnded = size == 0;
    if (size > occurrences.length) {
      int room = ArrayUtil.oversize(size, Long.BYTES);
      segment.drawWhileRead((long) Long.BYTES * (room - occurrences.length));
      occurrences = new long[room];
    }
    count = hasEnded ? 0 : blocks.readBlock(occurrences, joiner);
    return !hasEnded;
  }

  boolean endsIn(int document) {
    return blocks.lastDocument() == document;
  }

  /**
   * Overwrites the block with where the phrase would start, from a document on, and returns how
   * many starts there are.
   */
  int turnIntoStarts(int firstDocument) {
    int kept = 0;
    long least = (long) firstDocument << Integer.SIZE;
    for (int at = 0; at < count; at++) {
      // A start before position 0 becomes one past any position, where the first token never is.
      occurrences[kept] = occurrences[at] - offset;
      kept += occurrences[kept] >= least ? 1 : 0;
    }
    return kept;
  }

  /**
   * Keeps the starts for which this token stands in its place, and returns their number. They must
   * lie after those of the call before.
   */
  int keepAgreeing(long[] starts, int startCount) throws IOException {
    int kept = 0;
    for (int at = 0; at < startCount && reach(starts[at] + offset); ) {
      long last = occurrences[count - 1];
      for (; at < startCount && starts[at] + offset <= last; at++) {
        long start = starts[at];
        starts[kept] = start;
        kept += countOf(start + offset);
      }
    }
    return kept;
  }

  /** Makes the block one that ends at or after an occurrence. Returns false if there is none. */
  private boolean reach(long wanted) throws IOException {
    while (count == 0 || occurrences[count - 1] < wanted) {
      segment.deadline().step();
      if (!load(documentOf(wanted))) {
        return false;
      }
      fillTable();
    }
    return true;
  }

  private void fillTable() {
    hasTable = count > 0 && blocks.lastDocument() - documentOf(occurrences[0]) < TABLE_SIZE;
    if (hasTable) {
      if (firstOf.length == 0) {
        segment.drawWhileRead((long) Character.BYTES * TABLE_SIZE);
        firstOf = new char[TABLE_SIZE];
      }
      for (int at = count - 1; at >= 0; at--) {
        firstOf[documentOf(occurrences[at]) & (TABLE_SIZE - 1)] = (char) at;
      }
    }
  }

  /** Returns 1 if the block has an occurrence, or else 0. It must not lie past the block's last. */
  private int countOf(long wanted) {
    if (!hasTable) {
      return Arrays.binarySearch(occurrences, 0, count, wanted) >= 0 ? 1 : 0;
    }
    int slot = documentOf(wanted) & (TABLE_SIZE - 1);
    int at = Math.min(firstOf[slot], count - 1);
    // The distance is this small only from an earlier occurrence in the same document.
    while ((wanted - occurrences[at] - 1) >>> (Integer.SIZE - 1) == 0) {
      firstOf[slot] = (char) ++at;
    }
    long difference = wanted ^ occurrences[at];
    return (int) (~(difference | -difference) >>> (Long.SIZE - 1));
  }
}
