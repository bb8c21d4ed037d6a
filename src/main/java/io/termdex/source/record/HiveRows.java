package io.termdex.source.record;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.text.Lines;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Reads Hive's default text format, in which ^A separates columns and {@code \N} is no value. */
public final class HiveRows {
  private static final String COLUMN_BREAK = "\1";
  private static final String NULL = "\\N";

  /**
   * The bytes from ^B on separate what lists, maps and structs hold. Only Hive's schema tells
   * which.
   */
  private static final Pattern ITEM_BREAK = Pattern.compile("[\\x02-\\x08]");

  private HiveRows() {}

  public static boolean starts(String head) {
    return head.lines().findFirst().orElse("").contains(COLUMN_BREAK);
  }

  public static void read(
      Lines lines, boolean hasHeader, Origin origin, ReadOptions options, DocumentSink sink)
      throws IOException {
    List<String> names = options.columns();
    if (hasHeader && lines.next() && names.isEmpty()) {
      names = List.of(lines.text().split(COLUMN_BREAK, -1));
    }
    var record = new RecordBuilder(origin, options, sink);
    while (lines.next()) {
      UnreadableException fault = lines.fault();
      if (fault != null) {
        sink.skip(fault.toSkip(origin, lines.number()));
      } else if (lines.from() < lines.to()) {
        String[] cells = lines.text().split(COLUMN_BREAK, -1);
        record.begin();
        for (int column = 0; column < Math.max(cells.length, names.size()); column++) {
          add(
              column < names.size() ? names.get(column) : "_c" + column,
              column < cells.length ? cells[column] : NULL,
              record);
        }
        record.end(lines.number());
      }
    }
  }

  private static void add(String name, String cell, RecordBuilder record) {
    String[] items = ITEM_BREAK.split(cell, -1);
    record.key(name);
    if (items.length > 1) {
      record.startList();
    }
    for (String item : items) {
      if (item.equals(NULL)) {
        record.addNull();
      } else {
        record.addUntyped(item);
      }
    }
    if (items.length > 1) {
      record.endList();
    }
  }
}
