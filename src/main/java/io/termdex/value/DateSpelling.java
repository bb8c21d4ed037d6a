package io.termdex.value;

import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.YEAR;

import java.text.ParsePosition;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.format.TextStyle;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The spellings of the date that starts a time. A look at a value's first bytes picks one, so that
 * other text never meets a formatter.
 */
enum DateSpelling {
  /** 2026-12-02, 2026/12/2 or 2026.12.02. */
  YEAR_FIRST("y/m/d"),
  /** The date of 20261202T140001Z. */
  BASIC("yMD"),
  /** 15.11.2026 or 11/15/2026. It is parsed as day first, and the caller may swap the two. */
  YEAR_LAST("d/m/y"),
  /** 9 Sep 2025, 02/Dec/2026 or 02-DEC-2026. */
  DAY_AND_NAME("d/N[,]/y"),
  /** Sep 9, 2025, or the Dec 2 of syslog and of ctime. */
  NAME_AND_DAY("N/d[,][/y]");

  private static final String SEPARATORS = "-/. ";

  private final DateTimeFormatter formatter;

  /** In a layout, N is a month's name, and M and D have two digits where m and d may have one. */
  DateSpelling(String layout) {
    var builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    for (int at = 0; at < layout.length(); at++) {
      switch (layout.charAt(at)) {
        case 'y' -> builder.appendValue(YEAR, 4);
        case 'M' -> builder.appendValue(MONTH_OF_YEAR, 2);
        case 'D' -> builder.appendValue(DAY_OF_MONTH, 2);
        case 'm' -> builder.appendValue(MONTH_OF_YEAR, 1, 2, SignStyle.NOT_NEGATIVE);
        case 'd' -> builder.appendValue(DAY_OF_MONTH, 1, 2, SignStyle.NOT_NEGATIVE);
        case 'N' ->
            builder
                .parseLenient()
                .appendText(MONTH_OF_YEAR, TextStyle.FULL)
                .parseStrict()
                .appendPattern("['t'][.]");
        case '[' -> builder.optionalStart();
        case ']' -> builder.optionalEnd();
        default -> builder.appendLiteral(layout.charAt(at));
      }
    }
    formatter = builder.toFormatter(Locale.US);
  }

  /** The only spelling that a text which starts so could have, or null. */
  static @Nullable DateSpelling of(byte[] bytes, int from, int to) {
    int first = Ascii.endOfDigits(bytes, from, to);
    int digits = first - from;
    if (digits == 0) {
      int name = CalendarNames.MONTHS.endOfName(bytes, from, to);
      int day = endOfPunctuation(bytes, name, to);
      return name > from && day < to && Ascii.isDigit(bytes[day]) ? NAME_AND_DAY : null;
    }
    if (first == to || (digits > 2 && digits != 4)) {
      return digits == 8 && to - first > 4 && bytes[first] == 'T' ? BASIC : null;
    }
    byte separator = bytes[first];
    if (SEPARATORS.indexOf(separator) < 0) {
      return null;
    }
    int second = Ascii.endOfDigits(bytes, first + 1, to);
    int middleDigits = second - first - 1;
    if (middleDigits == 0) {
      return digits < 4 && CalendarNames.MONTHS.endOfName(bytes, second, to) > second
          ? DAY_AND_NAME
          : null;
    }
    if (middleDigits > 2 || second == to || bytes[second] != separator || separator == ' ') {
      return null;
    }
    int lastDigits = Ascii.endOfDigits(bytes, second + 1, to) - second - 1;
    if (digits < 4) {
      return lastDigits == 4 ? YEAR_LAST : null;
    }
    // 2026.1.2 is a version.
    int fewest = separator == '.' ? 2 : 1;
    return middleDigits >= fewest && lastDigits >= fewest && lastDigits <= 2 ? YEAR_FIRST : null;
  }

  /** Passes over the full stop or the comma, and the spaces, that may follow a name. */
  static int endOfPunctuation(byte[] bytes, int from, int to) {
    int at = from < to && (bytes[from] == '.' || bytes[from] == ',') ? from + 1 : from;
    while (at < to && bytes[at] == ' ') {
      at++;
    }
    return at;
  }

  /** The character between the parts of the date that starts this text. */
  char separatorIn(String text) {
    int at = 0;
    while (Ascii.isDigit(text.charAt(at))) {
      at++;
    }
    return this == NAME_AND_DAY ? ' ' : text.charAt(at);
  }

  /** Parses the date that starts the text, and checks none of its numbers. Null if it has none. */
  @Nullable TemporalAccessor parse(String text, ParsePosition position) {
    return formatter.parseUnresolved(text.replace(separatorIn(text), '/'), position);
  }
}
