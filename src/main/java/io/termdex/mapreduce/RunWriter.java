package io.termdex.mapreduce;

import java.util.Arrays;
import org.apache.hadoop.io.BytesWritable;
import org.apache.lucene.util.BitUtil;

/**
 * Encodes a <b>run</b>: some of one term's postings, in order.
 *
 * <p>A run is a series of numbers, each a step from the one before. An odd number moves to a later
 * document; an even one to a later position in it. A number takes n bytes, little-endian, whose
 * lowest n bits are a one and n - 1 zeros. Unlike the usual variable-length integer, that is
 * written and read without a branch.
 */
class RunWriter {
  /** Room for one posting: a number of up to five bytes, then one stored as a whole long. */
  private static final int SLACK = 5 + Long.BYTES;

  private byte[] bytes = new byte[24];
  private int length;
  private int lastDocument = -1;
  private int lastPosition;

  /** Adds an occurrence, and returns by how many bytes that made the buffer grow. */
  final int add(int document, int position) {
    int growth = 0;
    if (length + SLACK > bytes.length) {
      growth = bytes.length;
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
    if (document != lastDocument) {
      write(2L * (document - lastDocument) + 1);
      lastDocument = document;
      lastPosition = 0;
    }
    write(2L * (position - lastPosition));
    lastPosition = position;
    return growth;
  }

  final int length() {
    return length;
  }

  /** Hands over the run, and starts a new one. */
  final void moveTo(BytesWritable value) {
    value.set(bytes, 0, length);
    length = 0;
    lastDocument = -1;
  }

  private void write(long number) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(number | 1);
    int size = (bits + 6) / 7;
    BitUtil.VH_LE_LONG.set(bytes, length, (2 * number + 1) << (size - 1));
    length += size;
  }
}
