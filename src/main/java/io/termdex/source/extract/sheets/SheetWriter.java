package io.termdex.source.extract.sheets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Takes a workbook's cells in the order of their rows, and writes the rows for the task. Rows and
 * columns count from 0 here.
 *
 * <p>Each row that has a value is written as its number from 1, its count of cells, and each cell's
 * length and UTF-8. The number 0 ends a sheet, and a sheet with no value leaves nothing.
 */
public final class SheetWriter {
  private static final int MAX_COLUMNS = 1 << 14;

  /** Thrown when the rows take more bytes than the limit on expansion allows. */
  public static final class TooLongException extends IOException {}

  private record Merge(int column, int firstRow, int lastRow) {}

  private record MergedValue(String text, int lastRow) {}

  private final DataOutputStream out;
  private final NumberCells numbers;
  private final List<String> names = new ArrayList<>();
  private final List<String> cells = new ArrayList<>();
  private final Queue<Merge> comingMerges =
      new PriorityQueue<>(Comparator.comparingInt(Merge::firstRow));
  private final Map<Integer, MergedValue> mergedByColumn = new HashMap<>();
  private long bytesLeft;
  private int row;
  private boolean hasRows;

  public SheetWriter(DataOutputStream out, long maxBytes, char decimalMark) {
    this.out = out;
    bytesLeft = maxBytes;
    numbers = new NumberCells(decimalMark);
  }

  /** The names of the sheets that were written. */
  public List<String> names() {
    return names;
  }

  NumberCells numbers() {
    return numbers;
  }

  /** Says, before its first row ends, that a cell's value holds for the rows below it too. */
  void mergeDown(int column, int firstRow, int lastRow) {
    if (lastRow > firstRow) {
      comingMerges.add(new Merge(column, firstRow, lastRow));
    }
  }

  void cell(int cellRow, int column, String text) throws IOException {
    if (text.isEmpty()) {
      return;
    }
    if (cellRow < row || column < 0 || column >= MAX_COLUMNS) {
      throw new IOException("a cell of row " + (cellRow + 1) + " is out of place");
    }
    if (cellRow > row) {
      endRow();
      row = cellRow;
    }
    set(column, text);
  }

  void endSheet(String name) throws IOException {
    endRow();
    if (hasRows) {
      out.writeInt(0);
      names.add(name);
    }
    row = 0;
    hasRows = false;
    comingMerges.clear();
    mergedByColumn.clear();
  }

  private void endRow() throws IOException {
    if (cells.isEmpty()) {
      return;
    }
    while (!comingMerges.isEmpty() && comingMerges.element().firstRow() <= row) {
      Merge merge = comingMerges.remove();
      if (merge.firstRow() == row && merge.column() < cells.size()) {
        mergedByColumn.put(
            merge.column(), new MergedValue(cells.get(merge.column()), merge.lastRow()));
      }
    }
    mergedByColumn.values().removeIf(merged -> merged.lastRow() < row);
    mergedByColumn.forEach((column, merged) -> set(column, merged.text()));
    out.writeInt(row + 1);
    out.writeInt(cells.size());
    for (String cell : cells) {
      byte[] utf8 = cell.getBytes(UTF_8);
      bytesLeft -= Integer.BYTES + utf8.length;
      if (bytesLeft < 0) {
        throw new TooLongException();
      }
      out.writeInt(utf8.length);
      out.write(utf8);
    }
    cells.clear();
    hasRows = true;
  }

  private void set(int column, String text) {
    while (cells.size() <= column) {
      cells.add("");
    }
    cells.set(column, text);
  }
}
