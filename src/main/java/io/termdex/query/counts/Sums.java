package io.termdex.query.counts;

import io.termdex.RefusedException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The exact sum of each group's numbers. Those of one scale are added as longs, and only what a
 * long cannot hold is added as a {@link BigDecimal}.
 */
final class Sums {
  /**
   * Every double lies within this. Without a limit, the sum of 1e999999999 and 1 would have a
   * billion digits.
   */
  private static final int GREATEST_EXPONENT = 400;

  private static final int SCALES = 24;
  private static final double SAFE_BOUND = Long.MAX_VALUE / 2.0;
  private static final int BYTES_PER_REST = 512;

  private final String field;
  private final CountWorkspace workspace;
  private final long[][] byScale = new long[SCALES][0];
  private final Map<Integer, BigDecimal> rests = new HashMap<>();
  private long[] counts = {};

  /** No sum of digits is further from zero than this. */
  private double bound;

  Sums(String field, CountWorkspace workspace) {
    this.field = field;
    this.workspace = workspace;
  }

  void add(Numbers numbers, int groupCount) {
    counts = workspace.grow(counts, groupCount);
    if (numbers.size > 0 && addAllUnchecked(numbers, groupCount)) {
      return;
    }
    for (int at = 0; at < numbers.size; ) {
      int scale = numbers.scales[at];
      if (scale >= 0 && scale < SCALES) {
        byScale[scale] = workspace.grow(byScale[scale], groupCount);
        int end = addWhileTheyFit(numbers, at, scale);
        if (end > at) {
          at = end;
          continue;
        }
        int group = numbers.groups[at];
        addToRest(group, BigDecimal.valueOf(byScale[scale][group], scale));
        byScale[scale][group] = 0;
      } else {
        addToRest(numbers.groups[at], numbers.get(at));
        counts[numbers.groups[at++]]++;
      }
    }
  }

  /** Null if the group has no number. */
  @Nullable BigDecimal sum(int group) {
    if (group >= counts.length || counts[group] == 0) {
      return null;
    }
    BigDecimal sum = rests.getOrDefault(group, BigDecimal.ZERO);
    for (int scale = 0; scale < SCALES; scale++) {
      if (group < byScale[scale].length) {
        sum = sum.add(BigDecimal.valueOf(byScale[scale][group], scale));
      }
    }
    return sum;
  }

  /** A quotient may never end, so it is rounded to 34 digits. */
  @Nullable BigDecimal mean(int group) {
    BigDecimal sum = sum(group);
    return sum == null
        ? null
        : sum.divide(BigDecimal.valueOf(counts[group]), MathContext.DECIMAL128);
  }

  /** Returns false, and adds nothing, unless the numbers have one scale and cannot overflow. */
  private boolean addAllUnchecked(Numbers numbers, int groupCount) {
    int size = numbers.size;
    int[] groups = numbers.groups;
    long[] digits = numbers.digits;
    int scale = numbers.scales[0];
    int otherScales = 0;
    long sizes = 0;
    for (int at = 0; at < size; at++) {
      otherScales |= numbers.scales[at] ^ scale;
    }
    for (int at = 0; at < size; at++) {
      sizes |= digits[at] ^ (digits[at] >> (Long.SIZE - 1));
    }
    bound += (sizes + 1.0) * size;
    if (otherScales != 0 || scale < 0 || scale >= SCALES || bound > SAFE_BOUND) {
      return false;
    }
    byScale[scale] = workspace.grow(byScale[scale], groupCount);
    long[] sums = byScale[scale];
    long[] added = counts;
    for (int at = 0; at < size; at++) {
      int group = groups[at];
      sums[group] += digits[at];
      added[group]++;
    }
    return true;
  }

  /** Returns the index of the first number that has another scale, or that would overflow. */
  private int addWhileTheyFit(Numbers numbers, int from, int scale) {
    long[] sums = byScale[scale];
    for (int at = from; at < numbers.size; at++) {
      int group = numbers.groups[at];
      long digits = numbers.digits[at];
      long before = sums[group];
      long sum = before + digits;
      if (numbers.scales[at] != scale || ((before ^ sum) & (digits ^ sum)) < 0) {
        return at;
      }
      sums[group] = sum;
      counts[group]++;
    }
    return numbers.size;
  }

  private void addToRest(int group, BigDecimal number) {
    if (number.signum() == 0) {
      return;
    }
    if (Math.abs((long) number.precision() - number.scale()) > GREATEST_EXPONENT) {
      throw RefusedException.invalid(
          "number_out_of_range",
          "'%s' has the value %s, and a sum or a mean takes only exponents from -%d to %3$d. Leave it out with 'filter'."
              .formatted(field, number, GREATEST_EXPONENT));
    }
    if (!rests.containsKey(group)) {
      workspace.draw(BYTES_PER_REST);
    }
    rests.merge(group, number, BigDecimal::add);
  }
}
