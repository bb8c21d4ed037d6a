package io.termdex.analysis;

import org.apache.lucene.util.BitUtil;

/**
 * Finds the words between a chunk's ASCII separators, and lowers its ASCII letters.
 *
 * <p>It treats a long as eight bytes side by side, because a loop over single bytes mispredicts a
 * branch at each end of each token.
 */
final class AsciiWords {
  /** A block of text has one byte for each bit of a long. */
  private static final int BLOCK = Long.SIZE;

  /** Multiplying by this gathers the high bits of the eight bytes in the top byte. */
  private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

  private final byte[] lowered;

  /** A zero, and then the start and the end of each word. */
  private final int[] edges = new int[TokenScanner.CHUNK_BYTES + 2];

  /**
   * @param lowered where each chunk is copied to, with room for a block more
   */
  AsciiWords(byte[] lowered) {
    this.lowered = lowered;
  }

  /** Finds the words of a chunk and returns their number. */
  int find(byte[] text, int from, int to) {
    int length = to - from;
    System.arraycopy(text, from, lowered, 0, length);
    int edgeCount = 1;
    long inWord = 0;
    for (int block = 0; block <= length; block += BLOCK) {
      long wordBits = lowerBlock(block);
      if (length - block < BLOCK) {
        wordBits &= (1L << (length - block)) - 1;
      }
      edgeCount = addEdges(edgeCount, block, wordBits ^ ((wordBits << 1) | inWord));
      inWord = wordBits >>> (BLOCK - 1);
    }
    return edgeCount / 2;
  }

  /** Lowers a block's letters, and returns a bit for each of its bytes that is part of a word. */
  private long lowerBlock(int block) {
    long wordBits = 0;
    for (int offset = 0; offset < BLOCK; offset += Long.BYTES) {
      long bytes = Bytes.eightAt(lowered, block + offset);
      long letters = Bytes.between(bytes | (0x20 * Bytes.EACH_BYTE), 'a', 'z');
      BitUtil.VH_LE_LONG.set(lowered, block + offset, bytes | (letters >>> 2));
      long wordBytes = letters | Bytes.between(bytes, '0', '9') | (bytes & Bytes.HIGH_BITS);
      wordBits |= ((wordBytes * GATHER_HIGH_BITS) >>> 56) << offset;
    }
    return wordBits;
  }

  /** Adds an edge for each bit that is set, and returns the new number of edges. */
  private int addEdges(int edgeCount, int block, long bits) {
    for (; bits != 0; bits &= bits - 1) {
      edges[edgeCount++] = block + Long.numberOfTrailingZeros(bits);
    }
    return edgeCount;
  }

  int start(int word) {
    return edges[2 * word + 1];
  }

  int end(int word) {
    return edges[2 * word + 2];
  }

  /** The end of the word before this one, or the start of the chunk. */
  int endBefore(int word) {
    return edges[2 * word];
  }
}
