package io.termdex.query.view;

import io.termdex.segment.documents.DocumentFile;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.FieldsWriter;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * A document: its segment, and its docID there. Addresses compare in index order. No number counts
 * documents across segments, so their total has no limit.
 */
public record Address(SegmentView segment, int docId) implements Comparable<Address> {
  /** The address as one number, which compares as the address does. */
  public long packed() {
    return pack(segment.number(), docId);
  }

  public static long pack(int segment, int docId) {
    return (long) segment << Integer.SIZE | docId;
  }

  static int segmentOf(long packed) {
    return (int) (packed >>> Integer.SIZE);
  }

  public String id() throws IOException {
    return segment.documents().id(docId);
  }

  public DocumentFile file() throws IOException {
    return segment.documents().file(docId);
  }

  /** The line of its file that a line or a record starts on; 0 for a whole file. */
  public long line() throws IOException {
    return segment.documents().line(docId);
  }

  /** Whether it counts as one line of its file, as a line, a record and most events do. */
  public boolean isOneLine() throws IOException {
    if (line() == 0) {
      return false;
    }
    ColumnBlock marks = segment.column(FieldsWriter.SEVERAL_LINES).blockOf(docId);
    return marks == null || marks.firstValue(docId) == marks.firstValue(docId + 1);
  }

  /** How many lines of its file come before its first. */
  public long linesBefore() throws IOException {
    return Math.max(0, line() - 1);
  }

  public StoredText text() throws IOException {
    return segment.text(docId);
  }

  /** The name of its index, or null if the request named just that one. */
  public @Nullable String index() {
    return segment.label();
  }

  public boolean isLive() {
    Bits live = segment.reader().getLiveDocs();
    return live == null || live.get(docId);
  }

  @Override
  public int compareTo(Address other) {
    return Long.compare(packed(), other.packed());
  }
}
