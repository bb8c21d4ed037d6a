package io.termdex.query.counts;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The least, or else the greatest, of each group's numbers. */
final class Extremes {
  /** The scale of a group that has no number yet. */
  private static final int UNSET = Numbers.WIDE + 1;

  private static final int BYTES_PER_WIDE = 256;

  private final boolean isGreatest;
  private final CountWorkspace workspace;
  private final OrderKeys keys = new OrderKeys();
  private final Map<Integer, BigDecimal> wide = new HashMap<>();
  private long[] digits = {};
  private int[] scales = {};

  Extremes(boolean isGreatest, CountWorkspace workspace) {
    this.isGreatest = isGreatest;
    this.workspace = workspace;
  }

  void add(Numbers numbers, int groupCount) {
    int known = scales.length;
    digits = workspace.grow(digits, groupCount);
    scales = workspace.grow(scales, groupCount);
    Arrays.fill(scales, known, scales.length, UNSET);
    for (int at = 0; at < numbers.size; at++) {
      int group = numbers.groups[at];
      int scale = numbers.scales[at];
      if (scale != scales[group] || scale == Numbers.WIDE) {
        offer(numbers, at, group);
      } else if (isGreatest
          ? numbers.digits[at] > digits[group]
          : numbers.digits[at] < digits[group]) {
        digits[group] = numbers.digits[at];
      }
    }
  }

  /** Null if the group has no number. */
  @Nullable BigDecimal of(int group) {
    if (group >= scales.length || scales[group] == UNSET) {
      return null;
    }
    return scales[group] == Numbers.WIDE
        ? wide.get(group)
        : BigDecimal.valueOf(digits[group], scales[group]);
  }

  private void offer(Numbers numbers, int at, int group) {
    if (scales[group] != UNSET) {
      int order =
          scales[group] == Numbers.WIDE
              ? 0
              : Long.compare(numbers.key(at, keys), keys.of(digits[group], scales[group]));
      if (order == 0) {
        order = numbers.get(at).compareTo(requireNonNull(of(group)));
      }
      if (isGreatest ? order <= 0 : order >= 0) {
        return;
      }
    }
    digits[group] = numbers.digits[at];
    scales[group] = numbers.scales[at];
    if (scales[group] == Numbers.WIDE && wide.put(group, numbers.get(at)) == null) {
      workspace.draw(BYTES_PER_WIDE);
    }
  }
}
