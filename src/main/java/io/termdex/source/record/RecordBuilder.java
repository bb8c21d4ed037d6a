package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.analysis.TerminalCodes;
import io.termdex.analysis.TokenScanner;
import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Ids;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.record.RecordValues.Kind;
import io.termdex.value.Shape;
import io.termdex.value.ValueReader;
import io.termdex.value.Years;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Makes documents of one file's records, whatever their format: it picks each record's id and text,
 * gives every scalar as a field, and writes the record's {@link Shape}.
 *
 * <p>Call {@link #begin}, add the values in order as JSON would have them, and call {@link #end}. A
 * value follows its {@link #key}, unless it is an item of a list. Nested names are joined by dots,
 * and a list's values share the list's name.
 */
final class RecordBuilder {
  static final String DEFAULT_ID_FIELD = "id";

  private static final byte[] NOTHING = {};

  private final Origin origin;
  private final ReadOptions options;
  private final DocumentSink sink;
  private final Years years;
  private final List<String> textFields;
  private final RecordValues values = new RecordValues();
  private final ShapeWriter shape = new ShapeWriter();
  private final ValueReader stringReader;
  private final BitSet found = new BitSet();
  private final Set<String> excused = new HashSet<>();
  private int[] textOffsets = {};
  private final BytesRefBuilder text = new BytesRefBuilder();

  RecordBuilder(Origin origin, ReadOptions options, DocumentSink sink) {
    this.origin = origin;
    this.options = options;
    this.sink = sink;
    years = new Years(options.conventions());
    textFields = options.textFields().stream().distinct().toList();
    stringReader = options.valueReader();
  }

  /** Lets records lack a field that the request names. They are read as if it were null. */
  void excuse(String namedField) {
    excused.add(namedField);
  }

  /** Starts a record, and forgets one that was not ended. */
  void begin() {
    values.clear();
    shape.begin();
  }

  /** Copies a cell of a table without types, which must be valid UTF-8. An empty one is a null. */
  void add(String key, byte[] utf8, int from, int to, ValueReader reader) {
    key(key);
    addUntyped(utf8, from, to, Shape.NULL, reader);
  }

  void add(String key, byte[] utf8, int from, int to) {
    add(key, utf8, from, to, stringReader);
  }

  void add(String key, String value) {
    byte[] utf8 = value.getBytes(UTF_8);
    add(key, utf8, 0, utf8.length);
  }

  void key(String key) {
    shape.key(key);
  }

  /** The dotted name of the next value. */
  String name() {
    return shape.name();
  }

  /** Adds a value from a format that has no types, but tells a null from an empty string. */
  void addUntyped(String value, ValueReader reader) {
    byte[] utf8 = value.getBytes(UTF_8);
    addUntyped(utf8, 0, utf8.length, Shape.EMPTY_STRING, reader);
  }

  /** Copies a scalar, which must be valid UTF-8. An empty one gives its field no value. */
  void add(Scalar type, byte[] utf8, int from, int to) {
    if (from == to) {
      addEmpty(Shape.EMPTY_STRING, Kind.SCALAR);
    } else if (type == Scalar.LITERAL) {
      addValue(Shape.LITERAL, utf8, from, to, ValueReader.PLAIN);
    } else {
      addValue(
          Shape.STRING, utf8, from, to, type == Scalar.PRINTED ? ValueReader.PLAIN : stringReader);
    }
  }

  /** Takes bytes that are no text. They give their field no value. */
  void addBinary(byte[] bytes, int from, int to) {
    shape.addBinary(bytes, from, to);
    values.addWithoutBytes(name(), Kind.NULL);
  }

  /** Says that the record has this field with no value, so that asking for it is no fault. */
  void addNull() {
    addEmpty(Shape.NULL, Kind.NULL);
  }

  void startObject() {
    values.addWithoutBytes(name(), Kind.NESTED);
    shape.startObject();
  }

  void endObject() {
    shape.endObject();
  }

  void startList() {
    addEmpty(Shape.START_LIST, Kind.NESTED);
  }

  void endList() {
    shape.mark(Shape.END_LIST);
  }

  /** Gives the sink the record, or a skip of just this record if it is broken. */
  void end(long number) throws IOException {
    UnreadableException fault = tryToEnd(number);
    if (fault != null) {
      sink.skip(fault.toSkip(origin, number));
    }
  }

  /**
   * Refuses a table whose columns lack a field that the request names, so that its rows are not
   * skipped one by one.
   */
  void requireColumns(List<String> columns) throws UnreadableException {
    begin();
    columns.forEach(column -> add(column, NOTHING, 0, 0));
    for (String name : options.namedFields()) {
      find(name);
    }
  }

  /** Gives the sink the record and returns null, or else returns why the record is broken. */
  @Nullable UnreadableException tryToEnd(long number) throws IOException {
    String id;
    text.clear();
    textOffsets = ArrayUtil.growNoCopy(textOffsets, values.count());
    Arrays.fill(textOffsets, 0, values.count(), DocumentSink.NOT_IN_TEXT);
    try {
      if (options.idField() != null && options.takesOwnIds()) {
        find(options.idField());
      }
      for (String name : textFields) {
        find(name);
        for (int i = found.nextSetBit(0); i >= 0; i = found.nextSetBit(i + 1)) {
          addToText(i);
        }
      }
      id = findId();
    } catch (UnreadableException e) {
      return e;
    }
    boolean isAllText = textFields.isEmpty() && found.isEmpty();
    boolean mayHaveColours = TerminalCodes.mayBeIn(values.bytes(), 0, values.length());
    for (int i = 0; i < values.count(); i++) {
      if (values.from(i) == values.to(i)) {
        continue;
      }
      if (isAllText) {
        textOffsets[i] = values.from(i);
      } else if (textFields.isEmpty() && !found.get(i)) {
        addToText(i);
      }
      if (mayHaveColours && TerminalCodes.mayBeIn(values.bytes(), values.from(i), values.to(i))) {
        giveWithoutColours(i);
        continue;
      }
      sink.field(
          values.name(i),
          values.bytes(),
          values.from(i),
          values.to(i),
          textOffsets[i],
          years.readerFor(values.bytes(), values.from(i), values.to(i), values.reader(i)));
    }
    markText();
    shape.writeTo(sink);
    sink.record(
        origin, number, id, isAllText ? values.text() : Arrays.copyOf(text.bytes(), text.length()));
    return null;
  }

  /**
   * Gives a field its value without terminal codes. A value that is nothing but codes becomes a
   * space, because the record's shape says that the field has one.
   */
  private void giveWithoutColours(int value) {
    byte[] plain = new byte[values.to(value) - values.from(value)];
    plain[0] = ' ';
    int length =
        Math.max(
            1, TerminalCodes.strip(values.bytes(), values.from(value), values.to(value), plain));
    sink.field(
        values.name(value),
        plain,
        0,
        length,
        DocumentSink.NOT_IN_TEXT,
        years.readerFor(plain, 0, length, values.reader(value)));
  }

  /** Whether the record that is being built has a value of this name, in any letter case. */
  boolean has(String name) {
    values.findNamed(name, found);
    return !found.isEmpty();
  }

  private void addUntyped(byte[] utf8, int from, int to, byte ifEmpty, ValueReader reader) {
    if (from == to) {
      addEmpty(ifEmpty, Kind.SCALAR);
    } else {
      addValue(Shape.CELL, utf8, from, to, reader);
    }
  }

  private void addEmpty(byte mark, Kind kind) {
    shape.mark(mark);
    values.addWithoutBytes(name(), kind);
  }

  private void addValue(byte mark, byte[] utf8, int from, int to, ValueReader reader) {
    values.add(name(), utf8, from, to, reader, shape.mark(mark));
    if (!Shape.isField(name())) {
      shape.keep(utf8, from, to);
    }
  }

  /**
   * Marks in the shape which values can be read back from the text: those that stand there in the
   * record's own order. {@code textField} can reorder the others, which are then read from their
   * fields.
   */
  private void markText() {
    int next = 0;
    for (int i = 0; i < values.count(); i++) {
      if (textOffsets[i] == next) {
        shape.markAsText(values.markPlace(i));
        next += values.to(i) - values.from(i) + 1;
      }
    }
  }

  private void find(String name) throws UnreadableException {
    values.findWithNested(name, found);
    if (found.isEmpty() && !values.isInEmptyParent(name) && !excused.contains(name)) {
      throw new UnreadableException(
          "missing_field",
          "There is no field '%s', only: %s. Check idField and textField."
              .formatted(name, values.describeNames(name.contains("."))));
    }
  }

  /** Leaves the id's value marked in {@link #found}. */
  private @Nullable String findId() throws UnreadableException {
    if (!options.takesOwnIds()) {
      found.clear();
      return null;
    }
    String name = options.idField();
    if (name == null) {
      values.findNamed(DEFAULT_ID_FIELD, found);
    } else {
      values.findWithNested(name, found);
    }
    int at = found.nextSetBit(0);
    if (at >= 0
        && (found.nextSetBit(at + 1) >= 0
            || values.kind(at) == Kind.NESTED
            || (name != null && !values.name(at).strip().equalsIgnoreCase(name.strip())))) {
      throw UnreadableException.brokenRecord(
          "The field '" + values.name(at) + "' must hold one string or number, as it is the id.");
    }
    if (name == null && (at < 0 || values.kind(at) == Kind.NULL)) {
      return null;
    }
    String own =
        at < 0
            ? ""
            : new String(values.bytes(), values.from(at), values.to(at) - values.from(at), UTF_8);
    String id = own.isEmpty() ? own : options.idPrefix() + own;
    Ids.check(id);
    return id;
  }

  private void addToText(int value) {
    int length = values.to(value) - values.from(value);
    if (length > 0 && textOffsets[value] == DocumentSink.NOT_IN_TEXT) {
      if (text.length() > 0) {
        text.append((byte) TokenScanner.VALUE_BREAK);
      }
      textOffsets[value] = text.length();
      text.append(values.bytes(), values.from(value), length);
    }
  }
}
