package io.termdex.source;

import io.termdex.source.document.Ids;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.extract.SheetRows;
import io.termdex.source.record.TableRecords;
import io.termdex.source.record.TableRow;
import io.termdex.source.stream.FileBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Reads each sheet of a spreadsheet as a table. If several have rows, each is like an entry of an
 * archive: its name is in its rows' ids, and it is skipped and retried alone.
 */
final class SheetReaders {
  private SheetReaders() {}

  static long rows(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    Origin workbook = file.origin();
    try (SheetRows rows =
        context
            .extractor()
            .sheetsOf(
                bytes,
                context.options().conventions().decimal(),
                () -> context.sink().advance(0))) {
      if (rows.sheetNames().size() == 1) {
        readSheet(rows, workbook.ofRows(), context);
        return 0;
      }
      for (String name : rows.sheetNames()) {
        var sheet =
            new Origin(
                workbook.source(),
                workbook.idOfEntry(name),
                workbook.rawName() + Origin.ENTRY_MARK + name);
        if (file.wantedWhole() || context.wanted().remove(sheet.file())) {
          readOneOfSeveral(rows, sheet, context);
        }
        rows.nextSheet();
      }
    }
    return 0;
  }

  private static void readOneOfSeveral(SheetRows rows, Origin sheet, ReadContext context)
      throws IOException {
    int mark = context.sink().mark();
    try {
      Ids.check(sheet.file());
      readSheet(rows, sheet.ofRows(), context);
    } catch (UnreadableException e) {
      context.sink().discardSince(mark);
      context.sink().skip(e.toSkip(sheet, 0));
    }
  }

  private static void readSheet(SheetRows rows, Origin origin, ReadContext context)
      throws IOException {
    List<TableRow> first = new ArrayList<>();
    int width = 0;
    long bytes = 0;
    TableRow row = rows.next();
    for (;
        row != null && TableRecords.wantsMore(first.size(), bytes + (long) width * first.size());
        row = rows.next()) {
      first.add(row);
      width = Math.max(width, row.cells().size());
      bytes += row.cells().stream().mapToLong(String::length).sum();
    }
    int margin = first.stream().mapToInt(SheetReaders::firstFilled).min().orElse(0);
    for (int index = 0; index < first.size(); index++) {
      first.set(index, within(first.get(index), margin, width));
    }
    // A column named id starts again in each sheet.
    ReadOptions options = context.options().withoutIdsUnasked();
    TableRecords table =
        TableRecords.startingWith(first, options.hasHeader(true), origin, options, context.sink());
    for (; row != null; row = rows.next()) {
      table.add(within(row, margin, width));
    }
    table.finish();
  }

  private static int firstFilled(TableRow row) {
    return (int) row.cells().stream().takeWhile(String::isEmpty).count();
  }

  /**
   * Leaves out the empty columns to the left of a table, and adds the empty cells at a row's end,
   * which a sheet does not store.
   */
  private static TableRow within(TableRow row, int margin, int width) {
    if (row.fault() != null) {
      return row;
    }
    if (firstFilled(row) < margin) {
      return new TableRow(
          row.number(),
          List.of(),
          UnreadableException.brokenRecord(
              "The row has a value to the left of the table. Give that column a name in the header."));
    }
    List<String> cells = new ArrayList<>(row.cells().subList(margin, row.cells().size()));
    cells.addAll(Collections.nCopies(Math.max(0, width - row.cells().size()), ""));
    return new TableRow(row.number(), cells);
  }
}
