package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.UnreadableException;
import io.termdex.source.record.CsvSplitter.Ending;
import io.termdex.source.text.Lines;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the rows of CSV, empty ones too. If a quote is not closed rightly, its line is a
 * broken row, and the next line starts a row again.
 *
 * <p>How a row is read depends only on the text from its start on. {@link CsvCuts} relies on that.
 */
final class CsvRows {
  /** The memory that a line takes besides its text, while it is held. */
  static final int LINE_OVERHEAD_BYTES = 64;

  /** The code with which {@link #next} refuses the file. */
  static final String UNCLOSED_QUOTE = "line_too_long";

  /** A slice does not know its lines' numbers in the file, so a message shows a row's start. */
  private static final int SHOWN_CHARACTERS = 80;

  /** A quote in TSV is text if this many lines from it on each have the table's cells. */
  private static final int WHOLE_TSV_LINES = 20;

  /** A copy of a line that was read ahead. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Line(long number, long offset, byte[] text, @Nullable UnreadableException fault) {
    static Line of(Lines lines) {
      byte[] text = Arrays.copyOfRange(lines.bytes(), lines.from(), lines.to());
      return new Line(lines.number(), lines.offset(), text, lines.fault());
    }
  }

  private final Deque<Line> ahead;

  /** Null while a delimiter is being tried, which reads only the lines in {@code ahead}. */
  private final @Nullable Lines source;

  private final CsvSplitter splitter;
  private final boolean isTsv;

  /** How many cells the header has, or 0 while it is still being looked for. */
  private final int headerCells;

  /**
   * The line at which the last search for a closing quote failed. A quote that is left open on an
   * earlier line would fail there too, and searching again would take quadratic time.
   */
  private long brokenAt;

  /** The number of the furthest line that any row so far has depended on. */
  private long furthest;

  private boolean hasMetEndInQuotes;
  private long number;
  private long offset;
  private @Nullable UnreadableException fault;

  /** Reads the rows of some lines that were read ahead, and then of those that the source has. */
  CsvRows(List<Line> ahead, @Nullable Lines source, char delimiter, int headerCells) {
    this.ahead = new ArrayDeque<>(ahead);
    this.source = source;
    this.splitter = new CsvSplitter(delimiter);
    this.isTsv = delimiter == '\t';
    this.headerCells = headerCells;
  }

  /** Where the next row starts in the text, or -1 if there is none. */
  long nextOffset() throws IOException {
    Line next = nextLine();
    if (next == null) {
      return -1;
    }
    ahead.addFirst(next);
    return next.offset();
  }

  /** Goes to the next row, and returns false if there is none. */
  boolean next() throws IOException {
    Line first = ahead.pollFirst();
    Ending ending;
    if (first != null) {
      number = first.number();
      offset = first.offset();
      fault = first.fault();
      ending = splitter.start(first.text(), 0, first.text().length);
    } else if (source != null && source.next()) {
      number = source.number();
      offset = source.offset();
      fault = source.fault();
      ending = splitter.start(source.bytes(), source.from(), source.to());
      first = ending == Ending.WHOLE ? null : Line.of(source);
    } else {
      return false;
    }
    furthest = Math.max(furthest, number);
    if (first != null && ending != Ending.WHOLE) {
      if (ending == Ending.BROKEN || number < brokenAt || !joinLinesAfter(first)) {
        takeWithStrayQuote(first);
      }
    }
    return true;
  }

  /** Reads on to the end of the row. If it has none, puts the lines back and returns false. */
  private boolean joinLinesAfter(Line first) throws IOException {
    List<Line> lines = new ArrayList<>();
    long size = first.text().length;
    boolean areWholeRows = isWholeTsvRow(first);
    Ending ending = Ending.IN_QUOTES;
    while (ending == Ending.IN_QUOTES && !(areWholeRows && lines.size() == WHOLE_TSV_LINES)) {
      Line line = nextLine();
      if (line == null) {
        hasMetEndInQuotes = true;
        break;
      }
      furthest = Math.max(furthest, line.number());
      lines.add(line);
      size += line.text().length + LINE_OVERHEAD_BYTES;
      areWholeRows = areWholeRows && isWholeTsvRow(line);
      if (source != null && size > source.maxBytes()) {
        if (areWholeRows) {
          break;
        }
        // There is no telling where the next row starts.
        throw UnreadableException.pastLimit(
            UNCLOSED_QUOTE,
            "The quote in the row that starts with '%s' is not closed within %d bytes"
                .formatted(
                    StringUtils.abbreviate(new String(first.text(), UTF_8), SHOWN_CHARACTERS),
                    source.maxBytes()),
            "line-size and the heap, or close the quote");
      }
      ending = splitter.resume(line.text(), 0, line.text().length);
    }
    if (ending == Ending.WHOLE && !areWholeRows) {
      lines.forEach(line -> fault = fault == null ? line.fault() : fault);
      return true;
    }
    if (!areWholeRows) {
      brokenAt = number + lines.size();
    }
    for (int i = lines.size() - 1; i >= 0; i--) {
      ahead.addFirst(lines.get(i));
    }
    return false;
  }

  private @Nullable Line nextLine() throws IOException {
    return ahead.isEmpty() && source != null && source.next() ? Line.of(source) : ahead.pollFirst();
  }

  /** In TSV, quotes never join lines that each have the header's number of cells. */
  private boolean isWholeTsvRow(Line line) {
    if (!isTsv || headerCells < 2) {
      return false;
    }
    int cells = 1;
    for (byte character : line.text()) {
      cells += character == '\t' ? 1 : 0;
    }
    return cells == headerCells;
  }

  /** Most programs write TSV with no quoting, so there a quote that pairs with nothing is text. */
  private void takeWithStrayQuote(Line line) {
    if (isTsv) {
      cells().set(List.of(new String(line.text(), UTF_8).split("\t", -1)));
      return;
    }
    cells().clear();
    if (fault == null) {
      fault =
          UnreadableException.brokenRecord(
              "A quoted cell is not closed, or text follows its closing quote. Write a quote inside"
                  + " a cell as two quotes.");
    }
  }

  long furthest() {
    return furthest;
  }

  /** Whether a quote was still open at the end of the text, so that more text may yet close it. */
  boolean hasMetEndInQuotes() {
    return hasMetEndInQuotes;
  }

  /** The number of the row's first line. */
  long number() {
    return number;
  }

  /** Where the row starts in the text. */
  long offset() {
    return offset;
  }

  Cells cells() {
    return splitter.cells();
  }

  /** Why the row cannot be used, if it cannot. */
  @Nullable UnreadableException fault() {
    return fault;
  }

  boolean isEmpty() {
    return fault == null && cells().width() == 0;
  }

  /** Returns the next rows that are not empty, until they have so many cells. */
  List<TableRow> take(int cellCount) throws IOException {
    List<TableRow> rows = new ArrayList<>();
    for (long taken = 0; taken < cellCount && next(); ) {
      if (!isEmpty()) {
        taken += cells().count();
        rows.add(new TableRow(number, cells().texts(), fault));
      }
    }
    return rows;
  }
}
