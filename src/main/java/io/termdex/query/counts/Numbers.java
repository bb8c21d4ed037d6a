package io.termdex.query.counts;

import java.math.BigDecimal;

/** A batch of numbers, each with its group. A number is its digits × 10<sup>-scale</sup>. */
final class Numbers {
  /** The scale that stands for a number whose digits do not fit a long. */
  static final int WIDE = Integer.MIN_VALUE;

  final int[] groups;
  final long[] digits;
  final int[] scales;
  int size;

  private final BigDecimal[] wide = new BigDecimal[Rows.MOST];

  Numbers(long[] digits, int[] scales, CountWorkspace workspace) {
    groups = workspace.ints(Rows.MOST);
    this.digits = digits;
    this.scales = scales;
  }

  void add(int group, long itsDigits, int scale) {
    groups[size] = group;
    digits[size] = itsDigits;
    scales[size++] = scale;
  }

  void add(int group, BigDecimal number) {
    wide[size] = number;
    add(group, 0, WIDE);
  }

  BigDecimal get(int index) {
    return scales[index] == WIDE ? wide[index] : BigDecimal.valueOf(digits[index], scales[index]);
  }

  long key(int index, OrderKeys keys) {
    return scales[index] == WIDE ? keys.of(wide[index]) : keys.of(digits[index], scales[index]);
  }
}
