package io.termdex.value;

import static io.termdex.value.Ascii.twoDigits;

import io.termdex.value.Conventions.DateOrder;

/**
 * Reads the times that logs have on every line straight from their bytes: ISO 8601, the same with
 * slashes, Apache's, syslog's, ctime's, glog's and Spark's. A formatter would take longer over one
 * than indexing takes over its whole line. {@link WrittenTimes} reads all other spellings.
 */
final class LogTimes {
  private static final int ISO_DATE = "2026-12-02".length();
  private static final int APACHE_DATE = "02/Dec/2026:".length();
  private static final int SYSLOG_DATE = "Dec  2 ".length();
  private static final int SHORT_DATE = "26/12/02 ".length();
  private static final int SHORTEST_CLOCK = "09:00".length();
  private static final int NANO_DIGITS = 9;
  private static final int NO_OFFSET = Integer.MAX_VALUE;

  private LogTimes() {}

  static boolean read(byte[] bytes, int from, int to, TimeStyle style, Reading into) {
    if (to - from < ISO_DATE || to - from > WrittenTimes.LONGEST) {
      return false;
    }
    byte mark = bytes[from + 4];
    if ((mark == '-' || mark == '/') && bytes[from + 7] == mark) {
      return readIso(bytes, from, to, style, into);
    }
    byte afterDay = bytes[from + 2];
    if ((afterDay == '/' || afterDay == '-' || afterDay == ' ') && bytes[from + 6] == afterDay) {
      return readApache(bytes, from, to, style, into);
    }
    if (bytes[from + 3] == ' ' && bytes[from + 6] == ' ') {
      return readSyslog(bytes, from, to, TimeStyle.NO_YEAR, style, into);
    }
    if (bytes[from + 3] == ' ' && bytes[from + 7] == ' ') {
      return readCtime(bytes, from, to, style, into);
    }
    return style.writer() != TimeStyle.Writer.ANYONE && readTerse(bytes, from, to, style, into);
  }

  /** Whether it starts like {@code 1202 09:}. */
  static boolean startsAsGlog(byte[] bytes, int from, int to) {
    return to - from >= ISO_DATE
        && bytes[from + 4] == ' '
        && bytes[from + 7] == ':'
        && fourDigits(bytes, from) >= 0;
  }

  /** Whether it starts like {@code 26/12/02} and a space. */
  static boolean startsWithShortDate(byte[] bytes, int from, int to) {
    return to - from > SHORT_DATE
        && (bytes[from + 2] == '/' || bytes[from + 2] == '-' || bytes[from + 2] == '.')
        && bytes[from + 5] == bytes[from + 2]
        && bytes[from + 8] == ' '
        && (twoDigits(bytes, from) | twoDigits(bytes, from + 3) | twoDigits(bytes, from + 6)) >= 0;
  }

  private static boolean readTerse(byte[] bytes, int from, int to, TimeStyle style, Reading into) {
    if (startsWithShortDate(bytes, from, to)) {
      return readShortDate(bytes, from, to, style, into);
    }
    boolean hasYear = !startsAsGlog(bytes, from, to);
    int year = hasYear ? fourDigits(bytes, from) : TimeStyle.NO_YEAR;
    int at = hasYear ? from + 4 : from;
    return (!hasYear || (year >= 0 && bytes[at + 4] == ' '))
        && readClock(
            bytes, at + 5, to, year, twoDigits(bytes, at), twoDigits(bytes, at + 2), style, into);
  }

  private static boolean readShortDate(
      byte[] bytes, int from, int to, TimeStyle style, Reading into) {
    int first = twoDigits(bytes, from);
    int second = twoDigits(bytes, from + 3);
    int third = twoDigits(bytes, from + 6);
    int clock = from + SHORT_DATE;
    if (style.order() == DateOrder.MDY) {
      return readClock(bytes, clock, to, fullYear(third), first, second, style, into);
    }
    if (style.order() == DateOrder.DMY) {
      return readClock(bytes, clock, to, fullYear(third), second, first, style, into);
    }
    if (style.writer() == TimeStyle.Writer.SPARK) {
      return readClock(bytes, clock, to, fullYear(first), second, third, style, into);
    }
    into.set(Form.UNDECIDED_TIME);
    return true;
  }

  /** As in POSIX, 69 is the first year that two digits can mean. */
  private static int fullYear(int twoDigits) {
    return twoDigits + (twoDigits < 69 ? 2000 : 1900);
  }

  /** Reads {@code Wed Dec 02 09:00:00.123456 2026}, as Apache's errors have it. */
  private static boolean readCtime(byte[] bytes, int from, int to, TimeStyle style, Reading into) {
    int date = from + "Wed ".length();
    int end = to - " 2026".length();
    int year = fourDigits(bytes, end + 1);
    return end - date > SYSLOG_DATE
        && year >= 0
        && bytes[end] == ' '
        && bytes[date + 6] == ' '
        && CalendarNames.WEEKDAYS.numberAt(bytes, from) > 0
        && readSyslog(bytes, date, end, year, style, into);
  }

  private static boolean readIso(byte[] bytes, int from, int to, TimeStyle style, Reading into) {
    int year = fourDigits(bytes, from);
    int month = twoDigits(bytes, from + 5);
    int day = twoDigits(bytes, from + 8);
    if (to - from == ISO_DATE) {
      return WrittenTimes.setDay(year, month, day, into);
    }
    byte joint = bytes[from + ISO_DATE];
    return year >= 0
        && (joint == 'T' || joint == ' ' || joint == 't')
        && readClock(bytes, from + ISO_DATE + 1, to, year, month, day, style, into);
  }

  /** Also reads Tomcat's {@code 02-Dec-2026 09:00:00}, and the same with spaces. */
  private static boolean readApache(byte[] bytes, int from, int to, TimeStyle style, Reading into) {
    int joint = to - from < APACHE_DATE ? 0 : bytes[from + APACHE_DATE - 1];
    if (joint != ':' && joint != ' ') {
      return false;
    }
    int year = fourDigits(bytes, from + 7);
    int month = CalendarNames.MONTHS.numberAt(bytes, from + 3);
    return year >= 0
        && readClock(
            bytes, from + APACHE_DATE, to, year, month, twoDigits(bytes, from), style, into);
  }

  private static boolean readSyslog(
      byte[] bytes, int from, int to, int year, TimeStyle style, Reading into) {
    int month = CalendarNames.MONTHS.numberAt(bytes, from);
    boolean isPadded = bytes[from + 4] == ' ' && Ascii.isDigit(bytes[from + 5]);
    int day = isPadded ? bytes[from + 5] - '0' : twoDigits(bytes, from + 4);
    return readClock(bytes, from + SYSLOG_DATE, to, year, month, day, style, into);
  }

  /** Reads the time of day and the offset that end a value, and sets the moment. */
  private static boolean readClock(
      byte[] bytes, int from, int to, int year, int month, int day, TimeStyle style, Reading into) {
    if (to - from < SHORTEST_CLOCK || bytes[from + 2] != ':') {
      return false;
    }
    int hour = twoDigits(bytes, from);
    int minute = twoDigits(bytes, from + 3);
    int second = 0;
    int at = from + SHORTEST_CLOCK;
    if (at + 2 < to && bytes[at] == ':') {
      second = twoDigits(bytes, at + 1);
      at += 3;
    }
    int nanos = 0;
    if (at + 1 < to && (bytes[at] == '.' || bytes[at] == ',') && Ascii.isDigit(bytes[at + 1])) {
      int fraction = at + 1;
      at = Ascii.endOfDigits(bytes, fraction, to);
      for (int place = fraction; place < fraction + NANO_DIGITS; place++) {
        nanos = 10 * nanos + (place < at ? bytes[place] - '0' : 0);
      }
    }
    int offset = at == to ? TimeStyle.LOCAL : offset(bytes, at, to);
    ClockSuffix named = offset == NO_OFFSET ? ClockSuffix.ofZoneName(bytes, at, to) : null;
    return (hour | minute | second) >= 0
        && hour < 24
        && minute < 60
        && second < 60
        && (offset != NO_OFFSET || named != null)
        && style.setMoment(
            year,
            month,
            day,
            3600 * hour + 60 * minute + second,
            nanos,
            named == null ? offset : 0,
            into)
        && (named == null || into.form() != Form.MOMENT || named.moveToItsZone(into, style.zone()));
  }

  /** Reads Z, UTC, +01, +0100 or +01:00, with or without a space before it, as seconds. */
  private static int offset(byte[] bytes, int from, int to) {
    int at = bytes[from] == ' ' ? from + 1 : from;
    int length = to - at;
    if ((length == 1 && Ascii.lowerCase(bytes[at]) == 'z')
        || (length == 3 && bytes[at] == 'U' && bytes[at + 1] == 'T' && bytes[at + 2] == 'C')) {
      return 0;
    }
    boolean isOffset =
        (length == 3 || length == 5 || (length == 6 && bytes[at + 3] == ':'))
            && (bytes[at] == '+' || bytes[at] == '-');
    int hours = isOffset ? twoDigits(bytes, at + 1) : -1;
    int minutes = isOffset && length > 3 ? twoDigits(bytes, to - 2) : 0;
    return (hours | minutes) < 0 || hours > 23 || minutes > 59
        ? NO_OFFSET
        : (bytes[at] == '-' ? -60 : 60) * (60 * hours + minutes);
  }

  private static int fourDigits(byte[] bytes, int at) {
    int century = twoDigits(bytes, at);
    int rest = twoDigits(bytes, at + 2);
    return (century | rest) < 0 ? -1 : 100 * century + rest;
  }
}
