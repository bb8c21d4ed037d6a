package io.termdex.segment.documents;

import io.termdex.segment.rows.Names;
import io.termdex.segment.rows.RowReader;
import io.termdex.segment.rows.SplitFiles;
import io.termdex.segment.rows.SplitFiles.DocumentColumn;
import io.termdex.segment.rows.SplitFiles.FileColumn;
import java.io.IOException;
import org.apache.lucene.store.IndexInput;
import org.jspecify.annotations.Nullable;

/** Reads one split's table, by the split's own document numbers. For one thread. */
public final class DocumentTableReader {
  private static final int DOCUMENT_COLUMNS = DocumentColumn.values().length;
  private static final int FILE_COLUMNS = FileColumn.values().length;

  private final IndexInput names;
  private final RowReader<DocumentColumn> documents;
  private final RowReader<FileColumn> files;
  private final long linesBefore;
  private @Nullable RowReader<DocumentColumn> lengths;
  private int lastFileRow;
  private @Nullable DocumentFile lastFile;

  public DocumentTableReader(IndexInput shared, long linesBefore) throws IOException {
    this.names = shared.clone();
    this.documents = new RowReader<>(shared, DOCUMENT_COLUMNS, 1);
    this.files = new RowReader<>(shared, FILE_COLUMNS, 0);
    this.linesBefore = linesBefore;
  }

  public int documentCount() {
    return documents.rowCount();
  }

  public long get(int document, DocumentColumn column) throws IOException {
    return (column == DocumentColumn.LENGTH ? lengthRows() : documents).get(document, column);
  }

  /** See {@link RowReader#get(int[], int, int, int, Enum, int[])}. */
  public void lengths(int[] docIds, int from, int to, int docBase, int[] into) throws IOException {
    lengthRows().get(docIds, from, to, docBase, DocumentColumn.LENGTH, into);
  }

  public int leastLength(int first, int last) throws IOException {
    return (int) lengthRows().lowerBound(DocumentColumn.LENGTH, first, last);
  }

  public @Nullable String ownId(int document) throws IOException {
    long offset = get(document, DocumentColumn.ID);
    return offset == 0 ? null : Names.read(names, offset);
  }

  public long line(int document) throws IOException {
    return get(document, DocumentColumn.LINE) + lineOffset(document);
  }

  public DocumentFile file(int document) throws IOException {
    int row = fileRow(document);
    if (lastFile == null || row != lastFileRow) {
      long nameOffset = files.get(row, FileColumn.NAME);
      long rawOffset = files.get(row, FileColumn.RAW_NAME);
      long sourceOffset = files.get(row, FileColumn.SOURCE);
      String name = Names.read(names, nameOffset);
      String rawName = rawOffset == nameOffset ? name : Names.read(names, rawOffset);
      String source = sourceOffset == nameOffset ? name : Names.read(names, sourceOffset);
      long sequence = files.get(row, FileColumn.SEQUENCE);
      String mark =
          (sequence & SplitFiles.HAS_ROWS) == 0 ? DocumentFile.LINE_MARK : DocumentFile.ROW_MARK;
      lastFile = new DocumentFile(source, name, rawName, sequence & ~SplitFiles.HAS_ROWS, mark);
      lastFileRow = row;
    }
    return lastFile;
  }

  /** The first document after this one that belongs to another file row. */
  public int fileEnd(int document) throws IOException {
    int next = fileRow(document) + 1;
    return next == files.rowCount()
        ? documents.rowCount()
        : (int) files.get(next, FileColumn.FIRST_DOCUMENT);
  }

  /**
   * The last document that starts on this line or an earlier one, from {@code document} to the end
   * of its file. Returns {@code document - 1} if there is none.
   */
  public int floorOfLine(int document, long line) throws IOException {
    return documents.floor(
        DocumentColumn.LINE, line - lineOffset(document), document, fileEnd(document));
  }

  /**
   * The rows that hold the lengths. Which those are depends on the version in the file's header. It
   * is read only when needed, so that reading an id does not fetch the start of a remote file.
   */
  private RowReader<DocumentColumn> lengthRows() throws IOException {
    if (lengths == null) {
      names.seek(0);
      boolean areApart = SplitFiles.Kind.DOCUMENTS.checkHeader(names) > 1;
      lengths = areApart ? new RowReader<>(names.clone(), 1, 2) : documents;
    }
    return lengths;
  }

  private int fileRow(int document) throws IOException {
    return (int) get(document, DocumentColumn.FILE);
  }

  private long lineOffset(int document) throws IOException {
    return linesBefore > 0 && fileRow(document) == 0 ? linesBefore : 0;
  }
}
