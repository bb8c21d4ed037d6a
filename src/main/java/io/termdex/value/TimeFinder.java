package io.termdex.value;

/**
 * Finds where a time ends that starts a longer text, such as a line of a log. It goes by shape
 * alone, and leaves it to a {@link ValueReader} to say which moment is meant.
 */
public final class TimeFinder {
  public static final int NONE = -1;

  private static final int ISO_DATE = "2026-12-02T".length();
  private static final int GREATEST_OFFSET_HOURS = 14;

  private TimeFinder() {}

  /** The end of the date and the time of day that start here, or {@link #NONE}. */
  public static int endOfTime(byte[] bytes, int from, int to) {
    if (isIsoDate(bytes, from, to)) {
      return endOfClock(bytes, from + ISO_DATE, to);
    }
    if (LogTimes.startsWithShortDate(bytes, from, to)) {
      return endOfClock(bytes, from + "26/12/02 ".length(), to);
    }
    int date = WrittenTimes.afterWeekday(bytes, from, to);
    DateSpelling spelling = DateSpelling.of(bytes, date, to);
    if (spelling == null) {
      return NONE;
    }
    if (spelling == DateSpelling.BASIC) {
      int clock = date + "20261202T".length();
      int end = Ascii.endOfDigits(bytes, clock, to);
      return end - clock == "090000".length() ? endOfSuffix(bytes, end, to) : NONE;
    }
    int third = afterPart(bytes, afterPart(bytes, date, to), to);
    int end = spelling == DateSpelling.NAME_AND_DAY ? endOfClock(bytes, third, to) : NONE;
    return end == NONE
        ? endOfClock(bytes, afterPart(bytes, third, to), to)
        : endOfYear(bytes, end, to);
  }

  /** The end of the time of day that starts here, with its zone, or {@link #NONE}. */
  public static int endOfClock(byte[] bytes, int from, int to) {
    int colon = Ascii.endOfDigits(bytes, from, to);
    if (colon == from || colon > from + 2 || !isColonAndTwoDigits(bytes, colon, to)) {
      return NONE;
    }
    int at = colon + 3;
    return endOfSuffix(bytes, isColonAndTwoDigits(bytes, at, to) ? at + 3 : at, to);
  }

  private static boolean isIsoDate(byte[] bytes, int from, int to) {
    return to - from > ISO_DATE
        && bytes[from + 4] == '-'
        && bytes[from + 7] == '-'
        && (bytes[from + 10] == ' ' || bytes[from + 10] == 'T')
        && (Ascii.twoDigits(bytes, from)
                | Ascii.twoDigits(bytes, from + 2)
                | Ascii.twoDigits(bytes, from + 5)
                | Ascii.twoDigits(bytes, from + 8))
            >= 0;
  }

  private static boolean isColonAndTwoDigits(byte[] bytes, int at, int to) {
    return at + 2 < to && bytes[at] == ':' && Ascii.twoDigits(bytes, at + 1) >= 0;
  }

  /** Passes over a number or a month's name, and over the separator that follows it. */
  private static int afterPart(byte[] bytes, int from, int to) {
    int at = CalendarNames.MONTHS.endOfName(bytes, from, to);
    at = at > from ? at : Ascii.endOfDigits(bytes, from, to);
    if (at < to && "-/.,:T ".indexOf(bytes[at]) >= 0) {
      at++;
    }
    return at < to && bytes[at] == ' ' ? at + 1 : at;
  }

  /** Passes over a fraction, AM or PM, and a zone. */
  private static int endOfSuffix(byte[] bytes, int from, int to) {
    int at = from;
    if (at + 1 < to && (bytes[at] == '.' || bytes[at] == ',') && Ascii.isDigit(bytes[at + 1])) {
      at = Ascii.endOfDigits(bytes, at + 1, to);
    }
    if (at < to && bytes[at] == 'Z') {
      return at + 1;
    }
    at = endOfHalf(bytes, at, to);
    if (at + 3 < to && bytes[at] == ' ' && isCapital(bytes[at + 1])) {
      int end = at + (at + 4 < to && isCapital(bytes[at + 4]) ? " CEST" : " CET").length();
      boolean isZone = endsWord(bytes, end, to) && ClockSuffix.ofZoneName(bytes, at, end) != null;
      return isZone ? endOfOffset(bytes, end, end, to) : at;
    }
    return endOfOffset(bytes, at, at < to && bytes[at] == ' ' ? at + 1 : at, to);
  }

  /** Newer versions of Java put a narrow space, U+202F, before AM and PM. */
  private static int endOfHalf(byte[] bytes, int from, int to) {
    boolean isNarrow =
        from + 2 < to
            && bytes[from] == (byte) 0xe2
            && bytes[from + 1] == (byte) 0x80
            && bytes[from + 2] == (byte) 0xaf;
    int at = from + (isNarrow ? 3 : 1);
    boolean isHalf =
        at + 1 < to
            && Ascii.lowerCase(bytes[at + 1]) == 'm'
            && (Ascii.lowerCase(bytes[at]) == 'a' || Ascii.lowerCase(bytes[at]) == 'p')
            && (isNarrow || bytes[from] == ' ')
            && endsWord(bytes, at + 2, to);
    return isHalf ? at + 2 : from;
  }

  /** The end of +01, +0100 or +01:00 at {@code sign}, or else {@code from}. */
  private static int endOfOffset(byte[] bytes, int from, int sign, int to) {
    if (sign + 2 >= to || (bytes[sign] != '+' && bytes[sign] != '-')) {
      return from;
    }
    int hours = Ascii.twoDigits(bytes, sign + 1);
    int end = sign + 3;
    int minutes = 0;
    if (isColonAndTwoDigits(bytes, end, to) || (end + 1 < to && Ascii.isDigit(bytes[end]))) {
      end += bytes[end] == ':' ? 3 : 2;
      minutes = Ascii.twoDigits(bytes, end - 2);
    }
    boolean isOffset = hours >= 0 && hours <= GREATEST_OFFSET_HOURS && minutes % 15 == 0;
    return isOffset && endsWord(bytes, end, to) ? end : from;
  }

  /** C's ctime has the year last. */
  private static int endOfYear(byte[] bytes, int from, int to) {
    int end = from + " 2026".length();
    boolean isYear =
        end <= to
            && bytes[from] == ' '
            && (Ascii.twoDigits(bytes, from + 1) == 19 || Ascii.twoDigits(bytes, from + 1) == 20)
            && Ascii.twoDigits(bytes, from + 3) >= 0
            && (end == to || " \t]:".indexOf(bytes[end]) >= 0);
    return isYear ? end : from;
  }

  private static boolean isCapital(byte character) {
    return character >= 'A' && character <= 'Z';
  }

  private static boolean endsWord(byte[] bytes, int at, int to) {
    return at == to || !(Ascii.isLetter(bytes[at]) || Ascii.isDigit(bytes[at]));
  }
}
