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
    for (int index = 0; index < first.size(); index++) {
      first.set(index, filledUp(first.get(index), width));
    }
    // A column named id starts again in each sheet.
    ReadOptions options = context.options().forListedFiles();
    TableRecords table =
        TableRecords.startingWith(first, options.hasHeader(true), origin, options, context.sink());
    for (; row != null; row = rows.next()) {
      table.add(filledUp(row, width));
    }
    table.finish();
  }

  /** A sheet stores no empty cells at a row's end, where a table needs them. */
  private static TableRow filledUp(TableRow row, int width) {
    List<String> cells = new ArrayList<>(row.cells());
    cells.addAll(Collections.nCopies(Math.max(0, width - cells.size()), ""));
    return new TableRow(row.number(), cells, row.fault());
  }
}
