package io.termdex.value;

import io.termdex.value.Conventions.DateOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * What a column's times may leave out: the order of day and month, the zone and the year.
 *
 * @param order null if each date must show its own
 * @param zone null if none was given, which means UTC
 * @param year the year of times that name none, or {@link #NO_YEAR}
 * @param latestSecond a time with no year that would lie after this is from an earlier year
 */
record TimeStyle(
    @Nullable DateOrder order, @Nullable ZoneId zone, int year, long latestSecond, Writer writer) {

  /** Dates such as 1202 and 26/12/02 are read only where a log's line starts with them. */
  enum Writer {
    ANYONE,
    LOG,
    /** A log that is known to put a year of two digits first. */
    SPARK
  }

  static final int NO_YEAR = -1;
  static final long NO_SUCH_DAY = Long.MIN_VALUE;
  static final int DAY_SECONDS = 24 * 3600;

  /** The offset of a time that names none. */
  static final int LOCAL = Integer.MIN_VALUE;

  /** A log with no zone given may be this far ahead of UTC, and must not lose a year for that. */
  private static final int GREATEST_OFFSET = 14 * 3600;

  /** The clocks of a log's writer and of its file system may differ. */
  private static final int CLOCK_SKEW = 3600;

  private static final int MOST_YEARS_TO_A_LEAP_DAY = 8;

  static TimeStyle of(Conventions conventions) {
    String zone = conventions.zone();
    return new TimeStyle(
        conventions.dateOrder(),
        zone == null ? null : ZoneId.of(zone),
        NO_YEAR,
        Long.MAX_VALUE,
        Writer.ANYONE);
  }

  TimeStyle by(Writer known) {
    return new TimeStyle(order, zone, year, latestSecond, known);
  }

  TimeStyle withOrder(DateOrder decided) {
    return new TimeStyle(decided, zone, year, latestSecond, writer);
  }

  TimeStyle inYear(int given) {
    return new TimeStyle(order, zone, given, Long.MAX_VALUE, writer);
  }

  TimeStyle notAfter(Instant fileTime) {
    Instant latest = fileTime.plusSeconds(zone == null ? GREATEST_OFFSET : CLOCK_SKEW);
    int latestYear = latest.atZone(zone == null ? ZoneOffset.UTC : zone).getYear();
    return new TimeStyle(order, zone, latestYear, latest.getEpochSecond(), writer);
  }

  /** The second at which a day starts in UTC, or {@link #NO_SUCH_DAY}. */
  static long startOfDay(int year, int month, int day) {
    boolean exists =
        year >= 0
            && month >= 1
            && month <= 12
            && day >= 1
            && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
    return exists ? LocalDate.of(year, month, day).toEpochDay() * DAY_SECONDS : NO_SUCH_DAY;
  }

  /** Sets a moment from its parts, or returns false if there is no such day. */
  boolean setMoment(
      int ownYear, int month, int day, int second, int nanos, int offset, Reading into) {
    if (ownYear == NO_YEAR) {
      return setYearless(month, day, second, nanos, offset, into);
    }
    long start = startOfDay(ownYear, month, day);
    if (start != NO_SUCH_DAY) {
      into.set(
          Form.MOMENT, offset == LOCAL ? inZone(start + second) : start + second - offset, nanos);
    }
    return start != NO_SUCH_DAY;
  }

  private boolean setYearless(int month, int day, int second, int nanos, int offset, Reading into) {
    if (year == NO_YEAR) {
      into.set(Form.UNDECIDED_TIME);
      return startOfDay(Years.LEAP_YEAR, month, day) != NO_SUCH_DAY;
    }
    int earliest = latestSecond == Long.MAX_VALUE ? year : year - MOST_YEARS_TO_A_LEAP_DAY;
    for (int tried = year; tried >= earliest; tried--) {
      if (setMoment(tried, month, day, second, nanos, offset, into)
          && into.major() <= latestSecond) {
        return true;
      }
    }
    return false;
  }

  /** Of an hour that the zone's clocks show twice, this takes the first. */
  private long inZone(long localSecond) {
    return zone == null
        ? localSecond
        : localSecond
            - zone.getRules()
                .getOffset(LocalDateTime.ofEpochSecond(localSecond, 0, ZoneOffset.UTC))
                .getTotalSeconds();
  }
}
