package io.termdex.value;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Reads ISO 8601 dates and times from bytes. A space may stand for the T, and a time with no zone
 * is in UTC.
 *
 * <p>Nearly every log event has a time of its own, and the JDK's formatter would take longer over
 * it than indexing takes over the whole event.
 */
final class IsoTimes {
  static final int DATE_LENGTH = "2026-12-02".length();
  private static final int NANO_DIGITS = 9;

  private final byte[] bytes;
  private final int end;
  private int at;
  private boolean isValid = true;

  private IsoTimes(BytesRef text) {
    bytes = text.bytes;
    at = text.offset;
    end = at + text.length;
  }

  static @Nullable Instant parse(BytesRef text) {
    if (text.length < DATE_LENGTH
        || text.bytes[text.offset + 4] != '-'
        || text.bytes[text.offset + 7] != '-') {
      return null;
    }
    try {
      return new IsoTimes(text).read();
    } catch (DateTimeException noSuchTime) {
      return null;
    }
  }

  private @Nullable Instant read() {
    int year = digits(4);
    int month = after('-');
    int day = after('-');
    LocalTime time = skip('T') || skip('t') || skip(' ') ? timeOfDay() : null;
    ZoneOffset zone = time == null ? ZoneOffset.UTC : zone();
    if (!isValid || at < end) {
      return null;
    }
    return LocalDate.of(year, month, day)
        .atTime(time == null ? LocalTime.MIDNIGHT : time)
        .toInstant(zone);
  }

  private @Nullable LocalTime timeOfDay() {
    int hour = digits(2);
    int minute = after(':');
    int second = skip(':') ? digits(2) : 0;
    int nanos = 0;
    if (skip('.') || skip(',')) {
      isValid &= isAtDigit();
      for (int place = 0; place < NANO_DIGITS; place++) {
        nanos = 10 * nanos + (isAtDigit() ? digits(1) : 0);
      }
    }
    return isValid ? LocalTime.of(hour, minute, second, nanos) : null;
  }

  private ZoneOffset zone() {
    if (at == end || skip('Z') || skip('z')) {
      return ZoneOffset.UTC;
    }
    int sign = skip('-') ? -1 : 1;
    isValid &= sign < 0 || skip('+');
    int hours = digits(2);
    int minutes = skip(':') || at < end ? digits(2) : 0;
    return isValid ? ZoneOffset.ofHoursMinutes(sign * hours, sign * minutes) : ZoneOffset.UTC;
  }

  private int after(char separator) {
    isValid &= skip(separator);
    return digits(2);
  }

  private int digits(int count) {
    int number = 0;
    for (int left = count; left > 0 && isValid; left--) {
      isValid = isAtDigit();
      number = isValid ? 10 * number + bytes[at++] - '0' : 0;
    }
    return number;
  }

  private boolean isAtDigit() {
    return at < end && bytes[at] >= '0' && bytes[at] <= '9';
  }

  private boolean skip(char expected) {
    boolean found = at < end && bytes[at] == expected;
    at += found ? 1 : 0;
    return found;
  }
}
