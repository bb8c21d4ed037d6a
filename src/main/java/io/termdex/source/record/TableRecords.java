package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.Skip;
import io.termdex.source.document.UnreadableException;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Makes records of a table's rows, whatever the file's format. The first rows decide which is the
 * header, and how each column's values are read.
 *
 * <p>Gather rows for as long as {@link #wantsMore} says, give them to {@link #startingWith}, {@link
 * #add} the others, and call {@link #finish}.
 */
public final class TableRecords {
  static final int FIRST_ROWS = 1000;
  private static final int FIRST_BYTES = 1 << 20;
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?i)(grand )?totals?:?|(sum|summe|gesamt|gesamtsumme|totale|totaal|合计|总计):?");
  private static final int LONGEST_TOTAL_BYTES = 16;

  /** Empty if the table has no header. */
  private final List<String> headerCells;

  private final Origin origin;
  private final DocumentSink sink;
  private final RecordBuilder record;
  private final String[] names;
  private final ValueReader[] readers;
  private final ValueReader readerOfOtherColumns;

  /** How many cells a row needs, and how many it may fill. */
  private final int minCells;

  private final int maxCells;

  /** A shorter row is filled up to so many cells with empty ones. */
  private final int filledCells;

  private final byte[] headerStart;
  private final boolean lacksHeader;
  private final boolean mayEndInTotals;
  private final Cells copied = new Cells();

  /** A row that looks like totals, and waits to see whether it is the last. */
  private @Nullable TableRow held;

  TableRecords(
      TableHeader header, ValueReader reader, Origin origin, ReadOptions options, DocumentSink sink)
      throws UnreadableException {
    header.check();

    this.origin = origin;
    this.sink = sink;
    TableRow row = header.row();
    headerCells = header.exists() ? row.cells() : List.of();
    List<String> columns = options.columns();
    List<String> given = columns.isEmpty() ? headerCells : columns;
    names = new String[(given.isEmpty() ? row.cells() : given).size()];
    Arrays.setAll(
        names, i -> i < given.size() && !given.get(i).isBlank() ? given.get(i) : unnamed(i));
    readers = new ValueReader[names.length];
    List<List<String>> firstRows =
        header.rowsOfData().stream()
            .filter(data -> data.fault() == null && !data.cells().equals(headerCells))
            .map(TableRow::cells)
            .toList();
    Arrays.setAll(readers, column -> readerOf(column, firstRows, reader));
    readerOfOtherColumns = reader;
    int fullCells = header.exists() ? Math.min(row.width(), given.size()) : columns.size();
    minCells = leavesOutEmptyEnds(firstRows, fullCells) ? 2 : fullCells;
    filledCells = minCells < fullCells ? fullCells : 0;
    maxCells = given.isEmpty() ? Integer.MAX_VALUE : given.size();
    headerStart = row.cell(0).getBytes(UTF_8);
    lacksHeader = header.exists() && row.isEmpty();
    mayEndInTotals =
        header.exists()
            && !options.statesHeader()
            && firstRows.stream().filter(cells -> TOTAL.matcher(cells.get(0)).matches()).count()
                < 2;
    record = new RecordBuilder(origin, options, sink);
    if (!row.isEmpty()) {
      record.requireColumns(List.of(names));
    }
  }

  /** Whether so many rows, of so many bytes in all, are too few to decide by. */
  public static boolean wantsMore(int rows, long bytes) {
    return rows < FIRST_ROWS && bytes < FIRST_BYTES;
  }

  /**
   * Gives the sink the records of a table's first rows, and any doubt about its header.
   *
   * @throws UnreadableException if the table has no usable header
   */
  public static TableRecords startingWith(
      List<TableRow> firstRows,
      boolean hasHeader,
      Origin origin,
      ReadOptions options,
      DocumentSink sink)
      throws IOException {
    List<TableRow> rows = firstRows.stream().filter(row -> !row.isEmpty()).toList();
    TableHeader header = TableHeader.find(rows, hasHeader, options);
    var table = new TableRecords(header, options.valueReader(), origin, options, sink);
    header.reportDoubt(origin, sink);
    for (TableRow row : header.rowsOfData()) {
      table.add(row);
    }
    return table;
  }

  /**
   * Whether the table's writer ends each row at its last value. Then several rows are short and
   * none ends in an empty cell. Two short rows that add up to a whole one are no sign of it, as a
   * line break in a bare cell leaves those.
   */
  private static boolean leavesOutEmptyEnds(List<List<String>> rows, int fullCells) {
    int shortRows = 0;
    int halves = 0;
    for (int i = 0; i < rows.size(); i++) {
      int count = rows.get(i).size();
      if (rows.get(i).get(count - 1).isEmpty()) {
        return false;
      }
      if (i + 1 < rows.size()
          && count + rows.get(i + 1).size() == fullCells + 1
          && count < fullCells) {
        halves += 2;
      }
      shortRows += count > 1 && count < fullCells ? 1 : 0;
    }
    return shortRows > 1 && shortRows > 2 * halves;
  }

  /** Makes the reader of a column from its values in the first rows. */
  static ValueReader readerOf(int column, List<List<String>> firstRows, ValueReader reader) {
    List<BytesRef> values = new ArrayList<>();
    for (List<String> row : firstRows) {
      if (column < row.size() && !row.get(column).isEmpty()) {
        values.add(new BytesRef(row.get(column)));
      }
    }
    return reader.forColumn(values);
  }

  /** A column with no name is called as Spark calls it: {@code _c0}, {@code _c1} and so on. */
  static String unnamed(int column) {
    return "_c" + column;
  }

  /** Takes the next row. One that does not fit the columns is skipped as broken. */
  public void add(TableRow row) throws IOException {
    copied.set(row.cells());
    add(row.number(), copied, row.fault());
  }

  void add(long number, Cells cells, @Nullable UnreadableException fault) throws IOException {
    int width = cells.width();
    if (fault == null && width == 0) {
      return;
    }
    if (lacksHeader) {
      throw new UnreadableException(
          "no_header",
          "The table's first %d rows are empty. Remove them, or add the file with header=false."
              .formatted(FIRST_ROWS));
    }
    addHeldRow();
    if (fault != null) {
      sink.skip(fault.toSkip(origin, number));
    } else if (!repeatsHeader(cells)) {
      addData(number, cells, width);
    }
  }

  private void addData(long number, Cells cells, int width) throws IOException {
    if (width > maxCells || cells.count() < minCells) {
      sink.skip(misfit(cells.count()).toSkip(origin, number));
    } else if (mayEndInTotals && looksLikeTotals(cells)) {
      held = new TableRow(number, cells.texts());
    } else {
      addRecord(number, cells);
    }
  }

  /** Files that were joined repeat their header. */
  private boolean repeatsHeader(Cells cells) {
    return cells.startsWithCell(headerStart) && minCells > 1 && cells.texts().equals(headerCells);
  }

  private UnreadableException misfit(int cellCount) {
    return UnreadableException.brokenRecord(
        "The table has %d columns and the row has %d cells. Quote cells that hold the delimiter or a line break, or %s. With header=false and no columns, every row is read as it is."
            .formatted(
                names.length,
                cellCount,
                cellCount > maxCells
                    ? "name all columns with columns=a,b,c and header=true, or give the right delimiter="
                    : "end the row with empty cells"));
  }

  private static boolean looksLikeTotals(Cells cells) {
    int length = cells.to(0) - cells.from(0);
    if (cells.count() < 2 || length < 3 || length > LONGEST_TOTAL_BYTES) {
      return false;
    }
    byte first = cells.bytes()[cells.from(0)];
    return (first < 0 || "tTgGsS".indexOf(first) >= 0) && TOTAL.matcher(cells.text(0)).matches();
  }

  private void addRecord(long number, Cells cells) throws IOException {
    record.begin();
    byte[] bytes = cells.bytes();
    int count = Math.min(cells.count(), maxCells);
    for (int i = 0; i < Math.min(count, names.length); i++) {
      record.add(names[i], bytes, cells.from(i), cells.to(i), readers[i]);
    }
    for (int i = count; i < filledCells; i++) {
      record.add(names[i], bytes, 0, 0, readers[i]);
    }
    for (int i = names.length; i < count; i++) {
      record.add(unnamed(i), bytes, cells.from(i), cells.to(i), readerOfOtherColumns);
    }
    record.end(number);
  }

  boolean holdsRow() {
    return held != null;
  }

  /** Takes a row that looked like totals as a record, since more rows follow it. */
  void addHeldRow() throws IOException {
    if (held != null) {
      var cells = new Cells();
      cells.set(held.cells());
      addRecord(held.number(), cells);
      held = null;
    }
  }

  /** Ends the table. A last row of totals is skipped, since it would double every sum. */
  public void finish() throws IOException {
    if (held != null) {
      sink.skip(
          new Skip(
              origin,
              held.number(),
              "totals_row",
              "The last row starts with '%s', so it was left out as the table's totals. Add the file with header=true if it is a record."
                  .formatted(held.cell(0))));
    }
  }
}
