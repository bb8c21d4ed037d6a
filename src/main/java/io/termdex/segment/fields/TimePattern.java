package io.termdex.segment.fields;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Prints moments the way that one sample is written, by putting other digits in its place. The
 * times of a log are all written alike and all differ, so their spellings would take more room than
 * their values. For one thread.
 */
final class TimePattern {
  /** ISO 8601 with any marks between its numbers, and anything after them. */
  private static final Pattern SAMPLE =
      Pattern.compile(
          "(\\d{4})\\D(\\d\\d)\\D(\\d\\d)\\D(\\d\\d):(\\d\\d):(\\d\\d)(?:[.,](\\d{1,9}))?.*");

  private static final int SECONDS_PER_DAY = 86_400;
  private static final int NANO_DIGITS = 9;
  private static final int FRACTION_START = "2026-12-02T09:00:00.".length();

  /** The sample, with the digits of the moment that was printed last. */
  private final byte[] text;

  private final int offsetSeconds;
  private final int fractionDigits;
  private final int nanosOfLastDigit;
  private long printedDay = Long.MIN_VALUE;

  private TimePattern(byte[] sample, int offsetSeconds, int fractionDigits) {
    this.text = sample;
    this.offsetSeconds = offsetSeconds;
    this.fractionDigits = fractionDigits;
    nanosOfLastDigit = (int) Math.pow(10, NANO_DIGITS - fractionDigits);
  }

  /** The pattern of a moment's spelling, or null if that has another shape. */
  static @Nullable TimePattern of(BytesRef sample, long second) {
    Matcher parts =
        SAMPLE.matcher(new String(sample.bytes, sample.offset, sample.length, ISO_8859_1));
    if (!parts.matches()) {
      return null;
    }
    long secondOfDay =
        3600L * Integer.parseInt(parts.group(4))
            + 60L * Integer.parseInt(parts.group(5))
            + Integer.parseInt(parts.group(6));
    // Only the time of day is compared, which is enough for any offset below twelve hours.
    int offset =
        Math.floorMod(secondOfDay - second + SECONDS_PER_DAY / 2, SECONDS_PER_DAY)
            - SECONDS_PER_DAY / 2;
    int fractionDigits = parts.group(7) == null ? 0 : parts.group(7).length();
    return new TimePattern(BytesRef.deepCopyOf(sample).bytes, offset, fractionDigits);
  }

  static @Nullable TimePattern read(DataInput in) throws IOException {
    byte[] sample = new byte[in.readVInt()];
    in.readBytes(sample, 0, sample.length);
    return sample.length == 0 ? null : new TimePattern(sample, in.readZInt(), in.readByte());
  }

  static void write(@Nullable TimePattern pattern, DataOutput out) throws IOException {
    out.writeVInt(pattern == null ? 0 : pattern.text.length);
    if (pattern != null) {
      out.writeBytes(pattern.text, pattern.text.length);
      out.writeZInt(pattern.offsetSeconds);
      out.writeByte((byte) pattern.fractionDigits);
    }
  }

  /** Spells a moment as the sample is spelled. The next call overwrites the array. */
  byte[] print(long second, int nanos) {
    long day = Math.floorDiv(second + offsetSeconds, SECONDS_PER_DAY);
    if (day != printedDay) {
      LocalDate date = LocalDate.ofEpochDay(day);
      put(date.getYear(), 0, 4);
      put(date.getMonthValue(), 5, 2);
      put(date.getDayOfMonth(), 8, 2);
      printedDay = day;
    }
    int secondOfDay = Math.floorMod(second + offsetSeconds, SECONDS_PER_DAY);
    put(secondOfDay / 3600, 11, 2);
    put(secondOfDay / 60 % 60, 14, 2);
    put(secondOfDay % 60, 17, 2);
    put(nanos / nanosOfLastDigit, FRACTION_START, fractionDigits);
    return text;
  }

  private void put(int number, int start, int digits) {
    for (int at = start + digits - 1; at >= start; at--, number /= 10) {
      text[at] = (byte) ('0' + number % 10);
    }
  }
}
