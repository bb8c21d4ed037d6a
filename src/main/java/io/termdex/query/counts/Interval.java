package io.termdex.query.counts;

import static java.util.Objects.requireNonNull;

import io.termdex.RefusedException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A way to cut time into intervals, by the clocks of a zone. They start where those clocks show a
 * whole number of intervals since 1970 began. So a day may have 23 or 25 hours, and an hour that
 * the clocks repeat is two intervals. All times here are seconds since 1970.
 *
 * @param unit seconds, days or months
 */
record Interval(long length, ChronoUnit unit, ZoneId zone) {
  private static final long DAY_SECONDS = 86_400;
  private static final Pattern LENGTH = Pattern.compile("0*([1-9]\\d{0,7})([smhd])");
  private static final Map<String, Long> UNIT_SECONDS =
      Map.of("s", 1L, "m", 60L, "h", 3600L, "d", DAY_SECONDS);

  /** Reads the parameters {@code interval} and {@code zone}. */
  static Interval parse(String text, @Nullable String zoneName) {
    ZoneId zone = zoneName == null ? ZoneOffset.UTC : zoneOf(zoneName);
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "minute" -> parse("1m", zoneName);
      case "hour" -> parse("1h", zoneName);
      case "day" -> parse("1d", zoneName);
      case "month" -> new Interval(1, ChronoUnit.MONTHS, zone);
      case "year" -> new Interval(12, ChronoUnit.MONTHS, zone);
      default -> {
        long seconds = secondsOf(text);
        yield seconds % DAY_SECONDS == 0
            ? new Interval(seconds / DAY_SECONDS, ChronoUnit.DAYS, zone)
            : new Interval(seconds, ChronoUnit.SECONDS, zone);
      }
    };
  }

  /** The start of the interval that holds a time. */
  long startOf(long time) {
    if (unit == ChronoUnit.SECONDS) {
      return startOnClock(time);
    }
    LocalDate first = firstDay(time);
    long next = startOfDay(first.plus(length, unit));
    // Clocks that go back over midnight show the old date again after the new day has begun.
    return time >= next ? next : startOfDay(first);
  }

  /** The start of the interval that follows the one with this start. */
  long after(long start) {
    if (unit != ChronoUnit.SECONDS) {
      return startOfDay(firstDay(start).plus(length, unit));
    }
    for (long time = start; ; ) {
      long next = lastMultiple(time) + length;
      ZoneOffsetTransition change = zone.getRules().nextTransition(Instant.ofEpochSecond(time));
      if (change == null || change.toEpochSecond() > next) {
        return next;
      }
      time = change.toEpochSecond();
      if (startOnClock(time) == time) {
        return time;
      }
    }
  }

  /** When a date begins in the zone, given when it begins in UTC. */
  long startOfDate(long startInUtc) {
    return startOfDay(LocalDate.ofEpochDay(Math.floorDiv(startInUtc, DAY_SECONDS)));
  }

  /** About how many seconds an interval lasts. */
  long usualSeconds() {
    return length * unit.getDuration().toSeconds();
  }

  /** A time as RFC 3339 writes it, with the zone's offset. */
  String print(Instant time) {
    return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atZone(zone));
  }

  private long startOnClock(long time) {
    while (true) {
      long start = lastMultiple(time);
      ZoneOffsetTransition change =
          zone.getRules().previousTransition(Instant.ofEpochSecond(time + 1));
      if (change == null || change.toEpochSecond() <= start) {
        return start;
      }
      // If the clocks skipped the start, the interval begins with the skip.
      if (start >= change.toEpochSecond() - change.getDuration().toSeconds()) {
        return change.toEpochSecond();
      }
      time = change.toEpochSecond() - 1;
    }
  }

  /** When the clocks last showed a whole number of intervals, had they never been changed. */
  private long lastMultiple(long time) {
    int offset = zone.getRules().getOffset(Instant.ofEpochSecond(time)).getTotalSeconds();
    return time - Math.floorMod(time + offset, length);
  }

  private LocalDate firstDay(long time) {
    LocalDate day = LocalDate.ofInstant(Instant.ofEpochSecond(time), zone);
    return unit == ChronoUnit.DAYS
        ? day.minusDays(Math.floorMod(day.toEpochDay(), length))
        : day.withDayOfMonth(1).minusMonths((day.getMonthValue() - 1) % length);
  }

  private long startOfDay(LocalDate day) {
    return day.atStartOfDay(zone).toEpochSecond();
  }

  private static long secondsOf(String text) {
    Matcher length = LENGTH.matcher(text);
    if (!length.matches()) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "'interval' cannot be '%s'. Give minute, hour, day, month or year, or a whole number of s, m, h or d, such as 5m or 7d."
              .formatted(text));
    }
    return Long.parseLong(length.group(1)) * requireNonNull(UNIT_SECONDS.get(length.group(2)));
  }

  private static ZoneId zoneOf(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "'zone' cannot be '%s'. Give a name such as Europe/Berlin, or an offset such as -05:00. In a URL, + is written %%2B."
              .formatted(name));
    }
  }
}
