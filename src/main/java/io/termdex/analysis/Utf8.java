package io.termdex.analysis;

/** Reads and writes single characters of valid UTF-8. The JDK does so only by way of a string. */
final class Utf8 {
  private Utf8() {}

  /** How many bytes the character has that starts with this one. */
  static int length(byte first) {
    return first >= 0 ? 1 : Integer.numberOfLeadingZeros(~first << 24);
  }

  static int read(byte[] text, int at) {
    int first = text[at];
    if (first >= 0) {
      return first;
    }
    int second = text[at + 1] & 0x3F;
    if (first < (byte) 0xE0) {
      return (first & 0x1F) << 6 | second;
    }
    int three = (first & 0x0F) << 12 | second << 6 | (text[at + 2] & 0x3F);
    return first < (byte) 0xF0 ? three : three << 6 | (text[at + 3] & 0x3F);
  }

  /** Returns the offset after the character. */
  static int write(int codePoint, byte[] text, int at) {
    if (codePoint < 0x80) {
      text[at] = (byte) codePoint;
      return at + 1;
    }
    int length = codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    int rest = codePoint;
    for (int index = length - 1; index > 0; index--, rest >>>= 6) {
      text[at + index] = (byte) (0x80 | (rest & 0x3F));
    }
    text[at] = (byte) (0xFF00 >>> length | rest);
    return at + length;
  }
}
