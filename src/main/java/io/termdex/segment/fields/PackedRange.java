package io.termdex.segment.fields;

/**
 * Compares all the packed integers that one long holds with a range at once. It has no branch on
 * the data, which a processor would guess wrongly half of the time.
 */
final class PackedRange {
  /**
   * The answers, one bit for each integer, are moved together in steps. Each step doubles the size
   * of a group of adjacent answers, so five steps gather 32.
   */
  private static final int STEPS = 5;

  /** How many integers one call compares. */
  final int count;

  private final int width;
  private final long highestBits;

  /** The range's ends, each repeated in the place of every integer. */
  private final long firsts;

  private final long lasts;
  private final long[] gathered = new long[STEPS];

  /** Takes the range from {@code first} to {@code last}, which must both fit the width. */
  PackedRange(int width, long first, long last) {
    this.width = width;
    count = Packing.MOST_UNALIGNED_BITS / width;
    long lowestBits = ((1L << (count * width)) - 1) / ((1L << width) - 1);
    highestBits = lowestBits << (width - 1);
    firsts = first * lowestBits;
    lasts = last * lowestBits;
    for (int step = 0; step < STEPS; step++) {
      int answers = 2 << step;
      for (int start = 0; start < Long.SIZE; start += answers * width) {
        gathered[step] |= ((1L << answers) - 1) << start;
      }
    }
  }

  /** Bit N of the result says whether integer N lies in the range. */
  long holds(long integers) {
    long answers = (atLeast(integers, firsts) & atLeast(lasts, integers)) >>> (width - 1);
    answers = gather(answers, 0);
    answers = gather(answers, 1);
    return count <= 4 ? answers : gather(gather(gather(answers, 2), 3), 4);
  }

  /** Sets the highest bit of each integer that is at least the other's in the same place. */
  private long atLeast(long ones, long others) {
    long byLowerBits = (ones | highestBits) - (others & ~highestBits);
    return ((ones & ~others) | (~(ones ^ others) & byLowerBits)) & highestBits;
  }

  /** Moves every second group of answers down, next to the group before it. */
  private long gather(long answers, int step) {
    int distance = Math.min((width - 1) << step, Long.SIZE - 1);
    return (answers | (answers >>> distance)) & gathered[step];
  }
}
