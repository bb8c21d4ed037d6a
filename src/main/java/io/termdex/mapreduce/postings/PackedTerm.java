package io.termdex.mapreduce.postings;

import io.termdex.analysis.Bytes;
import io.termdex.segment.postings.PostingsField;
import java.util.stream.IntStream;
import org.apache.lucene.util.BitUtil;

/**
 * Packs a term and its field into two numbers, so that nearly every token is hashed and compared
 * without a loop.
 *
 * <p>The head holds the term's first eight bytes. The tail has 40 bits: the next four bytes, then
 * the length, then the field. A term of more than 12 bytes is <b>long</b>. It has a hash for its
 * head, and its length in place of the four bytes. A tail is never 0.
 */
final class PackedTerm {
  static final int LONGEST = Long.BYTES + Integer.BYTES;
  static final int TAIL_BITS = 40;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final int LENGTH_SHIFT = Integer.SIZE;
  private static final int FIELD_SHIFT = LENGTH_SHIFT + 4;
  private static final long LENGTH_BITS = 15L << LENGTH_SHIFT;
  private static final int TEXT = PostingsField.TEXT.number();
  private static final int TEXT_TO_SEPARATOR = PostingsField.SEPARATOR.number() - TEXT;

  /** For each length, the masks that keep a term's bytes of the head, and of the tail. */
  private static final long[] HEAD_MASKS = masks(0);

  private static final long[] TAIL_MASKS = masks(Long.BYTES);

  private PackedTerm() {}

  static long head(byte[] bytes, int start, int length) {
    return Bytes.eightAt(bytes, start) & HEAD_MASKS[length];
  }

  static long tail(int field, byte[] bytes, int start, int length) {
    long rest = Bytes.eightAt(bytes, start + Long.BYTES) & TAIL_MASKS[length];
    return rest | ((long) length << LENGTH_SHIFT) | ((field + 1L) << FIELD_SHIFT);
  }

  static long longTail(int field, int length) {
    return length | LENGTH_BITS | ((field + 1L) << FIELD_SHIFT);
  }

  /** Writes the bytes of a term that is not long. It may write up to {@link #LONGEST} of them. */
  static void spell(long head, long tail, byte[] target, int offset) {
    BitUtil.VH_LE_LONG.set(target, offset, head);
    BitUtil.VH_LE_INT.set(target, offset + Long.BYTES, (int) tail);
  }

  /** Gives 1 for {@link TokenBatch#SEPARATOR} and 0 for a joiner's code, without a branch. */
  static int separatorBit(int joiner) {
    return (joiner + 1) >>> Character.SIZE;
  }

  /**
   * The number of the field that an entry of a {@link TokenBatch} belongs to: the text's, or the
   * separators'.
   */
  static int fieldOf(int joiner) {
    return TEXT + separatorBit(joiner) * TEXT_TO_SEPARATOR;
  }

  /**
   * Gives 1 for a long term and 0 for any other, without a branch. A long term has 15 in the four
   * bits of its length, and only 15 overflows them when 1 is added.
   */
  static long longBit(long tail) {
    return ((tail & LENGTH_BITS) + (1L << LENGTH_SHIFT)) >>> FIELD_SHIFT;
  }

  static boolean isLong(long tail) {
    return longBit(tail) != 0;
  }

  static int length(long tail) {
    return (int) (isLong(tail) ? tail : (tail & LENGTH_BITS) >>> LENGTH_SHIFT);
  }

  static int field(long tail) {
    return (int) (tail >>> FIELD_SHIFT) - 1;
  }

  /** Only the top bits of this are well mixed. */
  static long hash(long head, long tail) {
    return (head + Long.rotateLeft(tail * GOLDEN_RATIO, Integer.SIZE)) * GOLDEN_RATIO;
  }

  static long longHead(byte[] bytes, int start, int length) {
    int last = start + length - Long.BYTES;
    long hash = Bytes.eightAt(bytes, last);
    for (int at = start; at < last; at += Long.BYTES) {
      hash = Long.rotateLeft(hash * GOLDEN_RATIO, 29) ^ Bytes.eightAt(bytes, at);
    }
    return hash;
  }

  private static long[] masks(int bytesBefore) {
    return IntStream.rangeClosed(0, LONGEST)
        .map(length -> Math.max(0, length - bytesBefore))
        .mapToLong(count -> count >= Long.BYTES ? -1 : (1L << (Byte.SIZE * count)) - 1)
        .toArray();
  }
}
