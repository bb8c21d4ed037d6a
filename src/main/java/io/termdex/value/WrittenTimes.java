package io.termdex.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoField.SECOND_OF_MINUTE;
import static java.time.temporal.ChronoField.YEAR;

import io.termdex.value.Conventions.DateOrder;
import java.text.ParsePosition;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.lucene.util.BytesRef;

/**
 * Reads a time in any spelling: perhaps a weekday, then a {@link DateSpelling}, and perhaps a time
 * of day with its {@link ClockSuffix}.
 */
final class WrittenTimes {
  static final int LONGEST = 128;
  private static final int SHORTEST = "1/2/2026".length();
  private static final List<String> JOINTS = List.of(" at ", ", ", " ", "T", "t", ":");

  private static final DateTimeFormatter CLOCK =
      withFraction(
          new DateTimeFormatterBuilder()
              .appendValue(HOUR_OF_DAY, 1, 2, SignStyle.NOT_NEGATIVE)
              .appendPattern(":mm[:ss"));
  private static final DateTimeFormatter BASIC_CLOCK =
      withFraction(new DateTimeFormatterBuilder().appendPattern("HHmm[ss"));

  private WrittenTimes() {}

  /** Returns false if it is no time in this style. An undecided one counts as read. */
  static boolean read(byte[] bytes, int from, int to, TimeStyle style, Reading into) {
    int start = afterWeekday(bytes, from, to);
    DateSpelling spelling =
        to - start < SHORTEST || to - from > LONGEST ? null : DateSpelling.of(bytes, start, to);
    return spelling != null && read(singleSpaced(bytes, start, to), spelling, style, into);
  }

  /**
   * The style with the order of day and month that a column's first values agree on, if they do.
   */
  static TimeStyle styleOf(List<BytesRef> values, TimeStyle stated) {
    if (stated.order() != null) {
      return stated;
    }
    Set<DateOrder> shown = EnumSet.noneOf(DateOrder.class);
    var reading = new Reading();
    for (BytesRef value : values) {
      int to = value.offset + value.length;
      int from =
          afterWeekday(
              value.bytes, DateSpelling.endOfPunctuation(value.bytes, value.offset, to), to);
      if (DateSpelling.of(value.bytes, from, to) == DateSpelling.YEAR_LAST) {
        boolean dayFirst = read(value.bytes, from, to, stated.withOrder(DateOrder.DMY), reading);
        if (dayFirst != read(value.bytes, from, to, stated.withOrder(DateOrder.MDY), reading)) {
          shown.add(dayFirst ? DateOrder.DMY : DateOrder.MDY);
        }
      }
    }
    return shown.size() == 1 ? stated.withOrder(shown.iterator().next()) : stated;
  }

  /** Whether it starts like {@code Dec 2}, and so may be a time with no year. */
  static boolean startsWithMonth(byte[] bytes, int from, int to) {
    return to - from >= SHORTEST
        && Ascii.isLetter(bytes[from])
        && DateSpelling.of(bytes, afterWeekday(bytes, from, to), to) == DateSpelling.NAME_AND_DAY;
  }

  static boolean setDay(int year, int month, int day, Reading into) {
    long start = TimeStyle.startOfDay(year, month, day);
    if (start != TimeStyle.NO_SUCH_DAY) {
      into.set(Form.DAY, start, 0);
    }
    return start != TimeStyle.NO_SUCH_DAY;
  }

  private static boolean read(String text, DateSpelling spelling, TimeStyle style, Reading into) {
    var position = new ParsePosition(0);
    TemporalAccessor date = spelling.parse(text, position);
    if (date == null) {
      return false;
    }
    int year = date.isSupported(YEAR) ? field(date, YEAR) : TimeStyle.NO_YEAR;
    int month = field(date, MONTH_OF_YEAR);
    int day = field(date, DAY_OF_MONTH);
    boolean isUndecided = false;
    if (spelling == DateSpelling.YEAR_LAST) {
      // 6.1.7601 is a version. The year 9999 stands for "never" in many tables.
      if (year < 1500 || (year > 2200 && year != 9999)) {
        return false;
      }
      boolean isOpen = style.order() == null && spelling.separatorIn(text) != '.';
      isUndecided = isOpen && month <= 12 && day <= 12 && month != day;
      if (style.order() == DateOrder.MDY || (isOpen && month > 12)) {
        day = month;
        month = field(date, DAY_OF_MONTH);
      }
    }
    boolean isTime =
        position.getIndex() == text.length()
            ? setDay(year, month, day, into)
            : readClock(text, position, spelling, year, month, day, style, into);
    if (isUndecided) {
      into.set(Form.UNDECIDED_TIME);
    }
    return isTime;
  }

  private static boolean readClock(
      String text,
      ParsePosition position,
      DateSpelling spelling,
      int year,
      int month,
      int day,
      TimeStyle style,
      Reading into) {
    TemporalAccessor clock =
        skipJoint(text, position)
            ? (spelling == DateSpelling.BASIC ? BASIC_CLOCK : CLOCK).parseUnresolved(text, position)
            : null;
    ClockSuffix suffix = clock == null ? null : ClockSuffix.of(text, position.getIndex());
    if (clock == null
        || suffix == null
        || (suffix.year() != TimeStyle.NO_YEAR && year != TimeStyle.NO_YEAR)) {
      return false;
    }
    int hour = suffix.hourOfDay(field(clock, HOUR_OF_DAY));
    int minute = field(clock, MINUTE_OF_HOUR);
    int second = field(clock, SECOND_OF_MINUTE);
    if (hour < 0 || hour > 23 || minute > 59 || second > 60) {
      return false;
    }
    // As in java.time, a leap second is taken for the second before it.
    int secondOfDay = 3600 * hour + 60 * minute + Math.min(second, 59);
    int anyYear = year == TimeStyle.NO_YEAR ? suffix.year() : year;
    int nanos = field(clock, NANO_OF_SECOND);
    if (!style.setMoment(
        anyYear, month, day, secondOfDay, nanos, suffix.namesZone() ? 0 : TimeStyle.LOCAL, into)) {
      return false;
    }
    return into.form() != Form.MOMENT
        || !suffix.namesZone()
        || suffix.moveToItsZone(into, style.zone());
  }

  private static boolean skipJoint(String text, ParsePosition position) {
    for (String joint : JOINTS) {
      if (text.startsWith(joint, position.getIndex())) {
        position.setIndex(position.getIndex() + joint.length());
        return true;
      }
    }
    return false;
  }

  /** The date alone says which day is meant, so its weekday is not checked. */
  static int afterWeekday(byte[] bytes, int from, int to) {
    int end = CalendarNames.WEEKDAYS.endOfName(bytes, from, to);
    return end == from ? from : DateSpelling.endOfPunctuation(bytes, end, to);
  }

  /** ctime pads its day with a space, and newer libraries put a narrow one before AM. */
  private static String singleSpaced(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, UTF_8)
        .replace('\u202f', ' ')
        .replace('\u00a0', ' ')
        .replace("  ", " ");
  }

  private static int field(TemporalAccessor parsed, ChronoField field) {
    return parsed.isSupported(field) ? (int) parsed.getLong(field) : 0;
  }

  /** Ends a clock whose last, optional part is its seconds. */
  private static DateTimeFormatter withFraction(DateTimeFormatterBuilder clock) {
    for (char mark : new char[] {'.', ','}) {
      clock
          .optionalStart()
          .appendLiteral(mark)
          .appendFraction(NANO_OF_SECOND, 1, 9, false)
          .optionalEnd();
    }
    return clock.toFormatter(Locale.US);
  }
}
