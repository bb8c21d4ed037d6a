package io.termdex.source.document;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The columns that one version of a table has. Its data files were written at other times, so they
 * may have these under other names, lack some, or have more.
 *
 * @param matchesById whether a file's field that has an id is found by that, and not by its name
 * @param highestId no data file so far has a field that a column with a higher id would find
 */
public record TableSchema(List<Column> columns, boolean matchesById, int highestId) {
  /** The id of a column in a table that knows its columns only by name. */
  public static final int NO_ID = 0;

  /** What a column holds. */
  public enum Kind {
    SCALAR,
    VARIANT,
    STRUCT,
    /** It has one child, for its items. */
    LIST,
    /** It has two children, for its keys and its values. */
    MAP
  }

  /**
   * A column, or a part of a nested one.
   *
   * @param name what users call it
   * @param storedNames what a file may call it, in any letter case
   * @param type a scalar's type as Iceberg spells it, such as {@code timestamptz} or {@code
   *     decimal(9, 2)}; empty for the other kinds
   * @param ifMissing its value in the files that lack it, if it has one
   */
  public record Column(
      String name,
      int id,
      List<String> storedNames,
      Kind kind,
      String type,
      List<Column> children,
      @Nullable Constant ifMissing) {}

  /** Whether the files that were read under an earlier schema give the same rows under this one. */
  public boolean readsLike(TableSchema earlier) {
    return matchesById == earlier.matchesById
        && onlyAdds(columns, earlier.columns, earlier.highestId);
  }

  private static boolean onlyAdds(List<Column> now, List<Column> before, int highestBefore) {
    int kept = 0;
    for (Column column : now) {
      if (kept < before.size() && isSame(column, before.get(kept), highestBefore)) {
        kept++;
      } else if (column.ifMissing != null || (column.id != NO_ID && column.id <= highestBefore)) {
        return false; // A dropped column that is restored has values in the old files.
      }
    }
    return kept == before.size();
  }

  private static boolean isSame(Column now, Column before, int highestBefore) {
    return now.name.equals(before.name)
        && now.id == before.id
        && now.storedNames.equals(before.storedNames)
        && now.kind == before.kind
        && now.type.equals(before.type)
        && Objects.equals(now.ifMissing, before.ifMissing)
        && onlyAdds(now.children, before.children, highestBefore);
  }
}
