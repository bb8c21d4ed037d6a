package io.termdex.query.counts;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.LongStream;

/**
 * Turns decimal numbers into longs that lie in the same order. A key is a number's exponent and its
 * first 17 digits, which identifies nearly every number. Numbers with more digits, or with extreme
 * exponents, may share a key.
 */
final class OrderKeys {
  /** No number has this key. */
  static final long NO_KEY = Long.MIN_VALUE;

  private static final int DIGITS = 17;
  private static final long[] POWERS = LongStream.iterate(1, n -> 10 * n).limit(19).toArray();

  /** The step in a key from one exponent to the next. */
  private static final long UNIT = POWERS[DIGITS];

  private static final MathContext FIRST_DIGITS = new MathContext(DIGITS, RoundingMode.DOWN);

  /** Only this many exponents on either side of zero fit a long beside all those digits. */
  private static final int NEAR = 45;

  /** Exponents up to this one are told apart too, with fewer digits. */
  private static final int FAR = 10_000;

  private static final int FAR_DIGITS = 12;

  private boolean areExact = true;

  /** Gives the key of each number. The usual kind, which is positive and short, takes few steps. */
  void ofAll(Numbers numbers, long[] keys) {
    for (int at = 0; at < numbers.size; at++) {
      long digits = numbers.digits[at];
      int scale = numbers.scales[at];
      if (digits > 0 && digits < UNIT && scale >= 0 && scale < NEAR) {
        int length = lengthOf(digits);
        keys[at] = nearKey(digits * POWERS[DIGITS - length], length - scale);
      } else {
        keys[at] = numbers.key(at, this);
      }
    }
  }

  /** The key of digits × 10<sup>-scale</sup>. */
  long of(long digits, int scale) {
    long size = Math.abs(digits);
    if (size <= 0) {
      return size == 0 ? 0 : of(BigDecimal.valueOf(digits, scale));
    }
    int length = lengthOf(size);
    long first;
    if (length <= DIGITS) {
      first = size * POWERS[DIGITS - length];
    } else {
      first = length == DIGITS + 1 ? size / 10 : size / 100;
      areExact &= first * POWERS[length - DIGITS] == size;
    }
    long key = keyOf(first, (long) length - scale);
    return digits < 0 ? -key : key;
  }

  long of(BigDecimal number) {
    if (number.signum() == 0) {
      return 0;
    }
    BigDecimal digits = new BigDecimal(number.unscaledValue().abs());
    BigDecimal first = digits.round(FIRST_DIGITS);
    areExact &= first.compareTo(digits) == 0;
    return number.signum()
        * keyOf(
            first.unscaledValue().longValueExact() * POWERS[DIGITS - first.precision()],
            (long) digits.precision() - number.scale());
  }

  /** Whether {@link #number} gives back every number that has been given a key. */
  boolean areExact() {
    return areExact;
  }

  static BigDecimal number(long key) {
    int exponent = (int) (Math.abs(key) / UNIT) - NEAR - 1;
    return BigDecimal.valueOf(key % UNIT, DIGITS - exponent);
  }

  /** 1233 / 4096 is just under log10(2), so the guess is the number of digits or one less. */
  private static int lengthOf(long positive) {
    int guess = ((Long.SIZE - Long.numberOfLeadingZeros(positive)) * 1233) >>> 12;
    return guess + (int) ((POWERS[guess] - 1 - positive) >>> (Long.SIZE - 1));
  }

  private static long nearKey(long first, long exponent) {
    return (exponent + NEAR + 1) * UNIT + first;
  }

  private long keyOf(long first, long exponent) {
    if (Math.abs(exponent) <= NEAR) {
      return nearKey(first, exponent);
    }
    areExact = false;
    if (Math.abs(exponent) > FAR) {
      return exponent < 0 ? 1 : Long.MAX_VALUE;
    }
    long base = exponent < 0 ? FAR * POWERS[FAR_DIGITS] : (2 * NEAR + 2) * UNIT;
    return base + exponent * POWERS[FAR_DIGITS] + first / POWERS[DIGITS - FAR_DIGITS];
  }
}
