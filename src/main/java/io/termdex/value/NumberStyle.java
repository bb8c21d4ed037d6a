package io.termdex.value;

import static io.termdex.value.Conventions.DecimalMark.COMMA;
import static io.termdex.value.Conventions.DecimalMark.POINT;

import io.termdex.value.Conventions.DecimalMark;
import org.jspecify.annotations.Nullable;

/**
 * How the values of one column write their numbers, as far as that is known.
 *
 * @param decimal null if each number must show its own mark
 * @param doubtsPoints whether, with no mark known, 1.250 is as undecided as 1,250
 * @param unit the one currency or unit that counts, or empty for none
 * @param isNumeric whether most values of the column are numbers
 */
record NumberStyle(
    @Nullable DecimalMark decimal, boolean doubtsPoints, String unit, boolean isNumeric) {
  static final int LONGEST = 64;

  static NumberStyle of(@Nullable DecimalMark decimal) {
    return new NumberStyle(decimal, false, "", false);
  }

  /** Reads a number as programs write it, unless it may mean something else in this style. */
  boolean readQuickly(byte[] bytes, int from, int to, Reading into) {
    return to - from <= LONGEST
        && ProgramNumbers.read(bytes, from, to, into)
        && !needsUnit(into)
        && !((decimal == COMMA || (doubtsPoints && into.minor() == 3))
            && Ascii.contains(bytes, from, to, '.'));
  }

  /** Returns false if it is no number in this style. An undecided one counts as read. */
  boolean read(byte[] bytes, int from, int to, Reading into) {
    boolean mayBeNumber =
        to - from <= LONGEST
            && (!unit.isEmpty()
                || (mayStartBareNumber(bytes[from]) && !Ascii.isLetter(bytes[to - 1])));
    WrittenNumber number = mayBeNumber ? WrittenNumber.of(bytes, from, to) : null;
    if (number == null
        || !(number.unit().isEmpty() || number.unit().equals(unit))
        || (number.mayBeLabel() && !isNumeric)) {
      return false;
    }
    DecimalMark mark = decimal != null ? decimal : number.fits(POINT) ? POINT : COMMA;
    if (!number.fits(mark)) {
      return false;
    }
    if (decimal == null && isUndecided(number, mark)) {
      into.set(Form.UNDECIDED_NUMBER);
      return true;
    }
    return number.read(mark, into) && !needsUnit(into);
  }

  /** A byte beyond ASCII may start a typeset minus sign. */
  private static boolean mayStartBareNumber(byte first) {
    return Ascii.isDigit(first)
        || first < 0
        || first == '-'
        || first == '+'
        || first == '('
        || first == '.';
  }

  private boolean isUndecided(WrittenNumber number, DecimalMark fitting) {
    return fitting == COMMA
        ? number.mayBeVersion()
        : (number.hasComma() || (number.hasPoint() && doubtsPoints)) && number.fits(COMMA);
  }

  /** A bare 900 among sizes in KB, or 0.5 among percentages, is seldom in their unit. */
  private boolean needsUnit(Reading number) {
    return !unit.isEmpty()
        && number.unit().isEmpty()
        && (number.major() != 0 || number.form() == Form.WIDE_NUMBER)
        && !Units.isCurrency(unit);
  }
}
