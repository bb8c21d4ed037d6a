package io.termdex.query.rows;

import io.termdex.query.fields.IndexFields;
import io.termdex.value.JsonNumbers;
import io.termdex.value.Kind;
import io.termdex.value.Shape;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/** Writes the values of a row as JSON: a part of a record as it came in, or all of one field. */
final class ValueWriter {
  private final Row row;
  private final IndexFields fields;
  private final JsonOutput json;

  ValueWriter(Row row, IndexFields fields, JsonOutput json) {
    this.row = row;
    this.fields = fields;
    this.json = json;
  }

  /** Writes an object's key and the value under it. */
  void member(Outline record, int node) throws IOException {
    json.put(record.key(node).json());
    node(record, node);
  }

  /** Writes one name's values. Lists keep their items' places, with null where one has none. */
  void field(Outline record, Outline.Name name) throws IOException {
    if (name.leafCount == 1 && !name.isInList) {
      node(record, name.firstLeaf);
    } else {
      inObject(record, Outline.RECORD, name);
    }
  }

  /** Writes a field that is not part of a record, such as file.name. Several values make a list. */
  void field(String name, List<BytesRef> values) throws IOException {
    if (values.isEmpty()) {
      json.putNull();
    } else if (values.size() == 1) {
      untyped(name, values.get(0));
    } else {
      for (int i = 0; i < values.size(); i++) {
        json.put(i == 0 ? '[' : ',');
        untyped(name, values.get(i));
      }
      json.put(']');
    }
  }

  private void node(Outline record, int node) throws IOException {
    switch (record.mark(node)) {
      case Shape.START_OBJECT, Shape.START_LIST -> nested(record, node);
      case Shape.NULL -> json.putNull();
      case Shape.LITERAL -> literal(row.value(node));
      case Shape.CELL -> untyped(record.key(node).name().text, row.value(node));
      default -> json.string(row.value(node));
    }
  }

  private void nested(Outline record, int node) throws IOException {
    boolean isObject = record.mark(node) == Shape.START_OBJECT;
    json.put(isObject ? '{' : '[');
    for (int child = node + 1; child < record.endOfChildren(node); child = record.after(child)) {
      if (child > node + 1) {
        json.put(',');
      }
      if (isObject) {
        member(record, child);
      } else {
        node(record, child);
      }
    }
    json.put(isObject ? '}' : ']');
  }

  /** Writes what a node holds of one name. */
  private void within(Outline record, int node, Outline.Name name) throws IOException {
    if (record.isLeaf(node) && record.holds(node, name)) {
      node(record, node);
    } else if (record.mark(node) == Shape.START_OBJECT) {
      inObject(record, node, name);
    } else if (record.mark(node) == Shape.START_LIST) {
      json.put('[');
      for (int item = node + 1; item < record.endOfChildren(node); item = record.after(item)) {
        if (item > node + 1) {
          json.put(',');
        }
        within(record, item, name);
      }
      json.put(']');
    } else {
      json.putNull();
    }
  }

  /** Several members have one name if a key is repeated, or if one has a dot in it. */
  private void inObject(Outline record, int object, Outline.Name name) throws IOException {
    int end = record.endOfChildren(object);
    int member = nextHolder(record, object + 1, end, name);
    if (member == end) {
      json.putNull();
    } else if (nextHolder(record, record.after(member), end, name) == end) {
      within(record, member, name);
    } else {
      for (char before = '['; member < end; before = ',') {
        json.put(before);
        within(record, member, name);
        member = nextHolder(record, record.after(member), end, name);
      }
      json.put(']');
    }
  }

  private static int nextHolder(Outline record, int from, int end, Outline.Name name) {
    int member = from;
    while (member < end && !record.holds(member, name)) {
      member = record.after(member);
    }
    return member;
  }

  /**
   * JSON has no NaN or infinity, so they become strings, as Spark and Protocol Buffers write them.
   */
  private void literal(BytesRef value) throws IOException {
    byte last = value.bytes[value.offset + value.length - 1];
    boolean isBoolean = last == 'e';
    if (isBoolean || (last >= '0' && last <= '9')) {
      json.put(value);
    } else {
      json.string(value);
    }
  }

  /** A title such as 1984 stays a string, since its field is not one of numbers. */
  private void untyped(String name, BytesRef value) throws IOException {
    int end = value.offset + value.length;
    if (JsonNumbers.end(value.bytes, value.offset, end) == end
        && (!fields.names().contains(name) || fields.type(name) == Kind.NUMBER)) {
      json.put(value);
    } else {
      json.string(value);
    }
  }
}
