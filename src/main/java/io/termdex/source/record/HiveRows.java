package io.termdex.source.record;

import static java.util.Objects.requireNonNullElse;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.text.Lines;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Reads Hive's default text format, in which ^A separates columns and {@code \N} is no value. */
public final class HiveRows {
  private static final String COLUMN_BREAK = "\1";
  static final String NULL = "\\N";

  /**
   * The bytes from ^B on separate what lists, maps and structs hold. Only Hive's schema tells
   * which.
   */
  private static final Pattern ITEM_BREAK = Pattern.compile("[\\x02-\\x08]");

  private final List<String> names;
  private final List<List<String>> firstRows;
  private final List<ValueReader> readers = new ArrayList<>();
  private final Origin origin;
  private final ReadOptions options;
  private final DocumentSink sink;
  private final RecordBuilder record;

  private HiveRows(
      List<String> names,
      List<TableRow> first,
      Origin origin,
      ReadOptions options,
      DocumentSink sink) {
    this.names = names;
    this.origin = origin;
    this.options = options;
    this.sink = sink;
    firstRows =
        first.stream().map(row -> row.cells().stream().map(HiveRows::firstItem).toList()).toList();
    record = new RecordBuilder(origin, options, sink);
  }

  /** A table of one column has no ^A, so only its lists or the request can show what it is. */
  public static boolean fits(String head, ReadOptions options) {
    String line = head.lines().findFirst().orElse("");
    Character delimiter = options.statedDelimiter();
    return line.contains(COLUMN_BREAK)
        || (delimiter == null ? line.contains("\2") && !options.statesHeader() : delimiter == '\1');
  }

  /** Hive writes no header, so there is one only if the request says so. */
  public static void read(Lines lines, Origin origin, ReadOptions options, DocumentSink sink)
      throws IOException {
    List<String> names = options.columns();
    int headerLine = options.hasHeader(false) ? requireNonNullElse(options.headerLine(), 1) : 0;
    while (lines.number() < headerLine && lines.next()) {
      names = options.columns().isEmpty() ? rowOf(lines).cells() : names;
    }
    List<TableRow> first = new ArrayList<>();
    long bytes = 0;
    while (TableRecords.wantsMore(first.size(), bytes) && lines.next()) {
      first.add(rowOf(lines));
      bytes += lines.to() - lines.from();
    }
    var table = new HiveRows(names, first, origin, options, sink);
    for (TableRow row : first) {
      table.add(row);
    }
    while (lines.next()) {
      table.add(rowOf(lines));
    }
  }

  private static TableRow rowOf(Lines line) {
    List<String> cells =
        line.from() == line.to() ? List.of() : Arrays.asList(line.text().split(COLUMN_BREAK, -1));
    return new TableRow(line.number(), cells, line.fault());
  }

  private static String firstItem(String cell) {
    String item = ITEM_BREAK.split(cell, 2)[0];
    return item.equals(NULL) ? "" : item;
  }

  private void add(TableRow row) throws IOException {
    List<String> cells = row.cells();
    if (row.fault() != null) {
      sink.skip(row.fault().toSkip(origin, row.number()));
    } else if (!cells.isEmpty()) {
      record.begin();
      for (int column = 0; column < Math.max(cells.size(), names.size()); column++) {
        if (column == readers.size()) {
          readers.add(TableRecords.readerOf(column, firstRows, options.valueReader()));
        }
        add(
            column < names.size() ? names.get(column) : TableRecords.unnamed(column),
            column < cells.size() ? cells.get(column) : NULL,
            readers.get(column));
      }
      record.end(row.number());
    }
  }

  private void add(String name, String cell, ValueReader reader) {
    String[] items = ITEM_BREAK.split(cell, -1);
    record.key(name);
    if (items.length > 1) {
      record.startList();
    }
    for (String item : items) {
      if (item.equals(NULL)) {
        record.addNull();
      } else {
        record.addUntyped(item, reader);
      }
    }
    if (items.length > 1) {
      record.endList();
    }
  }
}
