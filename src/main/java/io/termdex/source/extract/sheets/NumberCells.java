package io.termdex.source.extract.sheets;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DateUtil;

/**
 * Spells the cells that a workbook stores as numbers. A cell's format may make it a date, a time, a
 * percentage or a code with leading zeros, but never rounds it, so that sums stay right.
 */
final class NumberCells {
  /** Spreadsheets show no more digits, which hides the error in a sum such as 0.1 + 0.2. */
  private static final MathContext SHOWN_DIGITS = new MathContext(15);

  private static final int MOST_ZEROS = 20;
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

  private enum Look {
    NUMBER,
    PERCENTAGE,
    DATE,
    DURATION
  }

  private record Style(Look look, int leastDigits) {}

  private static final Style GENERAL = new Style(Look.NUMBER, 0);

  private final char decimalMark;
  private final Map<Integer, String> ownFormats = new HashMap<>();
  private final List<Style> styles = new ArrayList<>();
  private boolean countsFrom1904;

  NumberCells(char decimalMark) {
    this.decimalMark = decimalMark;
  }

  void countFrom1904(boolean counts) {
    countsFrom1904 = counts;
  }

  void addFormat(int id, String format) {
    ownFormats.put(id, format);
  }

  /** Takes the next of Excel's cell styles, after all formats. */
  void addStyle(int formatId) {
    String own = ownFormats.get(formatId);
    String format =
        own != null ? own : Objects.toString(BuiltinFormats.getBuiltinFormat(formatId), "");
    // POI lacks the dates that are built into Excel for East Asia.
    boolean isEasternDate =
        own == null && ((formatId >= 27 && formatId <= 36) || (formatId >= 50 && formatId <= 58));
    String symbols = format.replaceAll("\"[^\"]*\"|[\\\\_*].|\\[[^\\]hms][^\\]]*]", "");
    Look look = symbols.contains("%") ? Look.PERCENTAGE : Look.NUMBER;
    if (isEasternDate || DateUtil.isADateFormat(formatId, symbols)) {
      look = symbols.contains("[") ? Look.DURATION : Look.DATE;
    }
    styles.add(new Style(look, format.matches("0+") ? format.length() : 0));
  }

  String ofExcel(double value, int styleIndex) {
    Style style = styleIndex < styles.size() ? styles.get(styleIndex) : GENERAL;
    return switch (style.look()) {
      case NUMBER ->
          value >= 0 && value == Math.rint(value)
              ? StringUtils.leftPad(number(value), style.leastDigits(), '0')
              : number(value);
      case PERCENTAGE -> percentage(value);
      case DATE ->
          value >= 1 ? dateTime(DateUtil.getLocalDateTime(value, countsFrom1904)) : days(value);
      case DURATION -> days(value);
    };
  }

  String number(double value) {
    return spelled(BigDecimal.valueOf(value));
  }

  String percentage(double value) {
    return spelled(BigDecimal.valueOf(value).movePointRight(2)) + "%";
  }

  /** Spells a date that is stored as ISO 8601 like any other. */
  static String ofIsoDate(String date) {
    return date.replaceFirst("T00:00:00(\\.0+)?$", "").replace('T', ' ');
  }

  static String truth(boolean value) {
    return value ? "TRUE" : "FALSE";
  }

  private static String dateTime(LocalDateTime time) {
    String day = time.toLocalDate().toString();
    return time.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? day
        : day + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }

  static String duration(Duration time) {
    Duration length = time.abs();
    String clock =
        "%s%02d:%02d:%02d"
            .formatted(
                time.isNegative() ? "-" : "",
                length.toHours(),
                length.toMinutesPart(),
                length.toSecondsPart());
    return length.toMillisPart() == 0 ? clock : "%s.%03d".formatted(clock, length.toMillisPart());
  }

  private static String days(double days) {
    return duration(Duration.ofMillis(Math.round(days * DAY_MILLIS)));
  }

  private String spelled(BigDecimal value) {
    BigDecimal whole = value.stripTrailingZeros();
    // A whole number may be an id, which needs all of its digits.
    BigDecimal shown = whole.scale() <= 0 ? whole : whole.round(SHOWN_DIGITS).stripTrailingZeros();
    return (Math.abs(shown.scale()) > MOST_ZEROS ? shown.toString() : shown.toPlainString())
        .replace('.', decimalMark);
  }
}
