package io.termdex.source.record;

import io.termdex.source.document.ReadOptions;
import io.termdex.value.ValueReader;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a table's header and first rows decide about all of its rows.
 *
 * @param minCells how many cells a row needs
 * @param maxCells how many it may fill
 * @param filledCells a shorter row is filled up to so many cells with empty ones
 */
record TableColumns(
    List<String> names,
    List<ValueReader> readers,
    int minCells,
    int maxCells,
    int filledCells,
    boolean mayEndInTotals) {

  static TableColumns of(TableHeader header, ValueReader reader, ReadOptions options) {
    TableRow row = header.row();
    List<String> headerCells = header.exists() ? row.cells() : List.of();
    List<String> given = options.columns().isEmpty() ? headerCells : options.columns();
    int count = (given.isEmpty() ? row.cells() : given).size();
    List<List<String>> firstRows =
        header.rowsOfData().stream()
            .filter(data -> data.fault() == null && !data.cells().equals(headerCells))
            .map(TableRow::cells)
            .toList();
    int fullCells =
        header.exists() ? Math.min(row.width(), given.size()) : options.columns().size();
    int minCells = leavesOutEmptyEnds(firstRows, fullCells) ? 2 : fullCells;
    long totals =
        firstRows.stream()
            .filter(cells -> TableRecords.TOTAL.matcher(cells.get(0)).matches())
            .count();
    return new TableColumns(
        IntStream.range(0, count).mapToObj(column -> nameOf(column, given)).toList(),
        IntStream.range(0, count)
            .mapToObj(column -> TableRecords.readerOf(column, firstRows, reader))
            .toList(),
        minCells,
        given.isEmpty() ? Integer.MAX_VALUE : given.size(),
        minCells < fullCells ? fullCells : 0,
        header.exists() && !options.statesHeader() && totals < 2);
  }

  private static String nameOf(int column, List<String> given) {
    return column < given.size() && !given.get(column).isBlank()
        ? given.get(column)
        : TableRecords.unnamed(column);
  }

  /**
   * Whether the table's writer leaves out the empty cells at a row's end. Then several rows are
   * short and none ends in an empty cell. Two short rows that add up to a whole one do not count,
   * since they come from a line break in an unquoted cell.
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
}
