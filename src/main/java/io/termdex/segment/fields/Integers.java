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
 * One {@link BlockPart} of a block. A few of its integers are read from the file one by one, and
 * many from a copy of its bits. For one thread.
 */
final class Integers {
  /** After this many single reads, copying all the bits costs less than going on so. */
  static final int READS_BEFORE_COPY = 24;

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

  /** Packs integers in memory, for a block of format 2, which does not store them. */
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

  /** Unpacks {@code length} consecutive integers, which must fit ints. */
  void read(int from, int length, int[] into) throws IOException {
    int least = (int) packing.least();
    if (bits == 0) {
      Arrays.fill(into, 0, length, least);
      return;
    }
    byte[] bytes = bytes();
    int divisor = (int) packing.divisor();
    int width = bits;
    int low = (int) mask;
    long bit = (long) from * width;
    int index = 0;
    if (4 * width <= Packing.MOST_UNALIGNED_BITS && divisor == 1) {
      for (; index < length - 3; index += 4, bit += 4L * width) {
        long word = wordAt(bytes, bit);
        into[index] = least + ((int) word & low);
        into[index + 1] = least + ((int) (word >>> width) & low);
        into[index + 2] = least + ((int) (word >>> (2 * width)) & low);
        into[index + 3] = least + ((int) (word >>> (3 * width)) & low);
      }
    }
    for (; index < length; index++, bit += width) {
      into[index] = least + divisor * ((int) wordAt(bytes, bit) & low);
    }
  }

  void read(int from, int length, long[] into) throws IOException {
    long least = packing.least();
    if (bits == 0) {
      Arrays.fill(into, 0, length, least);
      return;
    }
    byte[] bytes = bytes();
    long divisor = packing.divisor();
    int width = bits;
    long low = mask;
    long bit = (long) from * width;
    int index = 0;
    if (2 * width <= Packing.MOST_UNALIGNED_BITS && divisor == 1) {
      for (; index < length - 1; index += 2, bit += 2L * width) {
        long word = wordAt(bytes, bit);
        into[index] = least + (word & low);
        into[index + 1] = least + ((word >>> width) & low);
      }
    }
    for (; index < length; index++, bit += width) {
      into[index] = least + divisor * (wordAt(bytes, bit) & low);
    }
  }

  /**
   * Reads the integers at the first {@code length} indexes. They must fit ints. {@code into} may be
   * {@code indexes} itself.
   */
  void gather(int[] indexes, int length, int[] into) throws IOException {
    if (bits == 0) {
      read(0, length, into);
    } else if (length < READS_BEFORE_COPY) {
      for (int at = 0; at < length; at++) {
        into[at] = (int) get(indexes[at]);
      }
    } else {
      byte[] bytes = bytes();
      int least = (int) packing.least();
      int divisor = (int) packing.divisor();
      for (int at = 0; at < length; at++) {
        into[at] = least + divisor * (int) stored(bytes, (long) indexes[at] * bits);
      }
    }
  }

  void gather(int[] indexes, int length, long[] into) throws IOException {
    if (bits == 0) {
      read(0, length, into);
    } else {
      byte[] bytes = bytes();
      long least = packing.least();
      long divisor = packing.divisor();
      for (int at = 0; at < length; at++) {
        into[at] = least + divisor * stored(bytes, (long) indexes[at] * bits);
      }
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
      markStored(new PackedRange(bits, first, last), marks.getBits());
    }
  }

  private void markStored(PackedRange range, long[] words) throws IOException {
    byte[] bytes = bytes();
    for (int start = 0; start < count; start += Long.SIZE) {
      int length = Math.min(Long.SIZE, count - start);
      long inside = 0;
      for (int index = 0; index < length; index += range.count) {
        inside |= range.holds(wordAt(bytes, (long) (start + index) * bits)) << index;
      }
      words[start / Long.SIZE] |= inside & (-1L >>> (Long.SIZE - length));
    }
  }

  private long stored(byte[] bytes, long bit) {
    return wordAt(bytes, bit) & mask;
  }

  private static long wordAt(byte[] bytes, long bit) {
    return Bytes.eightAt(bytes, (int) (bit >>> 3)) >>> (bit & 7);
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
