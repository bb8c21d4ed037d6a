package io.termdex.query.rows;

import io.termdex.query.fields.IndexFields;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.lucene.util.BytesRef;

/** Writes a record as it came in, and any other document as its fields and its text. */
final class JsonDocuments implements RowFormat {
  private final Row row;
  private final JsonOutput json;
  private final ValueWriter writer;

  /** The keys of fields, and those that Termdex adds. */
  private final Map<String, BytesRef> keys = new HashMap<>();

  JsonDocuments(Row row, IndexFields fields, OutputStream out) {
    this.row = row;
    json = new JsonOutput(out);
    writer = new ValueWriter(row, fields, json);
  }

  @Override
  public void write() throws IOException {
    Outline record = row.outline();
    if (record == null) {
      writeFieldsAndText();
    } else {
      startRow(name -> record.name(name) != null);
      int end = record.endOfChildren(Outline.RECORD);
      for (int member = Outline.RECORD + 1; member < end; member = record.after(member)) {
        json.put(',');
        writer.member(record, member);
      }
    }
    json.put('}');
    json.put('\n');
  }

  @Override
  public void drain() throws IOException {
    json.drain();
  }

  private void writeFieldsAndText() throws IOException {
    List<String> names = row.storedFields(Set.of());
    names.addAll(row.fieldsNotStored());
    startRow(names::contains);
    for (String name : names) {
      nextKey(name);
      writer.field(name, row.field(name));
    }
    nextKey(RowColumn.freeName(RowColumn.TEXT, names::contains));
    json.string(row.text());
  }

  private void startRow(Predicate<String> isTaken) throws IOException {
    json.put('{');
    key(RowColumn.freeName(RowColumn.ID, isTaken));
    json.string(row.id());
    String index = row.index();
    if (index != null) {
      nextKey(RowColumn.freeName(RowColumn.INDEX, isTaken));
      json.string(new BytesRef(index));
    }
  }

  private void nextKey(String key) throws IOException {
    json.put(',');
    key(key);
  }

  private void key(String key) throws IOException {
    json.put(keys.computeIfAbsent(key, JsonOutput::key));
  }
}
