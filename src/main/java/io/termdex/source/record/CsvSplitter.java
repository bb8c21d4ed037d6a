package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.analysis.Bytes;
import java.util.Arrays;

/**
 * Splits one row of CSV into cells, a line at a time. Quotes are as in RFC 4180, but one inside a
 * bare cell is text, and white space around a cell is dropped.
 *
 * <p>Libraries read a whole stream and cannot go on after an error. Here a stray quote must cost
 * one row only, and {@link CsvCuts} must be able to start in the middle of a cell.
 */
final class CsvSplitter {
  /** How a line left its row. */
  enum Ending {
    WHOLE,
    IN_QUOTES,
    /** Text follows a closing quote. */
    BROKEN
  }

  private static final byte QUOTE = '"';
  private static final byte[] LINE_BREAK = {'\n'};

  private final byte[] delimiter;
  private final Cells cells = new Cells();

  /** Where the text of the open quoted cell starts and ends, with doubled quotes made single. */
  private int quotedFrom;

  private int quotedTo;

  CsvSplitter(char delimiter) {
    this.delimiter = String.valueOf(delimiter).getBytes(UTF_8);
  }

  Cells cells() {
    return cells;
  }

  /** Starts a row with this line. */
  Ending start(byte[] line, int from, int to) {
    cells.clear();
    cells.append(line, from, to);
    return split(0, false);
  }

  /** Goes on with the next line of a row that ended {@link Ending#IN_QUOTES}. */
  Ending resume(byte[] line, int from, int to) {
    int at = cells.length();
    cells.append(LINE_BREAK, 0, 1);
    cells.append(line, from, to);
    return split(at, true);
  }

  /** Tells how this line would leave a row if it started inside a quoted cell. */
  Ending startInQuotes(byte[] line, int from, int to) {
    cells.clear();
    cells.append(line, from, to);
    quotedFrom = 0;
    quotedTo = 0;
    return split(0, true);
  }

  private Ending split(int from, boolean startsInQuotes) {
    byte[] text = cells.bytes();
    int end = cells.length();
    boolean inQuotes = startsInQuotes;
    for (int at = from; at <= end; at += delimiter.length) {
      if (!inQuotes) {
        at = skipSpace(text, at, end);
        inQuotes = at < end && text[at] == QUOTE;
        if (inQuotes) {
          quotedFrom = ++at;
          quotedTo = at;
        }
      }
      if (inQuotes) {
        at = readQuoted(text, at, end);
        if (at < 0) {
          return Ending.IN_QUOTES;
        }
        at = skipSpace(text, at, end);
        if (at < end && !isDelimiter(text, at, end)) {
          return Ending.BROKEN;
        }
        cells.mark(quotedFrom, quotedTo);
        inQuotes = false;
      } else {
        int start = at;
        at = findDelimiter(text, at, end);
        cells.mark(start, trimEnd(text, start, at));
      }
    }
    return Ending.WHOLE;
  }

  /** Returns the place after the closing quote, or -1 if the line has none. */
  private int readQuoted(byte[] text, int from, int end) {
    int at = from;
    while (true) {
      int quote = Bytes.indexOf(text, at, end, QUOTE);
      if (quotedTo < at) {
        System.arraycopy(text, at, text, quotedTo, quote - at);
      }
      quotedTo += quote - at;
      if (quote == end) {
        return -1;
      }
      if (quote + 1 == end || text[quote + 1] != QUOTE) {
        return quote + 1;
      }
      text[quotedTo++] = QUOTE;
      at = quote + 2;
    }
  }

  private int findDelimiter(byte[] text, int from, int end) {
    int at = Bytes.indexOf(text, from, end, delimiter[0]);
    while (delimiter.length > 1 && at < end && !isDelimiter(text, at, end)) {
      at = Bytes.indexOf(text, at + 1, end, delimiter[0]);
    }
    return at;
  }

  private boolean isDelimiter(byte[] text, int at, int end) {
    return text[at] == delimiter[0]
        && Arrays.equals(
            text, at, Math.min(end, at + delimiter.length), delimiter, 0, delimiter.length);
  }

  private int skipSpace(byte[] text, int from, int end) {
    int at = from;
    while (at < end && text[at] <= ' ' && !isDelimiter(text, at, end)) {
      if (Character.isWhitespace(text[at])) {
        at++;
      } else if (at + 3 <= end && isWideSpace(text, at)) {
        at += 3;
      } else {
        break;
      }
    }
    return at;
  }

  private static int trimEnd(byte[] text, int from, int to) {
    int end = to;
    while (end > from && text[end - 1] <= ' ') {
      if (Character.isWhitespace(text[end - 1])) {
        end--;
      } else if (end - 3 >= from && isWideSpace(text, end - 3)) {
        end -= 3;
      } else {
        break;
      }
    }
    return end;
  }

  /** Each of Unicode's spaces beyond ASCII takes three bytes. */
  private static boolean isWideSpace(byte[] text, int at) {
    return (text[at] & 0xF0) == 0xE0
        && (text[at + 1] & text[at + 2]) < 0
        && Character.isWhitespace(
            ((text[at] & 0x0F) << 12) | ((text[at + 1] & 0x3F) << 6) | (text[at + 2] & 0x3F));
  }
}
