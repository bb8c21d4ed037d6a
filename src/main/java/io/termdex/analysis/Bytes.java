package io.termdex.analysis;

import org.apache.lucene.util.BitUtil;

/** Looks at eight bytes at a time, as one long, since all text passes through here. */
public final class Bytes {
  static final long EACH_BYTE = 0x0101010101010101L;
  static final long HIGH_BITS = EACH_BYTE << 7;

  private Bytes() {}

  public static long eightAt(byte[] text, int at) {
    return (long) BitUtil.VH_LE_LONG.get(text, at);
  }

  /** A mask that keeps the first bytes of a long: at least one, and all if eight or more. */
  static long firstBytes(int count) {
    return -1L >>> (Long.SIZE - Byte.SIZE * Math.min(count, Long.BYTES));
  }

  /** Sets the high bit of each byte that equals the wanted one. */
  static long equalTo(long eightBytes, int wanted) {
    long difference = eightBytes ^ ((wanted & 0xff) * EACH_BYTE);
    return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference | ~HIGH_BITS);
  }

  /** Sets the high bit of each ASCII byte from {@code low} to {@code high}. */
  static long between(long eightBytes, char low, char high) {
    long sevenBits = eightBytes & ~HIGH_BITS;
    long atLeastLow = sevenBits + (0x80 - low) * EACH_BYTE;
    long aboveHigh = sevenBits + (0x7F - high) * EACH_BYTE;
    return atLeastLow & ~aboveHigh & ~eightBytes & HIGH_BITS;
  }

  /** Is 0 if all bytes are ASCII and none is the unwanted character. */
  static long otherThanAscii(long eightBytes, int unwanted) {
    return (eightBytes | ((eightBytes ^ (unwanted * EACH_BYTE)) - EACH_BYTE)) & HIGH_BITS;
  }

  /** Whether all bytes are ASCII and none is the unwanted character. */
  static boolean isAsciiWithout(byte[] text, int from, int to, byte unwanted) {
    if (to - from < Long.BYTES) {
      return indexOfNonAscii(text, from, to) == to && indexOf(text, from, to, unwanted) == to;
    }
    int last = to - Long.BYTES;
    long others = otherThanAscii(eightAt(text, last), unwanted);
    for (int at = from; at < last; at += Long.BYTES) {
      others |= otherThanAscii(eightAt(text, at), unwanted);
    }
    return others == 0;
  }

  /** The offset of the first such byte, or {@code to} if there is none. */
  public static int indexOf(byte[] text, int from, int to, byte wanted) {
    int at = from;
    while (at + Long.BYTES <= to && equalTo(eightAt(text, at), wanted) == 0) {
      at += Long.BYTES;
    }
    while (at < to && text[at] != wanted) {
      at++;
    }
    return at;
  }

  /**
   * The offset of the first byte that a JSON string must escape, or {@code to} if there is none.
   */
  public static int indexOfJsonEscape(byte[] text, int from, int to) {
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      long bytes = eightAt(text, at);
      long found = between(bytes, '\0', '\37') | equalTo(bytes, '"') | equalTo(bytes, '\\');
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
    while (at < to && (text[at] & 0xff) >= ' ' && text[at] != '"' && text[at] != '\\') {
      at++;
    }
    return at;
  }

  /** The offset of the first byte beyond ASCII, or {@code to} if there is none. */
  static int indexOfNonAscii(byte[] text, int from, int to) {
    int at = from;
    while (at + Long.BYTES <= to && (eightAt(text, at) & HIGH_BITS) == 0) {
      at += Long.BYTES;
    }
    while (at < to && text[at] >= 0) {
      at++;
    }
    return at;
  }

  /**
   * The offset of the first byte that is beyond ASCII or less than {@code least}, or {@code to} if
   * there is none.
   */
  public static int skipAsciiFrom(char least, byte[] text, int from, int to) {
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      long bytes = eightAt(text, at);
      long others = (bytes | (bytes - least * EACH_BYTE)) & HIGH_BITS;
      if (others != 0) {
        return at + (Long.numberOfTrailingZeros(others) >>> 3);
      }
    }
    while (at < to && text[at] >= least) {
      at++;
    }
    return at;
  }
}
