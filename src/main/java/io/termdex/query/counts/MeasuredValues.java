package io.termdex.query.counts;

import static java.util.Objects.requireNonNull;

import io.termdex.query.counts.Statistic.Function;
import io.termdex.query.fields.Measure;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All statistics of one field of numbers or times. A time is taken as a number of seconds. */
final class MeasuredValues implements Aggregate {
  private static final int NANO_DIGITS = 9;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /** Up to here a whole number is shown with all its zeros, and not with an exponent. */
  private static final int LONGEST_PLAIN = 40;

  private final FieldReader reader;
  private final boolean areTimes;
  private final @Nullable Interval interval;
  private final Measurements measured;
  private final Numbers numbers;
  private final @Nullable Sums sums;
  private final @Nullable Extremes least;
  private final @Nullable Extremes greatest;
  private final @Nullable Percentiles percentiles;
  private boolean isFirstPass = true;
  private boolean hasMoments;

  /**
   * @param interval it gives the zone in which times are shown
   * @param budget how many bytes the values that percentiles hold may take
   */
  MeasuredValues(
      String field,
      Measure measure,
      List<Statistic> statistics,
      @Nullable Interval interval,
      long budget,
      CountWorkspace workspace,
      Deadline deadline) {
    this.interval = interval;
    reader = new FieldReader(field, workspace);
    areTimes = measure.kind() == Kind.TIME;
    measured = new Measurements(measure, /* wantsMinors= */ true, workspace);
    measured.setReportsUnreadable(true);
    numbers = new Numbers(measured.majors, measured.minors, workspace);
    Map<Function, List<Statistic>> wanted =
        statistics.stream().collect(Collectors.groupingBy(Statistic::function));
    sums =
        wanted.containsKey(Function.SUM) || wanted.containsKey(Function.MEAN)
            ? new Sums(field, workspace)
            : null;
    least =
        wanted.containsKey(Function.MIN) ? new Extremes(/* isGreatest= */ false, workspace) : null;
    greatest =
        wanted.containsKey(Function.MAX) ? new Extremes(/* isGreatest= */ true, workspace) : null;
    List<Statistic> ranked = wanted.get(Function.PERCENTILE);
    percentiles = ranked == null ? null : new Percentiles(ranked, budget, workspace, deadline);
  }

  @Override
  public FieldReader reader() {
    return reader;
  }

  @Override
  public void add(SegmentView segment, Rows rows, ColumnBlock block, int[] ordinals, int groupCount)
      throws IOException {
    measured.read(segment, rows, block, ordinals);
    if (measured.onlyForm() == Form.PLAIN_NUMBER) {
      System.arraycopy(rows.groups, 0, numbers.groups, 0, rows.size);
      numbers.size = rows.size;
    } else {
      convert(rows, block, ordinals);
    }
    if (isFirstPass && sums != null) {
      sums.add(numbers, groupCount);
    }
    if (isFirstPass && least != null) {
      least.add(numbers, groupCount);
    }
    if (isFirstPass && greatest != null) {
      greatest.add(numbers, groupCount);
    }
    if (percentiles != null) {
      percentiles.add(numbers, groupCount);
    }
  }

  @Override
  public boolean endPass(int[] listed, int groupCount) {
    isFirstPass = false;
    measured.setReportsUnreadable(false);
    return percentiles != null && percentiles.endPass(listed, groupCount);
  }

  @Override
  public @Nullable Object result(Statistic statistic, int group) {
    BigDecimal number =
        switch (statistic.function()) {
          case MIN -> requireNonNull(least).of(group);
          case MAX -> requireNonNull(greatest).of(group);
          case SUM -> requireNonNull(sums).sum(group);
          case MEAN -> requireNonNull(sums).mean(group);
          case PERCENTILE -> requireNonNull(percentiles).of(statistic, group);
          case DISTINCT -> throw new IllegalArgumentException(statistic.name());
        };
    if (number == null) {
      return null;
    }
    return areTimes ? printTime(number) : shortest(number);
  }

  /** It writes into the arrays that it reads, which is safe as a row gives at most one number. */
  private void convert(Rows rows, ColumnBlock block, int[] ordinals) throws IOException {
    numbers.size = 0;
    for (int row = 0; row < rows.size; row++) {
      Form form = measured.form(row);
      int group = rows.groups[row];
      long major = measured.majors[row];
      int minor = measured.minors[row];
      hasMoments |= form == Form.MOMENT;
      if (form == Form.WIDE_NUMBER) {
        numbers.add(group, block.at(ordinals[row]).number());
      } else if (form == Form.MOMENT && Math.abs(major) < Long.MAX_VALUE / NANOS_PER_SECOND) {
        numbers.add(group, major * NANOS_PER_SECOND + minor, NANO_DIGITS);
      } else if (form == Form.MOMENT) {
        numbers.add(group, BigDecimal.valueOf(major).add(BigDecimal.valueOf(minor, NANO_DIGITS)));
      } else if (form != null) {
        numbers.add(group, major, minor);
      }
    }
  }

  private String printTime(BigDecimal seconds) {
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    Instant time =
        Instant.ofEpochSecond(
            whole.longValueExact(),
            seconds.subtract(whole).movePointRight(NANO_DIGITS).longValueExact());
    if (!hasMoments) {
      return LocalDate.ofInstant(time, ZoneOffset.UTC).toString();
    }
    return interval == null ? time.toString() : interval.print(time);
  }

  /** One spelling for each number, so that a result does not depend on the order of the values. */
  private static BigDecimal shortest(BigDecimal number) {
    BigDecimal stripped = number.stripTrailingZeros();
    return stripped.scale() < 0 && stripped.scale() > -LONGEST_PLAIN
        ? stripped.setScale(0)
        : stripped;
  }
}
