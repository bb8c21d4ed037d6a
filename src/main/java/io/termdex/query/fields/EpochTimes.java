package io.termdex.query.fields;

import io.termdex.query.fields.ValueRange.End;
import io.termdex.segment.fields.FieldValue;
import io.termdex.segment.fields.Value;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import io.termdex.value.Reading;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads numbers as times since 1970. A number's size tells its unit: as seconds, milliseconds,
 * microseconds or nanoseconds it must give a time from July 1979 to 2286. Those years leave out
 * most dates that are written as one number, such as 20261202 and 202612021200.
 */
final class EpochTimes {
  private static final long FIRST_SECOND = 300_000_000L;
  private static final long END_SECOND = 10_000_000_000L;
  private static final int NANO_DIGITS = 9;

  /** For each unit, the power of ten that turns seconds into it. */
  private static final int[] UNITS = {0, 3, 6, 9};

  private EpochTimes() {}

  /** Reads a number as a moment, or returns false if it has no size that a time could have. */
  static boolean read(Value number, Reading into) throws IOException {
    if (number.form() == Form.WIDE_NUMBER || number.minor() != 0) {
      return read(number.number(), into);
    }
    long whole = number.major();
    // Dividing by a constant is far quicker than dividing by a variable.
    if (whole < END_SECOND) {
      into.set(Form.MOMENT, whole, 0);
    } else if (whole < END_SECOND * 1_000) {
      into.set(Form.MOMENT, whole / 1_000, (int) (whole % 1_000) * 1_000_000);
    } else if (whole < END_SECOND * 1_000_000) {
      into.set(Form.MOMENT, whole / 1_000_000, (int) (whole % 1_000_000) * 1_000);
    } else {
      into.set(Form.MOMENT, whole / 1_000_000_000, (int) (whole % 1_000_000_000));
    }
    return into.major() >= FIRST_SECOND;
  }

  /**
   * The numbers that lie in a range of times. The range is turned into each unit, so no value has
   * to be, and blocks can still be ruled out by their summaries.
   */
  static ValueCondition within(@Nullable End low, @Nullable End high) {
    List<ValueCondition> ranges = new ArrayList<>();
    for (int unit : UNITS) {
      ranges.add(
          new ValueRange(
              Kind.NUMBER,
              low == null || low.value().major() < FIRST_SECOND
                  ? end(BigDecimal.valueOf(FIRST_SECOND), unit, true)
                  : end(seconds(low, !low.isIncluded()), unit, true),
              high == null || high.value().major() >= END_SECOND
                  ? end(BigDecimal.valueOf(END_SECOND), unit, false)
                  : end(seconds(high, high.isIncluded()), unit, false)));
    }
    return ValueCondition.anyOf(ranges);
  }

  /** The numbers that have no size that a time could have. */
  static ValueCondition otherNumbers() {
    List<ValueCondition> gaps = new ArrayList<>();
    End from = null;
    for (int unit : UNITS) {
      gaps.add(
          new ValueRange(Kind.NUMBER, from, end(BigDecimal.valueOf(FIRST_SECOND), unit, false)));
      from = end(BigDecimal.valueOf(END_SECOND), unit, true);
    }
    gaps.add(new ValueRange(Kind.NUMBER, from, null));
    return ValueCondition.anyOf(gaps);
  }

  private static boolean read(BigDecimal number, Reading into) {
    for (int unit : UNITS) {
      BigDecimal seconds = number.scaleByPowerOfTen(-unit);
      if (seconds.compareTo(BigDecimal.valueOf(FIRST_SECOND)) >= 0
          && seconds.compareTo(BigDecimal.valueOf(END_SECOND)) < 0) {
        int nanos = seconds.remainder(BigDecimal.ONE).scaleByPowerOfTen(NANO_DIGITS).intValue();
        into.set(Form.MOMENT, seconds.longValue(), nanos);
        return true;
      }
    }
    return false;
  }

  /** A number may have digits past the nanosecond, so an end is that nanosecond's start or end. */
  private static BigDecimal seconds(End time, boolean endOfNanosecond) {
    long nanos = time.value().minor() + (endOfNanosecond ? 1L : 0L);
    return BigDecimal.valueOf(time.value().major()).add(BigDecimal.valueOf(nanos, NANO_DIGITS));
  }

  private static End end(BigDecimal seconds, int unit, boolean isIncluded) {
    return new End(FieldValue.of(seconds.scaleByPowerOfTen(unit)), isIncluded);
  }
}
