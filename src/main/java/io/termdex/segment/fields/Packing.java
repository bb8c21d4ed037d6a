package io.termdex.segment.fields;

import java.io.IOException;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.MathUtil;

/**
 * How a list of integers is stored in few bits: each as {@code (n - least) / divisor}. Differences
 * are unsigned, so any longs fit.
 */
record Packing(long least, long divisor, int bits) {
  /** With up to this many bits, one read of a long holds an integer wherever it starts. */
  static final int MOST_UNALIGNED_BITS = Long.SIZE - Byte.SIZE;

  static Packing of(long[] numbers, int count) {
    long least = count == 0 ? 0 : numbers[0];
    long greatest = least;
    for (int index = 1; index < count; index++) {
      least = Math.min(least, numbers[index]);
      greatest = Math.max(greatest, numbers[index]);
    }
    long range = greatest - least;
    long divisor = range > 0 ? range : 1;
    for (int index = 0; index < count && divisor > 1; index++) {
      if ((numbers[index] - least) % divisor != 0) {
        divisor = MathUtil.gcd(divisor, numbers[index] - least);
      }
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(range / divisor);
    return new Packing(least, divisor, bits > MOST_UNALIGNED_BITS ? Long.SIZE : bits);
  }

  static Packing ofEqual(long number) {
    return new Packing(number, 1, 0);
  }

  static Packing read(DataInput in) throws IOException {
    return new Packing(in.readZLong(), in.readZLong(), in.readByte());
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeZLong(least);
    out.writeZLong(divisor);
    out.writeByte((byte) bits);
  }

  int byteCount(int count) {
    return (int) (((long) count * bits + Byte.SIZE - 1) / Byte.SIZE);
  }

  long mask() {
    return bits == Long.SIZE ? -1 : (1L << bits) - 1;
  }

  /** Writes the integers, lowest bit first. */
  void pack(long[] numbers, int count, DataOutput out) throws IOException {
    if (bits == 0) {
      return;
    }
    byte[] bytes = new byte[byteCount(count) + Long.BYTES];
    long waiting = 0;
    int used = 0;
    for (int index = 0, at = 0; index < count; index++) {
      long difference = numbers[index] - least;
      waiting |= (divisor == 1 ? difference : difference / divisor) << used;
      used += bits;
      BitUtil.VH_LE_LONG.set(bytes, at, waiting);
      at += used >>> 3;
      waiting = used == Long.SIZE ? 0 : waiting >>> (used & ~7);
      used &= 7;
    }
    out.writeBytes(bytes, byteCount(count));
  }
}
