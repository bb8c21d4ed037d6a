package io.termdex.query.counts;

import io.termdex.RefusedException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One {@code stat} parameter, such as {@code p95:ms}.
 *
 * @param name the parameter as it was typed, which names the result
 * @param percent 95 for {@code p95}, and 0 for what is no percentile
 */
public record Statistic(String name, Function function, BigDecimal percent, String field) {
  private static final Pattern SPELLING =
      Pattern.compile(
          "(?:(min|max|sum|mean|distinct)|p(100|\\d{1,2}(?:\\.\\d{1,9})?)):(.+)",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  public enum Function {
    MIN,
    MAX,
    SUM,
    MEAN,
    DISTINCT,
    PERCENTILE
  }

  static Statistic parse(String text) {
    Matcher parts = SPELLING.matcher(text);
    if (!parts.matches()) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "'stat' cannot be '%s'. Give min, max, sum, mean, distinct or a percentile such as p50 or p99.9, then a colon and a field, as in sum:bytes."
              .formatted(text));
    }
    return parts.group(1) == null
        ? new Statistic(text, Function.PERCENTILE, new BigDecimal(parts.group(2)), parts.group(3))
        : new Statistic(
            text,
            Function.valueOf(parts.group(1).toUpperCase(Locale.ROOT)),
            BigDecimal.ZERO,
            parts.group(3));
  }

  /** The place of the percentile among {@code count} values in ascending order, from 1. */
  long rankAmong(long count) {
    BigDecimal share = percent.multiply(BigDecimal.valueOf(count)).movePointLeft(2);
    return Math.max(1, share.setScale(0, RoundingMode.CEILING).longValueExact());
  }
}
