package io.termdex.source.record;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * The calendar in which a Parquet or Avro file counts. The formats prescribe the Gregorian one for
 * all times, but Spark 2 used the Julian one before October 1582, as later versions do on request.
 */
public final class WriterCalendar {
  private static final String VERSION = "org.apache.spark.version";
  private static final String OLD_ON_REQUEST = "org.apache.spark.legacyDateTime";
  private static final String ZONE = "org.apache.spark.timeZone";

  /** What {@link #of} needs of a file's metadata. */
  public static final Set<String> KEYS = Set.of(VERSION, OLD_ON_REQUEST, ZONE);

  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
  private static final long MILLIS_PER_DAY = 86_400_000;

  /** Java's old and new classes also disagree about a zone's offset before this time. */
  private static final Instant START_OF_1900 = Instant.parse("1900-01-01T00:00:00Z");

  /** Null if nothing needs to be corrected. */
  private final @Nullable TimeZone zone;

  private WriterCalendar(@Nullable TimeZone zone) {
    this.zone = zone;
  }

  public static WriterCalendar of(Map<String, String> metadata) {
    return of(metadata, "[12]\\..*", OLD_ON_REQUEST);
  }

  /** For Parquet's INT96 timestamps, whose calendar Spark changed in 3.1 and not in 3.0. */
  public static WriterCalendar ofInt96(Map<String, String> metadata) {
    return of(metadata, "([12]|3\\.0)\\..*", "org.apache.spark.legacyINT96");
  }

  private static WriterCalendar of(Map<String, String> metadata, String oldVersions, String flag) {
    String version = metadata.get(VERSION);
    if (version == null || !(version.matches(oldVersions) || metadata.containsKey(flag))) {
      return new WriterCalendar(null);
    }
    String zone = metadata.get(ZONE);
    return new WriterCalendar(TimeZone.getTimeZone(zone == null ? "UTC" : zone));
  }

  /** The date that the writer meant by a count of days since 1970. */
  public LocalDate date(long days) {
    return zone == null || days >= FIRST_GREGORIAN_DAY
        ? LocalDate.ofEpochDay(days)
        : dateOf(calendarAt(days * MILLIS_PER_DAY, TimeZone.getTimeZone(ZoneOffset.UTC)));
  }

  /** The instant at which the writer's clock showed what it meant. */
  public Instant time(Instant stored) {
    if (zone == null || !stored.isBefore(START_OF_1900)) {
      return stored;
    }
    Calendar old = calendarAt(stored.toEpochMilli(), zone);
    LocalTime clock =
        LocalTime.of(
            old.get(Calendar.HOUR_OF_DAY), old.get(Calendar.MINUTE), old.get(Calendar.SECOND));
    return dateOf(old)
        .atTime(clock)
        .atZone(zone.toZoneId())
        .toInstant()
        .with(ChronoField.NANO_OF_SECOND, stored.get(ChronoField.NANO_OF_SECOND));
  }

  private static Calendar calendarAt(long millis, TimeZone zone) {
    var calendar = new GregorianCalendar(zone);
    calendar.setTimeInMillis(millis);
    return calendar;
  }

  /** A leap day that only the Julian calendar has becomes the first of March. */
  private static LocalDate dateOf(Calendar old) {
    int year = old.get(Calendar.YEAR);
    return LocalDate.of(
            old.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
            old.get(Calendar.MONTH) + 1,
            1)
        .plusDays(old.get(Calendar.DAY_OF_MONTH) - 1L);
  }
}
