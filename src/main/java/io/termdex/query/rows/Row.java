package io.termdex.query.rows;

import io.termdex.RefusedException;
import io.termdex.analysis.Bytes;
import io.termdex.analysis.TokenScanner;
import io.termdex.memory.Allowance;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.Documents;
import io.termdex.segment.documents.DocumentFile;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.FieldsWriter;
import io.termdex.segment.text.StoredText;
import io.termdex.value.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;

/**
 * One document's id, shape, values and text. One instance stands for document after document, and
 * is quickest in index order. What it returns is valid until it is asked for the next thing.
 *
 * <p>A record's values come from its stored text where they can, since that is one read for all of
 * them, and it also has those past the limit on fields.
 */
@SuppressWarnings("NullAway.Init") // It is moved to a document before it is read.
final class Row {
  private static final BytesRef EMPTY = new BytesRef();
  private static final int LONGEST_LINE_NUMBER = 20;

  private final Allowance memory;
  private final Outline outline;
  private final FieldsAround around = new FieldsAround();
  private final BytesRefBuilder marks = new BytesRefBuilder();
  private final BytesRefBuilder keys = new BytesRefBuilder();
  private SegmentView segment;
  private int docId;
  private boolean isRecord;

  private @Nullable DocumentFile file;
  private final BytesRefBuilder numberedId = new BytesRefBuilder();
  private int idStartLength;

  private boolean hasValuesInText;
  private boolean isTextRead;
  private final BytesRef valueInText = new BytesRef();
  private int[] valueEnds = {};
  private long drawnForText;
  private @Nullable Set<String> notStored;

  Row(Allowance memory) {
    this.memory = memory;
    outline = new Outline(memory::draw);
  }

  /** Whether any document of a segment may be refused for something that was not stored. */
  static boolean mayLackValues(SegmentView segment) throws IOException {
    Set<String> columns = segment.columns().names();
    return !segment.storesText()
        || columns.contains(FieldsWriter.NOT_STORED)
        || columns.contains(Shape.INCOMPLETE);
  }

  void moveTo(SegmentView segment, int docId) throws IOException {
    this.segment = segment;
    this.docId = docId;
    // The first version of the analyzers stores line endings in place of the breaks between values.
    hasValuesInText = segment.storesText() && segment.analysis().isPastVersion1();
    isTextRead = false;
    notStored = null;
    join(Shape.MARKS, marks);
    isRecord = marks.length() > 0;
    if (isRecord) {
      join(Shape.KEYS, keys);
      outline.set(keys.get(), marks.get());
    }
  }

  /** The record's shape, or null for any other document. */
  @Nullable Outline outline() {
    return isRecord ? outline : null;
  }

  @SuppressWarnings("ReferenceEquality") // The reader keeps one for all of a file's documents.
  BytesRef id() throws IOException {
    Documents documents = segment.documents();
    long line = documents.line(docId);
    if (line == 0 || documents.hasOwnId(docId)) {
      return new BytesRef(documents.id(docId));
    }
    DocumentFile current = documents.file(docId);
    if (current != file) {
      file = current;
      numberedId.copyChars(current.name() + current.numberMark());
      idStartLength = numberedId.length();
      numberedId.grow(idStartLength + LONGEST_LINE_NUMBER);
    }
    numberedId.setLength(NumberOutput.outputLong(line, numberedId.bytes(), idStartLength));
    return numberedId.get();
  }

  /** The name of its index, or null if the request named just that one. */
  @Nullable String index() {
    return segment.address(docId).index();
  }

  boolean isOneLine() throws IOException {
    return segment.address(docId).isOneLine();
  }

  StoredText text() throws IOException {
    if (!segment.storesText()) {
      throw new RefusedException(
          RefusedException.Kind.CONFLICT,
          "text_not_stored",
          "Index '%s' was created with storeText=false, so '%s' has no text to give. Choose its fields with 'field'."
              .formatted(segment.index(), id().utf8ToString()));
    }
    return segment.address(docId).text();
  }

  /** The text of a node that is a scalar or a null. */
  BytesRef value(int node) throws IOException {
    if (hasValuesInText && outline.isInText(node)) {
      return valueInText(outline.placeInText(node));
    }
    Outline.Name name = outline.key(node).name();
    return switch (outline.mark(node)) {
      case Shape.NULL, Shape.EMPTY_STRING -> EMPTY;
      case Shape.OMITTED ->
          throw notStored(
              name.text,
              "Binary values over %d bytes are not kept".formatted(Shape.LONGEST_BINARY));
      case Shape.BINARY -> storedValue(Shape.KEPT, node);
      default -> {
        requireStored(name.column);
        yield storedValue(name.column, node);
      }
    };
  }

  /** The values of a field, whatever the document's shape says. */
  List<BytesRef> field(String name) throws IOException {
    requireStored(name);
    return segment.column(name).values(docId);
  }

  /** The names of the fields that it has values of, in order, apart from some that are known. */
  List<String> storedFields(Set<String> known) throws IOException {
    List<String> names = new ArrayList<>(0);
    for (String name : around.of(segment, docId, known)) {
      if (!known.contains(name) && has(name)) {
        names.add(name);
      }
    }
    return names;
  }

  /** The names of the fields that it had values of, which the columns did not keep. */
  Set<String> fieldsNotStored() throws IOException {
    if (notStored == null) {
      notStored = has(FieldsWriter.NOT_STORED) ? readNotStored() : Set.of();
    }
    return notStored;
  }

  /** Whether writing it may be refused for something that was not stored. */
  boolean mayLackValues() throws IOException {
    return (!isRecord && !segment.storesText())
        || has(FieldsWriter.NOT_STORED)
        || has(Shape.INCOMPLETE);
  }

  private Set<String> readNotStored() throws IOException {
    Set<String> names = new TreeSet<>();
    for (BytesRef name : segment.column(FieldsWriter.NOT_STORED).values(docId)) {
      // A document of Termdex 1.0.0 never had fields, so it lacks none.
      if (!name.bytesEquals(FieldsWriter.ALL_FIELDS)) {
        names.add(name.utf8ToString());
      }
    }
    return names;
  }

  private void requireStored(String name) throws IOException {
    if (fieldsNotStored().contains(name)) {
      throw notStored(
          name,
          "A split keeps its first %d fields, and an index with storeText=false keeps no value over %d bytes"
              .formatted(FieldsWriter.MAX_FIELDS, FieldsWriter.LONGEST_WITHOUT_TEXT));
    }
  }

  private RefusedException notStored(String name, String cause) throws IOException {
    return new RefusedException(
        RefusedException.Kind.CONFLICT,
        "fields_not_stored",
        "A value of '%s' in '%s' was not stored. %s. Choose other fields with 'field'."
            .formatted(name, id().utf8ToString(), cause));
  }

  private BytesRef valueInText(int place) throws IOException {
    if (!isTextRead) {
      readText();
    }
    valueInText.offset = place == 0 ? 0 : valueEnds[place - 1] + 1;
    valueInText.length = valueEnds[place] - valueInText.offset;
    return valueInText;
  }

  private void readText() throws IOException {
    byte[] text = segment.recordText(docId);
    if (text.length > drawnForText) {
      memory.drawWithoutWaiting(text.length - drawnForText);
      drawnForText = text.length;
    }
    int count = 0;
    for (int from = 0; from < text.length; from = valueEnds[count++] + 1) {
      valueEnds = ArrayUtil.grow(valueEnds, count + 1);
      valueEnds[count] = Bytes.indexOf(text, from, text.length, TokenScanner.VALUE_BREAK);
    }
    valueInText.bytes = text;
    isTextRead = true;
  }

  private BytesRef storedValue(String column, int node) throws IOException {
    ColumnBlock block = segment.column(column).blockOf(docId);
    int value = block == null ? 0 : block.firstValue(docId) + outline.placeInColumn(node);
    if (block == null || value >= block.firstValue(docId + 1)) {
      throw new CorruptIndexException("a record lacks a value of its shape", id().utf8ToString());
    }
    return block.entry(block.ordinal(value));
  }

  private boolean has(String column) throws IOException {
    ColumnBlock block = segment.column(column).blockOf(docId);
    return block != null && block.firstValue(docId) < block.firstValue(docId + 1);
  }

  private void join(String column, BytesRefBuilder into) throws IOException {
    into.clear();
    ColumnBlock block = segment.column(column).blockOf(docId);
    if (block != null) {
      for (int at = block.firstValue(docId), end = block.firstValue(docId + 1); at < end; at++) {
        into.append(block.entry(block.ordinal(at)));
      }
    }
  }
}
