package io.termdex.source.record;

import io.termdex.source.document.UnreadableException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of a table, whatever the file's format.
 *
 * @param number that of its first line or of its place in a sheet, from 1
 * @param fault why the row cannot be used, if it cannot
 */
public record TableRow(long number, List<String> cells, @Nullable UnreadableException fault) {
  public TableRow(long number, List<String> cells) {
    this(number, cells, null);
  }

  /** The number of cells up to the last one that is not blank. */
  public int width() {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  boolean isEmpty() {
    return fault == null && width() == 0;
  }

  /** A cell past the end of the row is empty. */
  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }
}
