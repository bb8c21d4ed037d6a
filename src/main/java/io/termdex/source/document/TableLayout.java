package io.termdex.source.document;

import com.github.benmanes.caffeine.cache.Interner;
import java.util.Map;

/**
 * How the rows of one data file become rows of its table.
 *
 * @param constants by the dotted names of their columns. They count even if the file has the column
 */
public record TableLayout(TableSchema schema, Map<String, Constant> constants) {
  /** A plan may hold 100,000 files of one table, each of which was read with its own copy. */
  private static final Interner<TableSchema> SCHEMAS = Interner.newWeakInterner();

  public TableLayout {
    schema = SCHEMAS.intern(schema);
  }
}
