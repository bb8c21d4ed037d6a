package io.termdex.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.value.Conventions.DecimalMark;
import org.jspecify.annotations.Nullable;

/**
 * A number as people and spreadsheets write it, such as {@code ($1,250.00)} or {@code 1 250,00 €},
 * taken apart. Which of its marks is the decimal one is for a {@link NumberStyle} to say.
 */
final class WrittenNumber {
  /** The most bytes that may stand before the digits, and after them. */
  private static final int LONGEST_AFFIX = 16;

  private static final String SPACES = " \u00a0\u2009\u202f";
  private static final String GROUP_MARKS = ".,'\u2019" + SPACES;
  private static final String MINUS_SIGNS = "-\u2212\u2013";

  private final byte[] bytes;

  /** The digits and their marks lie from start to end, and any exponent follows. */
  private final int start;

  private int end;
  private int exponent;
  private boolean hasExponent;
  private boolean hasPoint;
  private boolean hasComma;
  private int signs;
  private boolean isNegative;
  private boolean isOpened;
  private boolean hasLedgerSign;
  private String unit = "";

  private WrittenNumber(byte[] bytes, int start) {
    this.bytes = bytes;
    this.start = start;
  }

  /**
   * Returns null unless the text around the digits is only a sign, brackets and a unit. {@link
   * #fits} checks the digits.
   */
  static @Nullable WrittenNumber of(byte[] bytes, int from, int to) {
    int digit = from;
    while (digit < to && digit - from <= LONGEST_AFFIX && !Ascii.isDigit(bytes[digit])) {
      digit++;
    }
    if (digit == to || digit - from > LONGEST_AFFIX) {
      return null;
    }
    var number =
        new WrittenNumber(bytes, digit > from && bytes[digit - 1] == '.' ? digit - 1 : digit);
    int suffix = number.takeDigits(to);
    boolean isNumber =
        to - suffix <= LONGEST_AFFIX
            && number.takeAffix(from, number.start, true)
            && number.takeAffix(suffix, to, false)
            && number.signs <= 1
            && !number.isOpened;
    return isNumber ? number : null;
  }

  /** Empty if it has none. */
  String unit() {
    return unit;
  }

  boolean hasPoint() {
    return hasPoint;
  }

  boolean hasComma() {
    return hasComma;
  }

  /** Whether it is as bare as {@code (5)} or {@code 5-}, which may as well number a list's item. */
  boolean mayBeLabel() {
    return hasLedgerSign && !hasPoint && !hasComma && unit.isEmpty();
  }

  /** Whether it is as bare as {@code 1.250.100}, which may as well be a version. */
  boolean mayBeVersion() {
    return hasPoint && !hasComma && unit.isEmpty() && !fits(DecimalMark.POINT);
  }

  /** Whether its other marks group its digits rightly, if this is the decimal mark. */
  boolean fits(DecimalMark decimal) {
    int run = Ascii.endOfDigits(bytes, start, end) - start;
    int at = start + run;
    if (at < end && bytes[at] != symbol(decimal)) {
      if (run < 1 || run > 3 || bytes[start] == '0' || hasExponent) {
        return false;
      }
      char groupMark = characterAt(at, end);
      // India groups by two before the last three digits: 12,50,000.
      boolean mayHavePairs = groupMark == ',' && run < 3;
      while (at < end && characterAt(at, end) == groupMark) {
        int group = at + width(groupMark);
        at = Ascii.endOfDigits(bytes, group, end);
        run = at - group;
        if (run != 3 && !(run == 2 && mayHavePairs)) {
          return false;
        }
        mayHavePairs &= run == 2;
      }
      if (run != 3) {
        return false;
      }
    }
    return at == end
        || (bytes[at] == symbol(decimal) && Ascii.endOfDigits(bytes, at + 1, end) == end);
  }

  /** Reads it with a mark that {@link #fits}. Returns false if it has too many digits. */
  boolean read(DecimalMark decimal, Reading into) {
    long digits = 0;
    int scale = 0;
    for (int at = start; at < end; at++) {
      if (Ascii.isDigit(bytes[at])) {
        digits = ProgramNumbers.append(digits, bytes[at]);
      } else if (bytes[at] == symbol(decimal)) {
        scale = end - at - 1;
      }
    }
    if (digits >= 0) {
      into.set(Form.SPELLED_NUMBER, isNegative ? -digits : digits, scale - exponent, unit);
    }
    return digits >= 0;
  }

  /** Takes digits, the marks between them and an exponent, and returns where all that ends. */
  private int takeDigits(int to) {
    for (end = Ascii.endOfDigits(bytes, start, to); end < to; ) {
      char mark = characterAt(end, to);
      int next = end + width(mark);
      if (GROUP_MARKS.indexOf(mark) < 0 || next >= to || !Ascii.isDigit(bytes[next])) {
        break;
      }
      hasPoint |= mark == '.';
      hasComma |= mark == ',';
      end = Ascii.endOfDigits(bytes, next, to);
    }
    int suffix = ProgramNumbers.endOfExponent(bytes, end, to);
    hasExponent = suffix > end;
    exponent = ProgramNumbers.exponent(bytes, end, suffix);
    return suffix;
  }

  /** Takes the signs, brackets and unit on one side of the digits, in whatever order they stand. */
  private boolean takeAffix(int from, int to, boolean leads) {
    for (int at = from; at < to; ) {
      char next = characterAt(at, to);
      int after = at + width(next);
      if (MINUS_SIGNS.indexOf(next) >= 0 || (leads && next == '(')) {
        signs++;
        isNegative = true;
        isOpened = next == '(';
        hasLedgerSign = isOpened || !leads;
      } else if (leads && next == '+') {
        signs++;
      } else if (!leads && next == ')' && isOpened) {
        isOpened = false;
      } else if (SPACES.indexOf(next) < 0) {
        after = endOfUnit(after, to);
        if (!unit.isEmpty() || !takeUnit(at, after, leads)) {
          return false;
        }
      }
      at = after;
    }
    return true;
  }

  private int endOfUnit(int from, int to) {
    int at = from;
    while (at < to) {
      char next = characterAt(at, to);
      if (SPACES.indexOf(next) >= 0
          || MINUS_SIGNS.indexOf(next) >= 0
          || next == '('
          || next == ')') {
        return at;
      }
      at += width(next);
    }
    return to;
  }

  private boolean takeUnit(int from, int to, boolean leads) {
    unit = new String(bytes, from, to - from, UTF_8);
    return leads
        ? Units.mayLead(unit, hasPoint || hasComma || SPACES.indexOf(characterAt(to, end)) >= 0)
        : Units.mayFollow(unit, SPACES.indexOf(characterAt(end, to)) >= 0);
  }

  /** Decodes UTF-8 of up to three bytes. A byte of anything else comes back as {@code ?}. */
  private char characterAt(int at, int to) {
    int first = bytes[at];
    if ((first & 0xe0) == 0xc0 && at + 1 < to) {
      return (char) (((first & 0x1f) << 6) | (bytes[at + 1] & 0x3f));
    }
    if ((first & 0xf0) == 0xe0 && at + 2 < to) {
      return (char)
          (((first & 0x0f) << 12) | ((bytes[at + 1] & 0x3f) << 6) | (bytes[at + 2] & 0x3f));
    }
    return first < 0 ? '?' : (char) first;
  }

  private static int width(char character) {
    return character < 0x80 ? 1 : character < 0x800 ? 2 : 3;
  }

  private static char symbol(DecimalMark decimal) {
    return decimal == DecimalMark.POINT ? '.' : ',';
  }
}
