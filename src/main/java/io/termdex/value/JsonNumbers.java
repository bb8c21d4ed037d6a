package io.termdex.value;

/** Knows JSON's spelling of numbers, which has no plus sign, leading zero or bare decimal point. */
public final class JsonNumbers {
  public static final int NONE = -1;

  private JsonNumbers() {}

  /** Where the number that starts at {@code from} ends, or {@link #NONE} if there is none. */
  public static int end(byte[] text, int from, int to) {
    int at = from < to && text[from] == '-' ? from + 1 : from;
    at = at < to && text[at] == '0' ? at + 1 : afterDigits(text, at, to);
    if (at != NONE && at < to && text[at] == '.') {
      at = afterDigits(text, at + 1, to);
    }
    if (at != NONE && at < to && (text[at] == 'e' || text[at] == 'E')) {
      boolean hasSign = at + 1 < to && (text[at + 1] == '+' || text[at + 1] == '-');
      at = afterDigits(text, hasSign ? at + 2 : at + 1, to);
    }
    return at;
  }

  private static int afterDigits(byte[] text, int from, int to) {
    int at = Ascii.endOfDigits(text, from, to);
    return at == from ? NONE : at;
  }
}
