package io.termdex.query.counts;

import static io.termdex.query.counts.LongIds.NONE;

import java.util.Arrays;

/**
 * Numbers distinct pairs of ids from 0. While there are few of each, a table with a cell for every
 * pair saves the hashing.
 */
final class PairIds {
  private static final int MOST_CELL_BITS = 17;

  private final CountWorkspace workspace;
  private final LongIds pairs;

  /** An id plus one, or 0 for a pair that has to be looked up. */
  private int[] cells = {};

  private int secondBits;

  PairIds(CountWorkspace workspace) {
    this.workspace = workspace;
    pairs = new LongIds(workspace);
  }

  /** A new pair gets the next id, or {@link LongIds#NONE} once the ids are frozen. */
  int idOf(int first, int second) {
    return second == NONE ? NONE : pairs.idOf(LongIds.pair(first, second));
  }

  /** Gives {@link #idOf} of each pair. It may write into either of the arrays that it reads. */
  void identify(int[] firsts, int[] seconds, int size, int[] ids) {
    int firstsSeen = 0;
    int secondsSeen = 0;
    for (int at = 0; at < size; at++) {
      firstsSeen |= firsts[at];
      secondsSeen |= seconds[at];
    }
    if (!makeRoom(bitsOf(firstsSeen), bitsOf(secondsSeen))) {
      for (int at = 0; at < size; at++) {
        ids[at] = idOf(firsts[at], seconds[at]);
      }
      return;
    }
    for (int at = copyKnown(firsts, seconds, 0, size, ids);
        at < size;
        at = copyKnown(firsts, seconds, at + 1, size, ids)) {
      int id = idOf(firsts[at], seconds[at]);
      cells[(firsts[at] << secondBits) | seconds[at]] = id + 1;
      ids[at] = id;
    }
  }

  int first(int id) {
    return (int) (pairs.key(id) >>> Integer.SIZE);
  }

  int second(int id) {
    return (int) pairs.key(id);
  }

  int size() {
    return pairs.size();
  }

  void freeze() {
    pairs.freeze();
  }

  /** Returns the index of the first pair that the table lacks. */
  private int copyKnown(int[] firsts, int[] seconds, int from, int size, int[] ids) {
    int[] table = cells;
    int shift = secondBits;
    for (int at = from; at < size; at++) {
      int cell = table[(firsts[at] << shift) | seconds[at]];
      if (cell == 0) {
        return at;
      }
      ids[at] = cell - 1;
    }
    return size;
  }

  private boolean makeRoom(int bitsOfFirsts, int bitsOfSeconds) {
    int shift = Math.max(secondBits, bitsOfSeconds);
    if (bitsOfFirsts + shift > MOST_CELL_BITS) {
      return false;
    }
    cells = workspace.grow(cells, 1 << (bitsOfFirsts + shift));
    if (shift != secondBits) {
      secondBits = shift;
      Arrays.fill(cells, 0);
    }
    return true;
  }

  private static int bitsOf(int number) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(number);
  }
}
