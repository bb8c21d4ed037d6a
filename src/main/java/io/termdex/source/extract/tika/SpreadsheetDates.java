package io.termdex.source.extract.tika;

import java.io.IOException;
import java.nio.CharBuffer;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.sax.ContentHandlerDecorator;
import org.jspecify.annotations.Nullable;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/**
 * Writes Excel's dates as ISO 8601. Tika takes one format for all dates and times, and counts days
 * from 1900 even where the workbook counts from 1904. So it is given a format that no typed text
 * has, and the cells in that format are rewritten here.
 */
final class SpreadsheetDates extends ContentHandlerDecorator {
  static final String CELL_FORMAT = "yyyy-mm-dd::hh:mm:ss";

  private static final Pattern CELL =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)::(\\d\\d:\\d\\d:\\d\\d)");
  private static final LocalDateTime DAY_ZERO = LocalDateTime.of(1899, 12, 31, 0, 0);
  private static final int DAYS_FROM_1900_TO_1904 = 1462;

  /**
   * Tika does not say which format a cell had. In a workbook that has formats for durations, a cell
   * of fewer days than this is taken for a duration, and not for a date early in 1900.
   */
  private static final int DAYS_BEFORE_MARCH = 60;

  private final TikaInputStream workbook;
  private final Metadata metadata;
  private final ParseContext context;
  private @Nullable WorkbookCalendar calendar;

  SpreadsheetDates(
      ContentHandler handler, TikaInputStream workbook, Metadata metadata, ParseContext context) {
    super(handler);
    this.workbook = workbook;
    this.metadata = metadata;
    this.context = context;
  }

  @Override
  public void characters(char[] characters, int start, int length) throws SAXException {
    if (length == CELL_FORMAT.length()
        && Headings.typeOf(metadata).matches(".*(excel|spreadsheetml).*")) {
      Matcher cell = CELL.matcher(CharBuffer.wrap(characters, start, length));
      if (cell.matches()) {
        String text = format(LocalDateTime.parse(cell.group(1) + "T" + cell.group(2)));
        super.characters(text.toCharArray(), 0, text.length());
        return;
      }
    }
    super.characters(characters, start, length);
  }

  /** A space stands before the time, because a T would make one token of the day and the hour. */
  private String format(LocalDateTime cell) throws SAXException {
    Duration time = Duration.between(DAY_ZERO, cell);
    boolean isEarly = time.toDays() < DAYS_BEFORE_MARCH;
    if (time.toDays() < 1 || (isEarly && !calendar().hasOnlyDates())) {
      return "%02d:%02d:%02d".formatted(time.toHours(), time.toMinutesPart(), time.toSecondsPart());
    }
    // Excel counts a 29 February 1900 that never was, so the calendars are a day closer before it.
    int shift = calendar().countsFrom1904() ? DAYS_FROM_1900_TO_1904 - (isEarly ? 1 : 0) : 0;
    String day = cell.toLocalDate().plusDays(shift).toString();
    return cell.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? day
        : day + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(cell);
  }

  private WorkbookCalendar calendar() throws SAXException {
    if (calendar == null) {
      try {
        calendar = WorkbookCalendar.of(workbook.getPath(), context);
      } catch (IOException | TikaException e) {
        throw new SAXException(e);
      }
    }
    return calendar;
  }
}
