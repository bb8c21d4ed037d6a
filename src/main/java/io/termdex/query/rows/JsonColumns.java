package io.termdex.query.rows;

import io.termdex.query.fields.IndexFields;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/** Writes each row as a JSON object of the columns that the request chose. */
final class JsonColumns extends ColumnFormat {
  private final JsonOutput json;
  private final ValueWriter writer;
  private final List<BytesRef> keys;

  JsonColumns(
      Row row,
      List<RowColumn> columns,
      boolean namesIndexes,
      IndexFields fields,
      OutputStream out) {
    super(row, columns, namesIndexes);
    keys = labels.stream().map(JsonOutput::key).toList();
    json = new JsonOutput(out);
    writer = new ValueWriter(row, fields, json);
  }

  @Override
  void startCell(int number) throws IOException {
    json.put(number == 0 ? '{' : ',');
    json.put(keys.get(number));
  }

  @Override
  void string(BytesRef value) throws IOException {
    json.string(value);
  }

  @Override
  void text(StoredText text) throws IOException {
    json.string(text);
  }

  @Override
  void field(Outline record, Outline.Name name) throws IOException {
    writer.field(record, name);
  }

  @Override
  void field(String name, List<BytesRef> values) throws IOException {
    writer.field(name, values);
  }

  @Override
  void endRow() throws IOException {
    json.put('}');
    json.put('\n');
  }

  @Override
  public void drain() throws IOException {
    json.drain();
  }
}
