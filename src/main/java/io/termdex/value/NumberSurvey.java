package io.termdex.value;

import static io.termdex.value.Conventions.DecimalMark.COMMA;
import static io.termdex.value.Conventions.DecimalMark.POINT;

import io.termdex.value.Conventions.DecimalMark;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.util.BytesRef;

/** Works out the {@link NumberStyle} of a column from its first values. */
final class NumberSurvey {
  private final Reading reading = new Reading();
  private final Set<DecimalMark> shownMarks = EnumSet.noneOf(DecimalMark.class);
  private final Map<String, Integer> unitCounts = new HashMap<>();
  private int numbers;
  private int bareZeros;
  private int codes;

  /** Whether some number reads under both marks and has a unit, as {@code 1.250 €} does. */
  private boolean hasAmbiguousAmount;

  /** Whether some number reads under both marks and ends in 0, as {@code 1.250} does. */
  private boolean hasAmbiguousZero;

  private boolean hasSmallInteger;
  private boolean hasLargeInteger;

  private NumberSurvey() {}

  /** A decimal mark in the stated style overrules what the values show. */
  static NumberStyle styleOf(List<BytesRef> values, NumberStyle stated) {
    var survey = new NumberSurvey();
    for (BytesRef value : values) {
      survey.add(value.bytes, value.offset, value.offset + value.length);
    }
    return survey.style(stated);
  }

  private void add(byte[] bytes, int from, int to) {
    if (!Ascii.hasDigit(bytes, from, to)) {
      return;
    }
    boolean mayBeNumber =
        to - from <= NumberStyle.LONGEST && !Addresses.read(bytes, from, to, reading);
    WrittenNumber number = mayBeNumber ? WrittenNumber.of(bytes, from, to) : null;
    boolean fitsPoint = number != null && number.fits(POINT);
    boolean fitsComma = number != null && number.fits(COMMA);
    if (number == null || !(fitsPoint || fitsComma)) {
      codes++;
    } else if (!number.mayBeLabel()) {
      numbers++;
      unitCounts.merge(number.unit(), 1, Integer::sum);
      if (fitsPoint != fitsComma) {
        shownMarks.add(fitsPoint ? POINT : COMMA);
      }
      if (number.read(fitsPoint ? POINT : COMMA, reading)) {
        addDigits(number, fitsPoint && fitsComma);
      }
    }
  }

  private void addDigits(WrittenNumber number, boolean fitsBoth) {
    bareZeros += reading.major() == 0 && number.unit().isEmpty() ? 1 : 0;
    if (fitsBoth && number.hasPoint()) {
      hasAmbiguousAmount |= !number.unit().isEmpty();
      hasAmbiguousZero |= reading.major() % 10 == 0;
    } else if (fitsBoth && !number.hasComma()) {
      hasSmallInteger |= reading.major() != 0;
      hasLargeInteger |= Math.abs(reading.major()) >= 1000;
    }
  }

  private NumberStyle style(NumberStyle stated) {
    if (numbers == 0 || numbers < codes) {
      return stated;
    }
    String unit = "";
    for (Map.Entry<String, Integer> counted : unitCounts.entrySet()) {
      if (!counted.getKey().isEmpty() && 2 * counted.getValue() > numbers + codes - bareZeros) {
        unit = counted.getKey();
      }
    }
    if (stated.decimal() != null) {
      return new NumberStyle(stated.decimal(), false, unit, true);
    }
    if (shownMarks.size() == 1) {
      return new NumberStyle(shownMarks.iterator().next(), false, unit, true);
    }
    // A program that pads 1.25 to 1.250 would pad 980 too, so there the point groups thousands.
    boolean looksGrouped = hasAmbiguousZero && hasSmallInteger && !hasLargeInteger;
    boolean doubtsPoints =
        stated.doubtsPoints() || !shownMarks.isEmpty() || hasAmbiguousAmount || looksGrouped;
    return new NumberStyle(null, doubtsPoints, unit, true);
  }
}
