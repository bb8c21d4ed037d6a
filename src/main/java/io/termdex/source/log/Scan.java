package io.termdex.source.log;

import io.termdex.analysis.Bytes;

/** The small steps by which the parsers move along a line. None passes {@code to}. */
final class Scan {
  private Scan() {}

  static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  static boolean isLetter(int character) {
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
  }

  static boolean is(char wanted, byte[] line, int at, int to) {
    return at < to && line[at] == wanted;
  }

  static boolean startsWith(String ascii, byte[] line, int from, int to) {
    boolean isSame = to - from >= ascii.length();
    for (int at = 0; isSame && at < ascii.length(); at++) {
      isSame = line[from + at] == ascii.charAt(at);
    }
    return isSame;
  }

  /** Rules out most lines that are no JSON object, which a parser takes far longer to refuse. */
  static boolean isInBraces(byte[] line, int from, int to) {
    int end = to;
    while (end > from && line[end - 1] == ' ') {
      end--;
    }
    return end > from && line[from] == '{' && line[end - 1] == '}';
  }

  /** The place of the next such character, or {@code to}. */
  static int find(char wanted, byte[] line, int from, int to) {
    return Bytes.indexOf(line, Math.min(from, to), to, (byte) wanted);
  }

  static int afterSpaces(byte[] line, int from, int to) {
    int at = from;
    while (at < to && line[at] == ' ') {
      at++;
    }
    return at;
  }

  static int afterDigits(byte[] line, int from, int to) {
    int at = from;
    while (at < to && isDigit(line[at])) {
      at++;
    }
    return at;
  }

  static int afterLetters(byte[] line, int from, int to) {
    int at = from;
    while (at < to && isLetter(line[at])) {
      at++;
    }
    return at;
  }

  /** The place of the next quotation mark that no backslash escapes, or {@code to}. */
  static int closingQuote(byte[] line, int from, int to) {
    for (int at = find('"', line, from, to); at < to; at = find('"', line, at + 1, to)) {
      int first = at;
      while (first > from && line[first - 1] == '\\') {
        first--;
      }
      if ((at - first) % 2 == 0) {
        return at;
      }
    }
    return to;
  }
}
