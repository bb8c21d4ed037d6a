package io.termdex.source.record;

import io.termdex.source.record.CsvRecords.RowStart;
import io.termdex.source.text.Lines;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the rows of a file of CSV, or of a slice. It also finds the first
 * <em>unsettled</em> row: one that could be read differently if text were appended to the file,
 * such as a row with an open quote or no line ending. The next import resumes there.
 */
final class CsvPass {
  private final CsvLayout layout;
  private final Lines lines;
  private final TableRecords table;
  private final CsvRows rows;
  private final boolean isFromTop;
  private boolean stoppedAtRow;
  private long furthest;
  private long unsettledOffset;
  private long unsettledNumber;

  private CsvPass(CsvLayout layout, Lines lines, TableRecords table, boolean isFromTop) {
    this.layout = layout;
    this.lines = lines;
    this.table = table;
    this.isFromTop = isFromTop;
    rows = layout.rows(isFromTop ? layout.lines() : List.of(), lines);
  }

  /** {@code lines} has already given the layout its first lines. */
  static CsvPass fromTop(CsvLayout layout, Lines lines, TableRecords table) {
    return new CsvPass(layout, lines, table, true);
  }

  static CsvPass belowHeader(CsvLayout layout, Lines lines, TableRecords table) {
    return new CsvPass(layout, lines, table, false);
  }

  /** Adds the rows that start before this offset in the lines' text, and counts their lines. */
  long readUpTo(long endOffset) throws IOException {
    long firstLine = isFromTop ? layout.header().firstNumber() : 0;
    boolean hasRow = rows.next();
    for (; hasRow && rows.offset() < endOffset; hasRow = rows.next()) {
      // A row that looks like totals depends on the empty rows after it, and on whether more
      // follow.
      if (rows.furthest() > furthest && !(table.holdsRow() && rows.isEmpty())) {
        unsettledOffset = rows.offset();
        unsettledNumber = rows.number();
      }
      furthest = rows.furthest();
      if (rows.number() >= firstLine) {
        table.add(rows.number(), rows.cells(), rows.fault());
      }
    }
    stoppedAtRow = hasRow;
    long lineCount = hasRow ? rows.number() - 1 : lines.number();
    while (table.holdsRow() && hasRow && rows.isEmpty()) {
      hasRow = rows.next();
    }
    if (hasRow) {
      table.addHeldRow();
    }
    table.finish();
    return lineCount;
  }

  /**
   * Returns the first unsettled row, or the file's end if all rows are settled. Returns null if no
   * row of this pass depends on the file's last line.
   *
   * @param start where the pass started in the file
   */
  @Nullable RowStart unsettled(SharedText text, long start) throws IOException {
    if (!table.holdsRow()) {
      if (furthest == 0 || furthest < lines.number() || lines.next()) {
        return null;
      }
      if (!rows.hasMetEndInQuotes() && text.endsInLineFeed()) {
        return stoppedAtRow ? null : new RowStart(text.end(), furthest);
      }
    }
    return isFromTop && unsettledNumber <= layout.header().row().number()
        ? new RowStart(0, 0)
        : new RowStart(start + unsettledOffset, unsettledNumber - 1);
  }

  CsvLayout layout() {
    return layout;
  }

  TableColumns columns() {
    return table.columns();
  }
}
