package io.termdex.query.fields;

import io.termdex.query.fields.ValueRange.End;
import io.termdex.segment.fields.FieldValue;
import io.termdex.segment.fields.FieldValue.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/**
 * Reads numbers as times since 1970. A number's size tells its unit: as seconds, milliseconds,
 * microseconds or nanoseconds it must give a time from July 1979 to 2286. Those years leave out
 * most dates that are written as one number, such as 20261202 and 202612021200.
 */
public final class EpochTimes {
  private static final BigDecimal FIRST_SECOND = new BigDecimal("3e8");
  private static final BigDecimal LAST_SECOND = new BigDecimal("1e10");

  /** For each unit, the power of ten that turns seconds into it. */
  private static final List<Integer> UNITS = List.of(0, 3, 6, 9);

  private EpochTimes() {}

  public static boolean isTime(double number) {
    return UNITS.stream()
        .anyMatch(
            unit ->
                number >= FIRST_SECOND.scaleByPowerOfTen(unit).doubleValue()
                    && number < LAST_SECOND.scaleByPowerOfTen(unit).doubleValue());
  }

  /**
   * The numbers that lie in a range of times. The range is turned into each unit, so no value has
   * to be, and blocks can still be ruled out by their summaries.
   */
  public static ValueCondition within(ValueRange times) {
    List<ValueCondition> ranges = new ArrayList<>();
    for (int unit : UNITS) {
      End low = times.low();
      End high = times.high();
      ranges.add(
          new ValueRange(
              Kind.NUMBER,
              low == null || seconds(low).compareTo(FIRST_SECOND) < 0
                  ? end(FIRST_SECOND, unit, true)
                  : end(seconds(low), unit, low.isIncluded()),
              high == null || seconds(high).compareTo(LAST_SECOND) >= 0
                  ? end(LAST_SECOND, unit, false)
                  : end(seconds(high), unit, high.isIncluded())));
    }
    return ValueCondition.anyOf(ranges);
  }

  private static BigDecimal seconds(End time) {
    return BigDecimal.valueOf((long) time.value().key(), 3)
        .add(BigDecimal.valueOf(time.value().nanos(), 9));
  }

  private static End end(BigDecimal seconds, int unit, boolean isIncluded) {
    String number = seconds.scaleByPowerOfTen(unit).toPlainString();
    return new End(FieldValue.of(new BytesRef(number)), isIncluded);
  }
}
