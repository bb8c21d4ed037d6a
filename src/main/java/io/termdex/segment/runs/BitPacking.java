package io.termdex.segment.runs;

import io.termdex.analysis.Bytes;
import org.apache.lucene.util.BitUtil;

/**
 * Writes numbers to arrays in as few bits or bytes as they need, and reads them back. Both read and
 * write whole longs, so an array needs {@link #SLACK} bytes past its last number.
 */
final class BitPacking {
  /** So many numbers share one width. A smaller group is less often widened by one large number. */
  static final int GROUP = 32;

  static final int SLACK = 2 * Long.BYTES;

  private BitPacking() {}

  /** Writes numbers in groups that each start with their width. Returns the offset after them. */
  static int writeGroups(int[] numbers, int count, byte[] bytes, int at) {
    for (int from = 0; from < count; from += GROUP) {
      int to = Math.min(from + GROUP, count);
      int width = width(numbers, from, to);
      bytes[at] = (byte) width;
      at = write(numbers, from, to, width, bytes, at + 1);
    }
    return at;
  }

  /**
   * Reads groups of gaps less 1, and puts their running sums after {@code sums[0]}. Returns the
   * offset after them.
   */
  static int readSums(byte[] bytes, int at, int count, int[] sums) {
    for (int from = 0; from < count; from += GROUP) {
      int width = bytes[at];
      at = read(bytes, at + 1, Math.min(GROUP, count - from), width, sums, from + 1);
    }
    for (int index = 1, sum = sums[0]; index <= count; index++) {
      sum += sums[index] + 1;
      sums[index] = sum;
    }
    return at;
  }

  /** The bytes that {@link #writeGroups} takes for so many zeros, which is one for each group. */
  static int lengthOfZeros(int count) {
    return (count + GROUP - 1) / GROUP;
  }

  static int width(int[] numbers, int from, int to) {
    int all = 0;
    for (int index = from; index < to; index++) {
      all |= numbers[index];
    }
    return Integer.SIZE - Integer.numberOfLeadingZeros(all);
  }

  /**
   * Writes numbers of one width, and returns the offset after them. It may read up to the end of
   * their group.
   */
  static int write(int[] numbers, int from, int to, int width, byte[] bytes, int at) {
    if (width > Short.SIZE) {
      writeOneByOne(numbers, from, to, width, bytes, at);
    } else if (width > 0) {
      writeByEights(numbers, from, to, width, bytes, at);
    }
    return at + byteCount(to - from, width);
  }

  /**
   * Eight numbers fill whole bytes, so no step waits for the bits that the one before left over.
   * What is read past the last number lands in bits that nothing reads.
   */
  private static void writeByEights(
      int[] numbers, int from, int to, int width, byte[] bytes, int at) {
    int halfBits = 4 * width;
    for (int index = from; index < to; index += Byte.SIZE, at += width) {
      long second = four(numbers, index + 4, width);
      // Java would take a shift by 64 for none, so this shifts twice.
      BitUtil.VH_LE_LONG.set(
          bytes, at, four(numbers, index, width) | second << 1 << (halfBits - 1));
      BitUtil.VH_LE_LONG.set(bytes, at + Long.BYTES, second >>> (Long.SIZE - halfBits));
    }
  }

  private static long four(int[] numbers, int index, int width) {
    long low = numbers[index] | (long) numbers[index + 1] << width;
    long high = numbers[index + 2] | (long) numbers[index + 3] << width;
    return low | high << (2 * width);
  }

  private static void writeOneByOne(
      int[] numbers, int from, int to, int width, byte[] bytes, int at) {
    long waiting = 0;
    int used = 0;
    for (int index = from; index < to; index++) {
      waiting |= (long) numbers[index] << used;
      used += width;
      BitUtil.VH_LE_LONG.set(bytes, at, waiting);
      at += used >>> 3;
      waiting >>>= used & ~7;
      used &= 7;
    }
  }

  /** Reads numbers of one width, and returns the offset after them. It may fill up their group. */
  static int read(byte[] bytes, int at, int count, int width, int[] numbers, int from) {
    if (width > Short.SIZE) {
      for (int index = 0; index < count; index++) {
        numbers[from + index] = readOne(bytes, at, index, width);
      }
    } else {
      int halfBits = 4 * width;
      for (int index = from, next = at; index < from + count; index += Byte.SIZE, next += width) {
        spread(Bytes.eightAt(bytes, next), width, numbers, index);
        spread(
            Bytes.eightAt(bytes, next + (halfBits >>> 3)) >>> (halfBits & 7),
            width,
            numbers,
            index + 4);
      }
    }
    return at + byteCount(count, width);
  }

  private static void spread(long four, int width, int[] numbers, int index) {
    int mask = (1 << width) - 1;
    numbers[index] = (int) four & mask;
    numbers[index + 1] = (int) (four >>> width) & mask;
    numbers[index + 2] = (int) (four >>> (2 * width)) & mask;
    numbers[index + 3] = (int) (four >>> (3 * width)) & mask;
  }

  static int readOne(byte[] bytes, int at, int index, int width) {
    int bit = index * width;
    return (int) (Bytes.eightAt(bytes, at + (bit >>> 3)) >>> (bit & 7)) & ((1 << width) - 1);
  }

  static int byteCount(int count, int width) {
    return (count * width + 7) >>> 3;
  }

  /** Writes Lucene's VInt of an unsigned number, and returns the offset after it. */
  static int writeVInt(int number, byte[] bytes, int at) {
    for (; (number & ~0x7F) != 0; number >>>= 7) {
      bytes[at++] = (byte) (number | 0x80);
    }
    bytes[at] = (byte) number;
    return at + 1;
  }
}
