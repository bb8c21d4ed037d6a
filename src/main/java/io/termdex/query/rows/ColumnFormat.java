package io.termdex.query.rows;

import io.termdex.segment.text.StoredText;
import io.termdex.value.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Writes each row as the same columns, whatever its shape. */
abstract class ColumnFormat implements RowFormat {
  final Row row;

  /** The labels of the id, of the index if rows name theirs, and of the columns. */
  final List<String> labels = new ArrayList<>();

  private final List<RowColumn> columns;

  /** For each column, where the last record has its values. Null if it has none of that name. */
  private final Outline.@Nullable Name[] names;

  private long lastShape;

  ColumnFormat(Row row, List<RowColumn> columns, boolean namesIndexes) {
    this.row = row;
    this.columns = columns;
    names = new Outline.Name[columns.size()];
    List<String> taken = columns.stream().map(RowColumn::label).toList();
    labels.add(RowColumn.freeName(RowColumn.ID, taken::contains));
    if (namesIndexes) {
      labels.add(RowColumn.freeName(RowColumn.INDEX, taken::contains));
    }
    labels.addAll(taken);
  }

  void startCell(int number) throws IOException {}

  void id(BytesRef id) throws IOException {
    string(id);
  }

  abstract void string(BytesRef value) throws IOException;

  abstract void text(StoredText text) throws IOException;

  abstract void field(Outline record, Outline.Name name) throws IOException;

  abstract void field(String name, List<BytesRef> values) throws IOException;

  abstract void endRow() throws IOException;

  @Override
  public final void write() throws IOException {
    int cell = 0;
    startCell(cell++);
    id(row.id());
    String index = row.index();
    if (index != null) {
      startCell(cell++);
      string(new BytesRef(index));
    }
    Outline record = row.outline();
    if (record != null && record.version() != lastShape) {
      lastShape = record.version();
      Arrays.setAll(names, column -> record.name(columns.get(column).field()));
    }
    for (int column = 0; column < names.length; column++) {
      startCell(cell++);
      writeCell(columns.get(column), record, names[column]);
    }
    endRow();
  }

  private void writeCell(RowColumn column, @Nullable Outline record, Outline.@Nullable Name name)
      throws IOException {
    if (column.shows() == RowColumn.Shows.TEXT) {
      text(row.text());
      return;
    }
    if (record != null && name != null && name.leafCount > 0) {
      field(record, name);
      return;
    }
    List<BytesRef> values = Shape.isField(column.field()) ? row.field(column.field()) : List.of();
    if (record == null && values.isEmpty() && column.shows() == RowColumn.Shows.FIELD_OR_TEXT) {
      text(row.text());
    } else {
      field(column.field(), values);
    }
  }
}
