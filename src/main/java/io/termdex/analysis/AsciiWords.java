package io.termdex.analysis;

import org.apache.lucene.util.BitUtil;

/**
 * Finds the words between a chunk's ASCII separators, and lowers its ASCII letters.
 *
 * <p>It treats a long as eight bytes side by side, because a loop over single bytes mispredicts a
 * branch at each end of each token.
 */
final class AsciiWords {

  /** Multiplying by this gathers the high bits of the eight bytes in the top byte. */
  private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

  private final byte[] lowered;
  private final int[] edges = new int[TokenScanner.CHUNK_BYTES + 1];
  private boolean allAscii;

  AsciiWords(byte[] lowered) {
    this.lowered = lowered;
  }

  /** Finds the words of a chunk and returns their number. */
  int find(byte[] text, int from, int to) {
    int length = to - from;
    System.arraycopy(text, from, lowered, 0, length);
    BitUtil.VH_LE_LONG.set(lowered, length, 0L); // Ends the last word.
    int edgeCount = 0;
    long everyByte = 0;
    long inWord = 0;
    for (int block = 0; block <= length; block += Long.SIZE) {
      long wordBits = 0;
      for (int at = block; at <= length && at < block + Long.SIZE; at += Long.BYTES) {
        long bytes = (long) BitUtil.VH_LE_LONG.get(lowered, at);
        long letters = Bytes.between(bytes | (0x20 * Bytes.EACH_BYTE), 'a', 'z');
        BitUtil.VH_LE_LONG.set(lowered, at, bytes | (letters >>> 2));
        long wordBytes = letters | Bytes.between(bytes, '0', '9') | (bytes & Bytes.HIGH_BITS);
        wordBits |= ((wordBytes * GATHER_HIGH_BITS) >>> 56) << (at - block);
        everyByte |= bytes;
      }
      for (long flips = wordBits ^ ((wordBits << 1) | inWord); flips != 0; flips &= flips - 1) {
        edges[edgeCount++] = block + Long.numberOfTrailingZeros(flips);
      }
      inWord = wordBits >>> 63;
    }
    allAscii = (everyByte & Bytes.HIGH_BITS) == 0;
    return edgeCount / 2;
  }

  /** The chunk from its start, with ASCII letters in lower case. */
  byte[] lowered() {
    return lowered;
  }

  int start(int word) {
    return edges[2 * word];
  }

  int end(int word) {
    return edges[2 * word + 1];
  }

  /** The end of the word before this one, or the start of the chunk. */
  int endBefore(int word) {
    return word == 0 ? 0 : end(word - 1);
  }

  boolean isAscii(int start, int end) {
    if (allAscii) {
      return true;
    }
    int everyByte = 0;
    for (int at = start; at < end; at++) {
      everyByte |= lowered[at];
    }
    return everyByte >= 0;
  }
}
