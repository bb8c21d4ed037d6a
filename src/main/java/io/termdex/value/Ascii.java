package io.termdex.value;

import org.apache.lucene.util.BitUtil;

/** Looks at the ASCII characters in UTF-8. */
final class Ascii {
  private static final long ONES = 0x0101010101010101L;

  private Ascii() {}

  static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  static boolean isLetter(int character) {
    return lowerCase(character) >= 'a' && lowerCase(character) <= 'z';
  }

  /** Lowers an ASCII letter. Other characters may change too, but never into a letter. */
  static int lowerCase(int letter) {
    return letter | 0x20;
  }

  static int endOfDigits(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && isDigit(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The number of two digits at this place, or -1. */
  static int twoDigits(byte[] bytes, int at) {
    return isDigit(bytes[at]) && isDigit(bytes[at + 1])
        ? 10 * (bytes[at] - '0') + bytes[at + 1] - '0'
        : -1;
  }

  static boolean contains(byte[] bytes, int from, int to, char character) {
    for (int at = from; at < to; at++) {
      if (bytes[at] == character) {
        return true;
      }
    }
    return false;
  }

  /** Takes eight bytes at a step, since every message of a log comes through here. */
  static boolean hasDigit(byte[] bytes, int from, int to) {
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      // Digits become 0 to 9. Adding 0x76 then sets the top bit of every other byte.
      long values = (long) BitUtil.VH_LE_LONG.get(bytes, at) ^ ('0' * ONES);
      if ((~(((values & (0x7f * ONES)) + 0x76 * ONES) | values) & (ONES << 7)) != 0) {
        return true;
      }
    }
    while (at < to && !isDigit(bytes[at])) {
      at++;
    }
    return at < to;
  }
}
