package io.termdex.query.counts;

import io.termdex.RefusedException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to group, and what to work out for each group, with the fields as they were typed.
 *
 * @param withEmpty whether the intervals with no hit are listed too
 */
public record CountRequest(
    List<String> by, @Nullable Interval interval, boolean withEmpty, List<Statistic> statistics) {
  private static final int MOST_FIELDS = 3;

  /** Reads the parameters of these names, or refuses them. */
  public static CountRequest parse(
      List<String> by,
      @Nullable String interval,
      @Nullable String zone,
      boolean empty,
      List<String> stat) {
    if (by.size() > MOST_FIELDS) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "'by' is given %d times. Group by %d fields at most.".formatted(by.size(), MOST_FIELDS));
    }
    if (interval == null && (zone != null || empty)) {
      throw RefusedException.invalid(
          "conflicting_options",
          "'%s' is about intervals. Add one, as in by=time&interval=day."
              .formatted(empty ? "empty" : "zone"));
    }
    if (interval != null && by.isEmpty()) {
      throw RefusedException.invalid(
          "missing_parameter", "'interval' needs a field of times, as in by=time&interval=day.");
    }
    return new CountRequest(
        by,
        interval == null ? null : Interval.parse(interval, zone),
        empty,
        stat.stream().distinct().map(Statistic::parse).toList());
  }
}
