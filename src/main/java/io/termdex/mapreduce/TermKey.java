package io.termdex.mapreduce;

import io.termdex.segment.postings.PostingsField;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRef;

/**
 * The key of a shuffled record: a field, a term, a split and a run number. The field says whether
 * the term is a word of the text, punctuation, or a document's id or source.
 *
 * <p>Hadoop sorts by all four parts ({@link SortOrder}), but groups by the first two ({@link
 * Grouping}). So one call of {@code reduce} gets all runs of a term, already in the order of their
 * documents. This pattern is known as a secondary sort. The textbook's key is the string {@code
 * word:document}, which a word such as {@code 12:30} breaks. Here no character is special.
 *
 * <p>A key is held in its serialized form, so that keys are compared without being deserialized:
 * length (2 bytes), field (1), term, split (4) and run number (4), all big-endian.
 */
public final class TermKey implements WritableComparable<TermKey> {
  private static final int FIELD_AT = Short.BYTES;
  private static final int TERM_AT = FIELD_AT + 1;
  private static final int ORDER_BYTES = 2 * Integer.BYTES;

  /** A summary has this byte where other keys have their field, so it sorts before them all. */
  private static final byte SUMMARY = 0;

  private byte[] bytes = new byte[64];
  private int length;

  /**
   * The key of the summary that a split sends to one reducer. The reducer's number stands where
   * other keys have their term.
   */
  static TermKey summary(int reducer, int split) {
    TermKey key = new TermKey();
    byte[] addressee = new byte[Integer.BYTES];
    BitUtil.VH_BE_INT.set(addressee, 0, reducer);
    key.set(SUMMARY, new BytesRef(addressee), split, 0);
    return key;
  }

  void set(PostingsField field, BytesRef term, int split, int run) {
    set((byte) (field.number() + 1), term, split, run);
  }

  private void set(byte tag, BytesRef term, int split, int run) {
    resize(TERM_AT + term.length + ORDER_BYTES);
    bytes[FIELD_AT] = tag;
    System.arraycopy(term.bytes, term.offset, bytes, TERM_AT, term.length);
    BitUtil.VH_BE_INT.set(bytes, length - ORDER_BYTES, split);
    BitUtil.VH_BE_INT.set(bytes, length - Integer.BYTES, run);
  }

  void setRun(int run) {
    BitUtil.VH_BE_INT.set(bytes, length - Integer.BYTES, run);
  }

  public boolean isSummary() {
    return bytes[FIELD_AT] == SUMMARY;
  }

  /** The reducer that a summary is for. */
  int addressee() {
    return (int) BitUtil.VH_BE_INT.get(bytes, TERM_AT);
  }

  public PostingsField field() {
    return PostingsField.ofNumber(bytes[FIELD_AT] - 1);
  }

  /** The term, valid until the key changes. */
  public BytesRef term() {
    return new BytesRef(bytes, TERM_AT, length - TERM_AT - ORDER_BYTES);
  }

  public int split() {
    return (int) BitUtil.VH_BE_INT.get(bytes, length - ORDER_BYTES);
  }

  /**
   * The array that holds the serialized key, from index 0. It may be longer than the key, and is
   * valid until the key changes.
   */
  public byte[] serialized() {
    return bytes;
  }

  /** Sets this key to the serialized key that starts at {@code at}. */
  public void copyFrom(byte[] keys, int at) {
    resize(length(keys, at));
    System.arraycopy(keys, at, bytes, 0, length);
  }

  /** The length of the serialized key that starts at {@code at}. */
  public static int length(byte[] keys, int at) {
    return Short.toUnsignedInt((short) BitUtil.VH_BE_SHORT.get(keys, at));
  }

  /**
   * The field and the term's first seven bytes, as a number that is never negative. A key with a
   * smaller prefix sorts first, so the shuffle compares whole keys only when their prefixes are
   * equal.
   */
  public static long prefix(byte[] keys, int at) {
    int beyond = Byte.SIZE * Math.max(0, Long.BYTES - (length(keys, at) - FIELD_AT - ORDER_BYTES));
    return (long) BitUtil.VH_BE_LONG.get(keys, at + FIELD_AT) & (-1L << beyond);
  }

  /** Compares two serialized keys, in their {@link SortOrder}. */
  public static int compare(byte[] a, int aStart, byte[] b, int bStart) {
    return SortOrder.compareKeys(a, aStart, length(a, aStart), b, bStart, length(b, bStart));
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.write(bytes, 0, length);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    resize(in.readUnsignedShort());
    in.readFully(bytes, FIELD_AT, length - FIELD_AT);
  }

  @Override
  public int compareTo(TermKey other) {
    return SortOrder.compareKeys(bytes, 0, length, other.bytes, 0, other.length);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TermKey key && compareTo(key) == 0;
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(Arrays.copyOf(bytes, length));
  }

  private void resize(int newLength) {
    length = newLength;
    bytes = ArrayUtil.growNoCopy(bytes, length);
    BitUtil.VH_BE_SHORT.set(bytes, 0, (short) length);
  }

  /** Says which keys go to the same call of the reducer: those of one field and term. */
  public static final class Grouping extends WritableComparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return compareTerms(a, aStart, aLength, b, bStart, bLength);
    }

    private static int compareTerms(
        byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      int rest = FIELD_AT + ORDER_BYTES;
      int shared = Math.min(aLength, bLength) - rest;
      // Compares eight bytes at a time, and shifts out those beyond the shorter term. Reading them
      // is safe, since the split and the run follow the term.
      for (int done = 0; done < shared; done += Long.BYTES) {
        int beyond = Byte.SIZE * Math.max(0, Long.BYTES - (shared - done));
        long ofA = (long) BitUtil.VH_BE_LONG.get(a, aStart + FIELD_AT + done) >>> beyond;
        long ofB = (long) BitUtil.VH_BE_LONG.get(b, bStart + FIELD_AT + done) >>> beyond;
        if (ofA != ofB) {
          return Long.compareUnsigned(ofA, ofB);
        }
      }
      return aLength - bLength;
    }
  }

  /** Sorts by field and term, then by split and run. */
  public static final class SortOrder extends WritableComparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return compareKeys(a, aStart, aLength, b, bStart, bLength);
    }

    private static int compareKeys(
        byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      int byTerm = Grouping.compareTerms(a, aStart, aLength, b, bStart, bLength);
      return byTerm != 0
          ? byTerm
          : Long.compare(
              (long) BitUtil.VH_BE_LONG.get(a, aStart + aLength - ORDER_BYTES),
              (long) BitUtil.VH_BE_LONG.get(b, bStart + bLength - ORDER_BYTES));
    }
  }
}
