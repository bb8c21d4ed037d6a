package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.record.CsvSplitter.Ending;
import io.termdex.source.text.Lines;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;

/**
 * Finds where one slice of a CSV file ends and the next starts. Both mappers work out the same
 * place from the text after their common boundary, and that place is sure to start a row.
 *
 * <p>A line either starts a row or lies inside a quoted cell, and only the text before it tells
 * which. So both readings are followed:
 *
 * <ol>
 *   <li>If no quote from the line on could end a row rightly, the line is in no cell, and starts a
 *       row. In a file with quotes that shows at the first of them. In one without, it shows at the
 *       limit on a row's size.
 *   <li>Or else there are two places where the next row may start. Rows are read from both until
 *       they meet, as they soon do, and the row where they meet is one under either reading.
 * </ol>
 *
 * <p>If the readings never meet, as when every line is a lone quote, the earlier slice takes the
 * rest of the file. Each later slice sees that at its own end, so the work stays linear.
 */
final class CsvCuts {
  private final SharedText text;
  private final CsvLayout layout;
  private final ReadLimits limits;

  CsvCuts(SharedText text, CsvLayout layout, ReadLimits limits) {
    this.text = text;
    this.layout = layout;
    this.limits = limits;
  }

  /**
   * Returns the offset of the row at which the slice that begins at {@code boundary} starts.
   * Returns nothing if the two readings still differ at the later boundary {@code next}: both
   * boundaries then lead to the same row, so the slice between them is empty.
   */
  OptionalLong rowAfter(long boundary, long next) throws IOException {
    long line = lineAfter(boundary);
    long afterCell = endOfRowIfInQuotes(line);
    if (afterCell == line) {
      return OptionalLong.of(line);
    }
    long bound = lineAfter(next);
    try (var one = new RowStarts(line);
        var other = new RowStarts(afterCell)) {
      while (one.at != other.at) {
        RowStarts behind = one.at < other.at ? one : other;
        if (behind.at >= bound) {
          return OptionalLong.empty();
        }
        if (!behind.advance()) {
          break;
        }
      }
      return OptionalLong.of(Math.max(one.at, other.at));
    }
  }

  /**
   * The first line at or after a boundary, but always below the header, which belongs to the first
   * slice.
   */
  private long lineAfter(long boundary) throws IOException {
    long header = text.start() + layout.headerOffset().orElse(text.end());
    return text.lineStart(Math.max(boundary, header + 1));
  }

  /** Where a row would end that has a quoted cell open at this line; the line itself if nowhere. */
  private long endOfRowIfInQuotes(long line) throws IOException {
    var splitter = new CsvSplitter(layout.delimiter());
    Lines lines = linesFrom(line);
    try {
      // This limit, unlike that on a record, is the same whatever a mapper's heap.
      for (long size = 0; size <= limits.lineBytes() && lines.next(); ) {
        Ending ending = splitter.startInQuotes(lines.bytes(), lines.from(), lines.to());
        if (ending == Ending.BROKEN) {
          break;
        }
        if (ending == Ending.WHOLE) {
          return lines.next() ? line + lines.offset() : text.end();
        }
        size += lines.to() - lines.from() + CsvRows.LINE_OVERHEAD_BYTES;
      }
      return line;
    } finally {
      lines.shrink();
    }
  }

  private Lines linesFrom(long line) {
    var lines = new Lines();
    lines.over(text.range(line, text.end()), UTF_8, limits.recordBytes());
    return lines;
  }

  /** Where the rows start under one reading. */
  private final class RowStarts implements AutoCloseable {
    private final long start;
    private final Lines lines;
    private final CsvRows rows;
    private long at;

    RowStarts(long start) {
      this.start = start;
      lines = linesFrom(start);
      rows = layout.rows(List.of(), lines);
      at = start;
    }

    /**
     * Returns false at a quote that is not closed within the limit. This reading is then the wrong
     * one, or else the earlier slice refuses the whole file.
     */
    boolean advance() throws IOException {
      try {
        rows.next();
      } catch (UnreadableException e) {
        if (e.code().equals(CsvRows.UNCLOSED_QUOTE)) {
          return false;
        }
        throw e;
      }
      long offset = rows.nextOffset();
      at = offset < 0 ? text.end() : start + offset;
      return true;
    }

    @Override
    public void close() {
      lines.shrink();
    }
  }
}
