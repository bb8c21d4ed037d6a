package io.termdex.mapreduce.postings;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BitUtil;

/**
 * Sorts the terms of a {@link TermHash} by field and bytes. It sorts longs, each with five bytes of
 * a term above the term's number, and then sorts those that tie by their next five. Comparing the
 * terms themselves would miss the cache each time.
 */
final class TermOrder {
  static final int NUMBER_BITS = 21;
  private static final int KEY_BYTES = 5;

  /**
   * Where a key's five bytes start. Below them is the count of bytes that the term has left, so
   * that "a" sorts before "a\0".
   */
  private static final int BYTES_SHIFT = Long.SIZE - KEY_BYTES * Byte.SIZE;

  /** From this many keys on, a radix sort is quicker than {@link Arrays#sort}. */
  private static final int RADIX_FROM = 512;

  private static final int DIGIT_BITS = 11;

  private final int[] digitStarts = new int[1 << DIGIT_BITS];
  private long[] keys = {};
  private long[] spare = {};
  private byte[] spellings = {};
  private int[] starts = {};

  /**
   * Sorts the terms.
   *
   * @param scratch has room for a long for each
   */
  void sort(TermHash terms, long[] scratch) {
    keys = ArrayUtil.growNoCopy(keys, terms.size());
    spare = scratch;
    spellings = terms.spellings();
    starts = terms.spellingStarts();
    for (int number = 0; number < terms.size(); number++) {
      keys[number] = number;
    }
    sort(0, terms.size(), 0);
  }

  /** The number of the term that has this place in the order. */
  int termAt(int place) {
    return (int) keys[place] & ((1 << NUMBER_BITS) - 1);
  }

  private void sort(int from, int to, int depth) {
    makeKeys(from, to, depth);
    if (to - from < RADIX_FROM) {
      Arrays.sort(keys, from, to);
    } else {
      // Four digits cover the 43 bits above the number, and leave the result where it began.
      for (int shift = NUMBER_BITS; shift < Long.SIZE; shift += 2 * DIGIT_BITS) {
        sortByDigit(keys, spare, from, to, shift);
        sortByDigit(spare, keys, from, to, shift + DIGIT_BITS);
      }
    }
    for (int start = from, end; start < to; start = end) {
      end = start + 1;
      while (end < to && (keys[end] ^ keys[start]) >>> NUMBER_BITS == 0) {
        end++;
      }
      if (end - start > 1) {
        sort(start, end, depth + KEY_BYTES);
      }
    }
  }

  private void makeKeys(int from, int to, int depth) {
    for (int place = from; place < to; place++) {
      int number = termAt(place);
      int start = starts[number] + depth;
      int left = Math.min(starts[number + 1] - start, KEY_BYTES + 1);
      long bytes = (long) BitUtil.VH_BE_LONG.get(spellings, start);
      long kept = bytes & ~(-1L >>> (Byte.SIZE * left)) & (-1L << BYTES_SHIFT);
      // Flipping the top bit makes the order of signed longs that of unsigned bytes.
      keys[place] = (kept ^ Long.MIN_VALUE) | (long) left << NUMBER_BITS | number;
    }
  }

  private void sortByDigit(long[] source, long[] target, int from, int to, int shift) {
    Arrays.fill(digitStarts, 0);
    for (int place = from; place < to; place++) {
      digitStarts[digit(source[place], shift)]++;
    }
    for (int digit = 0, start = from; digit < digitStarts.length; digit++) {
      int count = digitStarts[digit];
      digitStarts[digit] = start;
      start += count;
    }
    for (int place = from; place < to; place++) {
      target[digitStarts[digit(source[place], shift)]++] = source[place];
    }
  }

  private static int digit(long key, int shift) {
    return (int) ((key ^ Long.MIN_VALUE) >>> shift) & ((1 << DIGIT_BITS) - 1);
  }
}
