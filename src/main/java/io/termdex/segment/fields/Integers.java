package io.termdex.segment.fields;

import io.termdex.analysis.Bytes;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.ByteBuffersIndexInput;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * One {@link Part} of a block. A few of its integers are read from the file one by one, and many
 * from a copy of its bits. For one thread.
 */
final class Integers {
  /** After this many single reads, copying all the bits costs less than going on so. */
  private static final int READS_BEFORE_COPY = 24;

  private final IndexInput file;
  private final long offset;
  private final int count;
  private final Packing packing;
  private final int bits;
  private final long mask;
  private byte @Nullable [] copy;
  private int reads;

  Integers(IndexInput file, long offset, int count, Packing packing) {
    this.file = file;
    this.offset = offset;
    this.count = count;
    this.packing = packing;
    this.bits = packing.bits();
    this.mask = packing.mask();
  }

  /** Integers that lie in no file. */
  static Integers of(long[] numbers) throws IOException {
    Packing packing = Packing.of(numbers, numbers.length);
    var packed = new ByteBuffersDataOutput();
    packing.pack(numbers, numbers.length, packed);
    packed.writeLong(0);
    var file = new ByteBuffersIndexInput(packed.toDataInput(), "integers");
    return new Integers(file, 0, numbers.length, packing);
  }

  boolean areAllEqual() {
    return bits == 0;
  }

  long get(int index) throws IOException {
    if (bits == 0) {
      return packing.least();
    }
    long bit = (long) index * bits;
    long word;
    if (copy == null && reads++ < READS_BEFORE_COPY) {
      file.seek(offset + (bit >>> 3));
      word = file.readLong();
    } else {
      word = Bytes.eightAt(bytes(), (int) (bit >>> 3));
    }
    return packing.least() + packing.divisor() * ((word >>> (bit & 7)) & mask);
  }

  /** Unpacks them all. They must fit ints. */
  void readAll(int[] into) throws IOException {
    int least = (int) packing.least();
    if (bits == 0) {
      Arrays.fill(into, 0, count, least);
      return;
    }
    byte[] bytes = bytes();
    int divisor = (int) packing.divisor();
    long bit = 0;
    for (int index = 0; index < count; index++, bit += bits) {
      into[index] = least + divisor * (int) stored(bytes, bit);
    }
  }

  void readAll(long[] into) throws IOException {
    if (bits == 0) {
      Arrays.fill(into, 0, count, packing.least());
      return;
    }
    byte[] bytes = bytes();
    long bit = 0;
    for (int index = 0; index < count; index++, bit += bits) {
      into[index] = packing.least() + packing.divisor() * stored(bytes, bit);
    }
  }

  /** Sets the bit of each integer from {@code low} to {@code high}, and leaves the other bits. */
  void mark(long low, long high, FixedBitSet marks) throws IOException {
    if (high < low || high < packing.least()) {
      return;
    }
    // The bounds are turned into stored numbers, so that no integer has to be turned back.
    long divisor = packing.divisor();
    long first =
        low <= packing.least() ? 0 : Long.divideUnsigned(low - packing.least() - 1, divisor) + 1;
    long last = Long.divideUnsigned(high - packing.least(), divisor);
    last = Long.compareUnsigned(last, mask) > 0 ? mask : last;
    if (Long.compareUnsigned(first, last) > 0) {
      return;
    }
    if (first == 0 && last == mask) {
      marks.set(0, count);
    } else if (bits == Long.SIZE) {
      for (int index = 0; index < count; index++) {
        if (get(index) >= low && get(index) <= high) {
          marks.set(index);
        }
      }
    } else {
      markStored(first, last, marks.getBits());
    }
  }

  /** It has no branch on the data, which a processor would guess wrongly half of the time. */
  private void markStored(long first, long last, long[] words) throws IOException {
    byte[] bytes = bytes();
    long bit = 0;
    for (int start = 0; start < count; start += Long.SIZE) {
      int length = Math.min(Long.SIZE, count - start);
      long outside = 0;
      for (int index = 0; index < length; index++, bit += bits) {
        long number = stored(bytes, bit);
        outside = outside >>> 1 | (((number - first) | (last - number)) & Long.MIN_VALUE);
      }
      words[start / Long.SIZE] |= ~outside >>> (Long.SIZE - length);
    }
  }

  private long stored(byte[] bytes, long bit) {
    return (Bytes.eightAt(bytes, (int) (bit >>> 3)) >>> (bit & 7)) & mask;
  }

  private byte[] bytes() throws IOException {
    if (copy == null) {
      byte[] bytes = new byte[packing.byteCount(count) + Long.BYTES];
      file.seek(offset);
      file.readBytes(bytes, 0, packing.byteCount(count));
      copy = bytes;
    }
    return copy;
  }
}
