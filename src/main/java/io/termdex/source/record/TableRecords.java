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
  static final int FIRST_BYTES = 1 << 20;
  static final Pattern TOTAL =
      Pattern.compile(
          "(?i)(grand )?totals?:?|(sum|summe|gesamt|gesamtsumme|totale|totaal|合计|总计):?");
  private static final int LONGEST_TOTAL_BYTES = 16;
  private static final byte[] HIVE_NULL = HiveRows.NULL.getBytes(UTF_8);

  /** Empty if the table has no header. */
  private final List<String> headerCells;

  private final Origin origin;
  private final DocumentSink sink;
  private final RecordBuilder record;
  private final TableColumns columns;
  private final String[] names;
  private final ValueReader[] readers;
  private final ValueReader readerOfOtherColumns;

  private final byte[] headerStart;
  private final boolean lacksHeader;
  private final boolean hasHiveNulls;
  private final Cells copied = new Cells();

  /** A row that looks like totals, and waits to see whether it is the last. */
  private @Nullable TableRow held;

  TableRecords(
      TableHeader header,
      ValueReader reader,
      boolean hasHiveNulls,
      Origin origin,
      ReadOptions options,
      DocumentSink sink)
      throws UnreadableException {
    header.check();

    this.origin = origin;
    this.sink = sink;
    this.hasHiveNulls = hasHiveNulls;
    TableRow row = header.row();
    headerCells = header.exists() ? row.cells() : List.of();
    columns = TableColumns.of(header, reader, options);
    names = columns.names().toArray(String[]::new);
    readers = columns.readers().toArray(ValueReader[]::new);
    readerOfOtherColumns = reader;
    headerStart = row.cell(0).getBytes(UTF_8);
    lacksHeader = header.exists() && row.isEmpty();
    record = new RecordBuilder(origin, options, sink);
    if (!row.isEmpty()) {
      record.requireColumns(List.of(names));
    }
  }

  /** Whether to gather more rows before the header and the columns are decided. */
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
    var table = new TableRecords(header, options.valueReader(), false, origin, options, sink);
    header.reportDoubt(origin, sink);
    for (TableRow row : header.rowsOfData()) {
      table.add(row);
    }
    return table;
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
    if (width > columns.maxCells() || cells.count() < columns.minCells()) {
      sink.skip(misfit(cells.count()).toSkip(origin, number));
    } else if (columns.mayEndInTotals() && looksLikeTotals(cells)) {
      held = new TableRow(number, cells.texts());
    } else {
      addRecord(number, cells);
    }
  }

  /** Files that were joined repeat their header. */
  private boolean repeatsHeader(Cells cells) {
    return cells.is(0, headerStart) && columns.minCells() > 1 && cells.texts().equals(headerCells);
  }

  private UnreadableException misfit(int cellCount) {
    return UnreadableException.brokenRecord(
        "The table has %d columns and the row has %d cells. Quote cells that hold the delimiter or a line break, or %s. With header=false and no columns, every row is read as it is."
            .formatted(
                names.length,
                cellCount,
                cellCount > columns.maxCells()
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
    int count = Math.min(cells.count(), columns.maxCells());
    for (int i = 0; i < Math.min(count, names.length); i++) {
      record.add(names[i], bytes, cells.from(i), endOfValue(cells, i), readers[i]);
    }
    for (int i = count; i < columns.filledCells(); i++) {
      record.add(names[i], bytes, 0, 0, readers[i]);
    }
    for (int i = names.length; i < count; i++) {
      record.add(unnamed(i), bytes, cells.from(i), endOfValue(cells, i), readerOfOtherColumns);
    }
    record.end(number);
  }

  private int endOfValue(Cells cells, int cell) {
    boolean isNull = hasHiveNulls && cells.is(cell, HIVE_NULL);
    return isNull ? cells.from(cell) : cells.to(cell);
  }

  TableColumns columns() {
    return columns;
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
