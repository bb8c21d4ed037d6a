package io.termdex.query.counts;

import io.termdex.RefusedException;
import io.termdex.query.bind.Binder;
import io.termdex.query.counts.Statistic.Function;
import io.termdex.query.fields.Census;
import io.termdex.query.fields.IndexFields;
import io.termdex.query.fields.Measure;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@link CountRequest} with its fields found and held to their types.
 *
 * @param timed the one of the fields that is cut into intervals, if any
 */
record CountPlan(List<String> fields, @Nullable Timed timed, List<Summarized> summarized) {
  record Timed(String field, Measure measure, Interval interval) {}

  /**
   * Statistics that are worked out together.
   *
   * @param measure null if they count distinct values
   */
  record Summarized(String field, @Nullable Measure measure, List<Statistic> statistics) {
    /** Whether its memory grows with the values, and not only with the groups. */
    boolean holdsValues() {
      return measure == null
          || statistics.stream().anyMatch(each -> each.function() == Function.PERCENTILE);
    }
  }

  static CountPlan of(CountRequest request, Binder binder) throws IOException {
    List<String> fields = new ArrayList<>();
    for (String typed : request.by()) {
      String field = binder.field(typed);
      if (fields.contains(field)) {
        throw RefusedException.invalid(
            "repeated_parameter",
            "'by' names the field '%s' twice. Name it once.".formatted(field));
      }
      fields.add(field);
    }
    Timed timed = null;
    if (request.interval() != null) {
      String field = fields.size() == 1 ? fields.get(0) : timeAmong(fields, binder.fields());
      requireDigits(field, "'interval' needs times", binder.fields());
      timed = new Timed(field, binder.measure(field, Kind.TIME), request.interval());
    }
    return new CountPlan(List.copyOf(fields), timed, summarize(request.statistics(), binder));
  }

  /** The place of the timed field among the fields, or -1. */
  int timedPlace() {
    return timed == null ? -1 : fields.indexOf(timed.field);
  }

  /**
   * Finds the field to cut into intervals. Numbers since 1970 are taken only if no field has the
   * type time.
   */
  private static String timeAmong(List<String> names, IndexFields fields) throws IOException {
    List<String> times = new ArrayList<>();
    List<String> epochs = new ArrayList<>();
    for (String name : names) {
      if (fields.type(name) == Kind.TIME) {
        times.add(name);
      } else if (fields.type(name) == Kind.NUMBER && fields.hasEpochs(name)) {
        epochs.add(name);
      }
    }
    List<String> candidates = times.isEmpty() ? epochs : times;
    if (candidates.size() != 1) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "'interval' needs just one field of times in 'by', and %s. GET /fields lists the types."
              .formatted(
                  candidates.isEmpty()
                      ? "there is none"
                      : "there are '" + String.join("' and '", candidates) + "'"));
    }
    return candidates.get(0);
  }

  private static List<Summarized> summarize(List<Statistic> statistics, Binder binder)
      throws IOException {
    Map<String, List<Statistic>> measured = new LinkedHashMap<>();
    Map<String, List<Statistic>> counted = new LinkedHashMap<>();
    for (Statistic statistic : statistics) {
      (statistic.function() == Function.DISTINCT ? counted : measured)
          .computeIfAbsent(binder.field(statistic.field()), field -> new ArrayList<>())
          .add(statistic);
    }
    List<Summarized> summarized = new ArrayList<>();
    for (Map.Entry<String, List<Statistic>> each : measured.entrySet()) {
      Kind kind = kindFor(each.getKey(), each.getValue(), binder.fields());
      summarized.add(
          new Summarized(each.getKey(), binder.measure(each.getKey(), kind), each.getValue()));
    }
    counted.forEach((field, ofField) -> summarized.add(new Summarized(field, null, ofField)));
    return summarized;
  }

  private static Kind kindFor(String field, List<Statistic> statistics, IndexFields fields)
      throws IOException {
    Kind type = fields.type(field);
    if (type == Kind.TEXT) {
      requireDigits(field, "'%s' needs numbers".formatted(statistics.get(0).name()), fields);
      Census census = fields.census(field);
      type = census.has(Kind.TIME) && !census.has(Kind.NUMBER) ? Kind.TIME : Kind.NUMBER;
    }
    for (Statistic statistic : statistics) {
      if (type == Kind.TIME
          && (statistic.function() == Function.SUM || statistic.function() == Function.MEAN)) {
        throw RefusedException.invalid(
            "invalid_parameter",
            "'%s' needs numbers, and '%s' has times. Ask for min, max or a percentile such as p50."
                .formatted(statistic.name(), field));
      }
    }
    return type;
  }

  /**
   * Refuses a field that has only words. Intervals and statistics skip those, so the answer would
   * be empty.
   */
  private static void requireDigits(String field, String need, IndexFields fields)
      throws IOException {
    if (!fields.anyBlock(field, block -> !block.tally().hasOnly(Form.WORDS))) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "%s, and '%s' has only words. GET /fields lists the types.".formatted(need, field));
    }
  }
}
