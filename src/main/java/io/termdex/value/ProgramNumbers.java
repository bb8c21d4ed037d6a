package io.termdex.value;

/**
 * Reads numbers as programs write them, straight from their bytes: a sign, digits with a decimal
 * point, and an exponent. It agrees with {@link java.math.BigDecimal}.
 */
final class ProgramNumbers {
  private static final int MAX_EXPONENT_DIGITS = 9;

  private ProgramNumbers() {}

  static boolean read(byte[] bytes, int from, int to, Reading into) {
    boolean isNegative = bytes[from] == '-';
    int start = isNegative || bytes[from] == '+' ? from + 1 : from;
    long digits = 0;
    int point = -1;
    int end = start;
    for (; end < to; end++) {
      if (Ascii.isDigit(bytes[end])) {
        digits = append(digits, bytes[end]);
      } else if (bytes[end] == '.' && point < 0) {
        point = end;
      } else {
        break;
      }
    }
    if (end - start == (point < 0 ? 0 : 1) || (end < to && endOfExponent(bytes, end, to) < to)) {
      return false;
    }
    if (digits < 0) {
      into.set(Form.WIDE_NUMBER);
      return true;
    }
    int wholeDigits = (point < 0 ? end : point) - start;
    boolean isPlain =
        end == to
            && (wholeDigits == 1 || (wholeDigits > 1 && bytes[start] != '0'))
            && point != end - 1
            && (start == from || (isNegative && digits != 0));
    into.set(
        isPlain ? Form.PLAIN_NUMBER : Form.SPELLED_NUMBER,
        isNegative ? -digits : digits,
        (point < 0 ? 0 : end - point - 1) - exponent(bytes, end, to));
    return true;
  }

  /**
   * Adds a digit to a number's end. Once the number overflows a long, the result stays negative.
   */
  static long append(long digits, byte digit) {
    return digits < 0 || digits > Long.MAX_VALUE / 10 ? -1 : 10 * digits + digit - '0';
  }

  /** Where an exponent such as {@code e-120} ends, or {@code from} if none starts there. */
  static int endOfExponent(byte[] bytes, int from, int to) {
    if (to - from < 2 || Ascii.lowerCase(bytes[from]) != 'e') {
      return from;
    }
    int start = bytes[from + 1] == '-' || bytes[from + 1] == '+' ? from + 2 : from + 1;
    int end = Ascii.endOfDigits(bytes, start, to);
    return end > start && end - start <= MAX_EXPONENT_DIGITS ? end : from;
  }

  /** The value of what {@link #endOfExponent} found, and 0 if that is nothing. */
  static int exponent(byte[] bytes, int from, int to) {
    int exponent = 0;
    for (int at = from; at < to; at++) {
      exponent = Ascii.isDigit(bytes[at]) ? 10 * exponent + bytes[at] - '0' : 0;
    }
    return from < to && bytes[from + 1] == '-' ? -exponent : exponent;
  }
}
