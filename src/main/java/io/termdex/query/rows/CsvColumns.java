package io.termdex.query.rows;

import io.termdex.query.csv.CsvWriter;
import io.termdex.query.fields.IndexFields;
import io.termdex.segment.text.StoredText;
import io.termdex.value.Shape;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/** Writes rows as CSV. A cell with several values, or with one in a list, holds JSON. */
final class CsvColumns extends ColumnFormat {
  private final CsvWriter csv;
  private final JsonOutput json;
  private final ValueWriter writer;

  CsvColumns(
      Row row,
      List<RowColumn> columns,
      boolean namesIndexes,
      IndexFields fields,
      OutputStream out) {
    super(row, columns, namesIndexes);
    csv = new CsvWriter(out);
    json = new JsonOutput(csv.longText());
    writer = new ValueWriter(row, fields, json);
  }

  @Override
  public void start() throws IOException {
    csv.row(labels);
  }

  /**
   * The id is always quoted. DuckDB guesses the dialect from a file's first rows. If those have no
   * quotation mark, it turns quoting off, and fails at the first quoted cell.
   */
  @Override
  void id(BytesRef id) throws IOException {
    csv.startLongText();
    csv.longText().write(id.bytes, id.offset, id.length);
    csv.endLongText();
  }

  @Override
  void string(BytesRef value) throws IOException {
    csv.text(value);
  }

  @Override
  void text(StoredText text) throws IOException {
    csv.startLongText();
    text.writeTo(csv.longText());
    csv.endLongText();
  }

  @Override
  void field(Outline record, Outline.Name name) throws IOException {
    if (name.leafCount > 1 || name.isInList || record.isNested(name.firstLeaf)) {
      csv.startLongText();
      writer.field(record, name);
      endJson();
    } else if (record.mark(name.firstLeaf) == Shape.LITERAL) {
      csv.literal(row.value(name.firstLeaf));
    } else {
      csv.text(row.value(name.firstLeaf));
    }
  }

  @Override
  void field(String name, List<BytesRef> values) throws IOException {
    if (values.isEmpty()) {
      csv.empty();
    } else if (values.size() == 1) {
      csv.text(values.get(0));
    } else {
      csv.startLongText();
      writer.field(name, values);
      endJson();
    }
  }

  @Override
  void endRow() throws IOException {
    csv.endRow();
  }

  @Override
  public void drain() throws IOException {
    csv.finish();
  }

  private void endJson() throws IOException {
    json.drain();
    csv.endLongText();
  }
}
