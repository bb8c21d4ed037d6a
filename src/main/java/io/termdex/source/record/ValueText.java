package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import tools.jackson.core.io.NumberOutput;

/** Writes typed values as people search for them. */
public final class ValueText {
  public static final int UUID_BYTES = 16;
  public static final int INTERVAL_BYTES = 12;

  private static final int ESCAPE = 0x1b;
  private static final double SMALLEST_PLAIN = 1e-7;
  private static final double LARGEST_PLAIN = 1e21;

  private static final int SECONDS_PER_DAY = 86_400;
  private static final int LONGEST_LONG = 20;
  private static final byte[] TIME_PATTERN = "0000-00-00T00:00:00.000000000Z".getBytes(UTF_8);
  private static final long START_OF_YEAR_0 = -62_167_219_200L;
  private static final long START_OF_YEAR_10000 = 253_402_300_800L;

  private ValueText() {}

  public static ByteBuffer of(Object value) {
    return ByteBuffer.wrap(value.toString().getBytes(UTF_8));
  }

  public static ByteBuffer ofLong(long value) {
    byte[] text = new byte[LONGEST_LONG];
    return ByteBuffer.wrap(text, 0, NumberOutput.outputLong(value, text, 0));
  }

  /**
   * Writes what {@link Instant#toString} does, several times as fast.
   *
   * @param isLocal leaves out the {@code Z}, for a time of day in a zone that the request gives
   */
  public static ByteBuffer ofTime(Instant time, boolean isLocal) {
    long seconds = time.getEpochSecond();
    ByteBuffer text =
        seconds < START_OF_YEAR_0 || seconds >= START_OF_YEAR_10000
            ? of(time)
            : ofUsualTime(seconds, time.getNano());
    return isLocal ? text.limit(text.limit() - 1) : text;
  }

  private static ByteBuffer ofUsualTime(long seconds, int nanos) {
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(seconds, SECONDS_PER_DAY));
    int second = Math.floorMod(seconds, SECONDS_PER_DAY);
    byte[] text = TIME_PATTERN.clone();
    putDigits(date.getYear(), text, 4);
    putDigits(date.getMonthValue(), text, 7);
    putDigits(date.getDayOfMonth(), text, 10);
    putDigits(second / 3600, text, 13);
    putDigits(second / 60 % 60, text, 16);
    putDigits(second % 60, text, 19);
    putDigits(nanos, text, 29);
    int end = nanos == 0 ? 19 : nanos % 1_000_000 == 0 ? 23 : nanos % 1000 == 0 ? 26 : 29;
    text[end] = 'Z';
    return ByteBuffer.wrap(text, 0, end + 1);
  }

  /** Writes a number over the zeros that stand before {@code end}. */
  private static void putDigits(int number, byte[] text, int end) {
    int at = end;
    for (int left = number; left > 0; left /= 10) {
      text[--at] = (byte) ('0' + left % 10);
    }
  }

  public static ByteBuffer ofTimeOfDay(long sinceMidnight, ChronoUnit unit) {
    if (Duration.of(sinceMidnight, unit).equals(Duration.ofDays(1))) {
      return of("24:00:00"); // SQL has an end of the day, which Java would wrap to its start.
    }
    return of(
        DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(sinceMidnight, unit)));
  }

  public static ByteBuffer ofUuid(ByteBuffer bytes) {
    ByteBuffer halves = bytes.slice();
    return of(new UUID(halves.getLong(0), halves.getLong(Long.BYTES)));
  }

  /** Writes the months, days and milliseconds of Parquet and Avro as ISO 8601: P1M2DT3.5S. */
  public static ByteBuffer ofInterval(ByteBuffer bytes) {
    ByteBuffer parts = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
    long months = Integer.toUnsignedLong(parts.getInt());
    long days = Integer.toUnsignedLong(parts.getInt());
    long millis = Integer.toUnsignedLong(parts.getInt());
    String date = (months == 0 ? "" : months + "M") + (days == 0 ? "" : days + "D");
    String time = Duration.ofMillis(millis).toString().substring("P".length());
    return of("P" + date + (millis == 0 && !date.isEmpty() ? "" : time));
  }

  public static ByteBuffer ofFloat(float value) {
    return plain(value, Float.toString(value));
  }

  public static ByteBuffer ofDouble(double value) {
    return plain(value, Double.toString(value));
  }

  public static ByteBuffer ofDecimal(BigDecimal value) {
    return of(value.toPlainString());
  }

  /**
   * Drops the exponent with which Java writes a number such as 12345678.9. As in JSON, only very
   * large and very small numbers keep one.
   */
  private static ByteBuffer plain(double value, String shortest) {
    double size = Math.abs(value);
    return shortest.contains("E") && size >= SMALLEST_PLAIN && size < LARGEST_PLAIN
        ? ofDecimal(new BigDecimal(shortest).stripTrailingZeros())
        : of(shortest);
  }

  /** Whether there are control characters other than white space and a terminal's escape. */
  public static boolean hasControls(ByteBuffer bytes) {
    for (int at = bytes.position(); at < bytes.limit(); at++) {
      int next = bytes.get(at) & 0xff;
      if (next < '\t' || (next > '\r' && next < ' ' && next != ESCAPE)) {
        return true;
      }
    }
    return false;
  }
}
