package io.termdex.query.view;

import io.termdex.analysis.Analysis;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.Manifest;
import io.termdex.memory.Allowance;
import io.termdex.segment.Documents;
import io.termdex.segment.LiveSegmentReader;
import io.termdex.segment.fields.Column;
import io.termdex.segment.fields.Columns;
import io.termdex.segment.postings.PostingsField;
import io.termdex.segment.text.ReadAhead;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.index.TermsEnum;
import org.jspecify.annotations.Nullable;

/**
 * One segment as one request reads it. What is decompressed of it, and whatever else is needed only
 * while it is read, is let go when the request turns to another segment. So a request's memory does
 * not grow with the number of segments.
 */
public final class SegmentView {
  /** A chunk of text and its compressed form, which the reader of each split keeps. */
  private static final int TEXT_BYTES_PER_SPLIT = 48 * 1024;

  private final View view;
  private final int number;
  private final Manifest index;
  private final LiveSegmentReader reader;
  private final int splitCount;
  private @Nullable Documents documents;
  private @Nullable Columns columns;

  private final Map<String, Column> openColumns = new HashMap<>();
  private @Nullable Documents texts;
  private long drawnWhileRead;

  SegmentView(View view, int number, Manifest index, LiveSegmentReader reader, int splitCount) {
    this.view = view;
    this.number = number;
    this.index = index;
    this.reader = reader;
    this.splitCount = splitCount;
  }

  /** Its place among the view's segments. */
  public int number() {
    return number;
  }

  public LiveSegmentReader reader() {
    return reader;
  }

  public Deadline deadline() {
    return view.deadline();
  }

  public Address address(int docId) {
    return new Address(this, docId);
  }

  public boolean storesText() {
    return index.settings().storeText();
  }

  public Analysis analysis() {
    return index.settings().analysis();
  }

  public IndexName index() {
    return index.name();
  }

  /** A new iterator over the terms of the documents' text. */
  public TermsEnum terms() throws IOException {
    return reader.terms(PostingsField.TEXT).iterator();
  }

  public Documents documents() {
    if (documents == null) {
      documents = reader.documents();
    }
    return documents;
  }

  public Columns columns() throws IOException {
    if (columns == null) {
      columns = reader.columns();
      view.memory().draw(columns.heapBytes());
    }
    return columns;
  }

  /** The reader of a field. All parts of the request share it, and so share its one open block. */
  public Column column(String name) throws IOException {
    view.turnTo(this);
    Column column = openColumns.get(name);
    if (column == null) {
      column = columns().column(name, this::drawWhileRead);
      openColumns.put(name, column);
    }
    return column;
  }

  /** Draws memory that is needed only until the request turns to another segment. */
  public void drawWhileRead(long bytes) {
    view.turnTo(this);
    view.memory().draw(bytes);
    drawnWhileRead += bytes;
  }

  /** All of a record's text as it is stored, with the breaks between its values. */
  public byte[] recordText(int docId) throws IOException {
    return texts().recordText(docId);
  }

  StoredText text(int docId) throws IOException {
    return texts().text(docId);
  }

  private Documents texts() {
    if (texts == null) {
      if (!storesText()) {
        throw View.textNotStored(index());
      }
      drawWhileRead((long) splitCount * TEXT_BYTES_PER_SPLIT);
      drawWhileRead((long) view.chunksAhead() * ReadAhead.BYTES_PER_CHUNK);
      texts = reader.documents();
      if (view.chunksAhead() > 0) {
        texts.readTextWith(new ReadAhead(view.chunksAhead()));
      }
    }
    return texts;
  }

  Allowance memory() {
    return view.memory();
  }

  @Nullable String label() {
    return view.namesIndexes() ? index.name().value() : null;
  }

  void letGo() {
    openColumns.clear();
    if (columns != null) {
      columns.letGo();
    }
    texts = null;
    view.memory().giveBack(drawnWhileRead);
    drawnWhileRead = 0;
  }
}
