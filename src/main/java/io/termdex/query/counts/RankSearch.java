package io.termdex.query.counts;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for many groups at once, the key that has a certain rank among the group's keys. Each
 * round is shown the keys again, counts them into buckets, and narrows each group's range to the
 * bucket in which its rank lies. So memory does not grow with the number of keys.
 */
final class RankSearch {
  private static final int FEWEST_BUCKETS = 4;
  private static final int MOST_BUCKETS = 4096;

  /** The search in one group. */
  private static final class Range {
    static final int BYTES = 96;

    long low;
    long high;

    /** How many keys lie in the range, and the rank of the wanted one among those, from 1. */
    long count;

    long rank;

    /** A key's bucket is its distance from {@link #low}, shifted by this. */
    int shift;

    long[] buckets = {};
    long leastSeen;
    long greatestSeen;
  }

  private final CountWorkspace workspace;

  /** By group; null for one that is not being searched. */
  private final @Nullable Range[] open;

  /** The ranges of this round again, in arrays, since every key is compared with them. */
  private final long[] lows;

  private final long[] widths;
  private final Map<Integer, Range> ranges = new HashMap<>();

  RankSearch(int groupCount, CountWorkspace workspace) {
    this.workspace = workspace;
    workspace.draw((long) Long.BYTES * groupCount);
    open = new Range[groupCount];
    lows = workspace.longs(groupCount);
    widths = workspace.longs(groupCount);
  }

  /** Starts the search in a group that has {@code count} keys from {@code low} to {@code high}. */
  void start(int group, long low, long high, long count, long rank) {
    workspace.draw(Range.BYTES);
    var range = new Range();
    range.low = low;
    range.high = high;
    range.count = count;
    range.rank = rank;
    ranges.put(group, range);
    open[group] = low == high ? null : range;
  }

  /** How many groups are still being searched. */
  long openCount() {
    return Arrays.stream(open).filter(Objects::nonNull).count();
  }

  /** How many keys the next round needs to see. */
  long keysInRange() {
    return Arrays.stream(open).mapToLong(range -> range == null ? 0 : range.count).sum();
  }

  void startRound(long bucketsEach, CountWorkspace round) {
    for (int group = 0; group < open.length; group++) {
      Range range = open[group];
      lows[group] = range == null ? OrderKeys.NO_KEY : range.low;
      widths[group] = range == null ? 0 : range.high - range.low;
      if (range != null) {
        long wanted =
            Math.max(FEWEST_BUCKETS, Math.min(MOST_BUCKETS, Math.min(bucketsEach, range.count)));
        int bits = Long.SIZE - 1 - Long.numberOfLeadingZeros(wanted);
        long width = widths[group];
        range.shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(width) - bits);
        range.buckets = round.longs((int) (width >>> range.shift) + 1);
        range.leastSeen = range.high;
        range.greatestSeen = range.low;
      }
    }
  }

  /**
   * Counts the keys that lie in their groups' ranges, marks them, and returns how many they are.
   */
  int count(int[] groups, long[] keys, int size, boolean[] isInRange) {
    int count = 0;
    for (int at = 0; at < size; at++) {
      int group = groups[at];
      long key = keys[at];
      long distance = key - lows[group];
      // Two comparisons, one with each end, would both be hard for a processor to guess.
      if (distance + Long.MIN_VALUE <= widths[group] + Long.MIN_VALUE) {
        Range range = requireNonNull(open[group]);
        range.buckets[(int) (distance >>> range.shift)]++;
        if (key < range.leastSeen) {
          range.leastSeen = key;
        }
        if (key > range.greatestSeen) {
          range.greatestSeen = key;
        }
        isInRange[at] = true;
        count++;
      }
    }
    return count;
  }

  void endRound() {
    for (int group = 0; group < open.length; group++) {
      Range range = open[group];
      if (range != null) {
        narrow(range);
        open[group] = range.low == range.high ? null : range;
      }
    }
  }

  /** The key that was found. */
  long key(int group) {
    return requireNonNull(ranges.get(group)).low;
  }

  /** The rank of the wanted number among those that share the key, from 1. */
  long rankAmongEquals(int group) {
    return requireNonNull(ranges.get(group)).rank;
  }

  private static void narrow(Range range) {
    int bucket = 0;
    for (; range.rank > range.buckets[bucket]; bucket++) {
      range.rank -= range.buckets[bucket];
    }
    long start = range.low + ((long) bucket << range.shift);
    long width = (1L << range.shift) - 1;
    range.count = range.buckets[bucket];
    range.buckets = new long[0];
    range.low = Math.max(start, range.leastSeen);
    range.high =
        Long.compareUnsigned(range.greatestSeen - start, width) <= 0
            ? range.greatestSeen
            : start + width;
  }
}
