package io.termdex.query.fields;

import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.FieldValue;
import io.termdex.segment.fields.Tally;
import io.termdex.segment.fields.Value;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The numbers, the times or the texts between two ends. As text, every value can be compared. */
public final class ValueRange implements ValueCondition {
  /** Numbers with fewer decimal places than this are compared as longs. */
  private static final int QUICK_SCALES = 24;

  private static final int DIGITS_PAST_A_LONG = 20;
  private static final BigInteger LEAST_LONG = BigInteger.valueOf(Long.MIN_VALUE);
  private static final BigInteger GREATEST_LONG = BigInteger.valueOf(Long.MAX_VALUE);

  public record End(FieldValue value, boolean isIncluded) {}

  /** The majors that lie in the range with one minor. There are none if low is above high. */
  private record Majors(long low, long high) {
    boolean hold(long major) {
      return major >= low && major <= high;
    }
  }

  private final Kind kind;
  private final @Nullable End low;
  private final @Nullable End high;

  /** The ends as the nearest doubles, or in whole seconds, as a {@link Tally} has them. */
  private final double roundedLow;

  private final double roundedHigh;

  private final @Nullable Majors[] byScale = new Majors[QUICK_SCALES];

  /**
   * @param low null for no such end, and so is {@code high}
   */
  public ValueRange(Kind kind, @Nullable End low, @Nullable End high) {
    this.kind = kind;
    this.low = low;
    this.high = high;
    roundedLow = low == null ? Double.NEGATIVE_INFINITY : rounded(low.value);
    roundedHigh = high == null ? Double.POSITIVE_INFINITY : rounded(high.value);
  }

  /** The values that are equal to this one, in any spelling. */
  public static ValueRange at(FieldValue value) {
    return new ValueRange(value.kind(), new End(value, true), new End(value, true));
  }

  @Override
  public boolean test(Value value) throws IOException {
    if (kind == Kind.TEXT) {
      return holds(FieldValue.text(value.text()));
    }
    Form form = value.form();
    if (form.kind() != kind) {
      return false;
    }
    return form == Form.WIDE_NUMBER
        ? holds(FieldValue.keyOf(value))
        : holds(value.major(), value.minor());
  }

  @Override
  public Verdict on(BlockSummary block) throws IOException {
    if (kind == Kind.TEXT) {
      return Verdict.SOME;
    }
    Tally tally = block.tally();
    double least = kind == Kind.NUMBER ? tally.leastNumber() : (double) tally.leastSecond();
    double greatest =
        kind == Kind.NUMBER ? tally.greatestNumber() : (double) tally.greatestSecond();
    if (tally.count(kind) == 0 || greatest < roundedLow || least > roundedHigh) {
      return Verdict.NONE;
    }
    // Both sides are rounded, so a value that equals an end may lie on either side of it.
    return tally.hasOnly(kind) && least > roundedLow && greatest < roundedHigh
        ? Verdict.ALL
        : Verdict.SOME;
  }

  @Override
  public boolean markEntries(ColumnBlock block, FixedBitSet entries) throws IOException {
    if (kind == Kind.TEXT) {
      return false;
    }
    Tally tally = block.summary().tally();
    int count = block.summary().entries();
    if (!tally.hasOnly(kind) || tally.mayHave(Form.WIDE_NUMBER)) {
      for (int entry = 0; entry < count; entry++) {
        if (test(block.at(entry))) {
          entries.set(entry);
        }
      }
    } else if (block.hasOneMinor() && isQuick(block.minor(0))) {
      Majors majors = majors(block.minor(0));
      block.markMajors(majors.low, majors.high, entries);
    } else {
      markEach(block, entries.getBits());
    }
    return true;
  }

  private void markEach(ColumnBlock block, long[] words) throws IOException {
    int count = block.summary().entries();
    long[] majors = new long[Long.SIZE];
    int[] minors = new int[Long.SIZE];
    for (int start = 0; start < count; start += Long.SIZE) {
      int length = Math.min(Long.SIZE, count - start);
      block.readMajors(start, length, majors);
      block.readMinors(start, length, minors);
      for (int at = 0; at < length; at++) {
        words[start / Long.SIZE] |= (holds(majors[at], minors[at]) ? 1L : 0L) << at;
      }
    }
  }

  private boolean holds(long major, int minor) {
    return isQuick(minor)
        ? majors(minor).hold(major)
        : holds(new FieldValue(Form.SPELLED_NUMBER, major, minor, new BytesRef()));
  }

  private boolean holds(FieldValue value) {
    return (low == null || value.compareTo(low.value) > (low.isIncluded ? -1 : 0))
        && (high == null || value.compareTo(high.value) < (high.isIncluded ? 1 : 0));
  }

  private boolean isQuick(int minor) {
    return kind == Kind.TIME || (minor >= 0 && minor < QUICK_SCALES);
  }

  private Majors majors(int minor) {
    if (kind == Kind.TIME) {
      return seconds(minor);
    }
    Majors majors = byScale[minor];
    if (majors == null) {
      majors = digits(minor);
      byScale[minor] = majors;
    }
    return majors;
  }

  private Majors seconds(int nanos) {
    return new Majors(
        low == null
            ? Long.MIN_VALUE
            : low.value.major() + (nanos - low.value.minor() >= (low.isIncluded ? 0 : 1) ? 0 : 1),
        high == null
            ? Long.MAX_VALUE
            : high.value.major()
                - (high.value.minor() - nanos >= (high.isIncluded ? 0 : 1) ? 0 : 1));
  }

  private Majors digits(int scale) {
    BigInteger first = LEAST_LONG;
    BigInteger last = GREATEST_LONG;
    if (low != null) {
      first =
          first.max(
              low.isIncluded
                  ? whole(low, scale, RoundingMode.CEILING)
                  : whole(low, scale, RoundingMode.FLOOR).add(BigInteger.ONE));
    }
    if (high != null) {
      last =
          last.min(
              high.isIncluded
                  ? whole(high, scale, RoundingMode.FLOOR)
                  : whole(high, scale, RoundingMode.CEILING).subtract(BigInteger.ONE));
    }
    return first.compareTo(last) > 0
        ? new Majors(1, 0)
        : new Majors(first.longValueExact(), last.longValueExact());
  }

  /**
   * Rounding 1e999999999 would write all its digits out, so a short number that compares the same
   * with every long stands in for it.
   */
  private static BigInteger whole(End end, int scale, RoundingMode rounding) {
    BigDecimal number = end.value.number();
    long digits = (long) number.precision() - number.scale() + scale;
    BigDecimal scaled =
        digits > DIGITS_PAST_A_LONG || digits < 0
            ? BigDecimal.valueOf(number.signum(), digits < 0 ? 1 : -DIGITS_PAST_A_LONG)
            : number.scaleByPowerOfTen(scale);
    return scaled.setScale(0, rounding).toBigIntegerExact();
  }

  private static double rounded(FieldValue value) {
    return value.kind() == Kind.NUMBER ? value.number().doubleValue() : (double) value.major();
  }
}
