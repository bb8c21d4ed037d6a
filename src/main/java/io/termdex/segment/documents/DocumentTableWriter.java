package io.termdex.segment.documents;

import io.termdex.segment.fields.FieldsWriter;
import io.termdex.segment.rows.Names;
import io.termdex.segment.rows.RowWriter;
import io.termdex.segment.rows.SplitFiles;
import io.termdex.segment.rows.SplitFiles.DocumentColumn;
import io.termdex.segment.rows.SplitFiles.FileColumn;
import io.termdex.segment.text.ChunkWriter;
import java.io.Closeable;
import java.io.IOException;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes one split's documents and their text, in order and in one pass. */
public final class DocumentTableWriter implements Closeable {
  /**
   * What a finished table holds.
   *
   * @param digest differs if a second attempt at the same split read anything differently
   */
  public record Summary(int documentCount, int documentsWithTokens, long tokenCount, long digest) {}

  private final IndexOutput out;
  private final Names names;
  private final RowWriter<DocumentColumn> lengths;
  private final RowWriter<DocumentColumn> documents;
  private final RowWriter<FileColumn> files;
  private final @Nullable ChunkWriter text;
  private final FieldsWriter fields;
  private String source = "";
  private long sourceOffset;
  private int documentsWithTokens;
  private long tokenCount;

  public DocumentTableWriter(Directory segment, int split, boolean storeText) throws IOException {
    out = segment.createOutput(SplitFiles.Kind.DOCUMENTS.fileName(split), IOContext.DEFAULT);
    ChunkWriter openText = null;
    try {
      SplitFiles.Kind.DOCUMENTS.writeHeader(out);
      text = openText = storeText ? new ChunkWriter(segment, split) : null;
      fields = new FieldsWriter(segment, split, storeText);
    } catch (IOException e) {
      IOUtils.closeWhileHandlingException(out, openText);
      throw e;
    }
    names = new Names(out);
    lengths = new RowWriter<>(out, 1);
    documents = new RowWriter<>(out, DocumentColumn.values().length);
    files = new RowWriter<>(out, FileColumn.values().length);
  }

  /** How many tokens the documents have so far. */
  public long tokenCount() {
    return tokenCount;
  }

  /** How many documents there are so far, which is also the number that the next one gets. */
  public int documentCount() {
    return documents.rowCount();
  }

  /** Says where the documents that follow come from. */
  public void startFile(DocumentFile file) throws IOException {
    if (!file.source().equals(source)) {
      source = file.source();
      sourceOffset = names.write(source);
    }
    long nameOffset = file.isArchived() ? names.write(file.name()) : sourceOffset;
    files.set(FileColumn.NAME, nameOffset);
    files.set(
        FileColumn.RAW_NAME,
        file.rawName().equals(file.name()) ? nameOffset : names.write(file.rawName()));
    files.set(FileColumn.SOURCE, sourceOffset);
    files.set(FileColumn.FIRST_DOCUMENT, documentCount());
    boolean hasRows = file.numberMark().equals(DocumentFile.ROW_MARK);
    files.set(FileColumn.SEQUENCE, file.sequence() | (hasRows ? SplitFiles.HAS_ROWS : 0));
    files.endRow();
  }

  /** Starts a document, or starts over if the one before was never ended. */
  public void startDocument() {
    if (text != null) {
      text.startDocument();
    }
  }

  /** Adds a chunk, as a {@link io.termdex.analysis.TokenScanner} cut it, to the document. */
  public void addText(byte[] utf8, int from, int to, int firstPosition) throws IOException {
    if (text != null) {
      text.append(utf8, from, to, firstPosition);
    }
  }

  /**
   * Adds the document.
   *
   * @param line its line, or 0 if it is the whole file
   * @param ownId a record's id, if it has one
   */
  public void endDocument(int length, long line, @Nullable String ownId) throws IOException {
    lengths.set(DocumentColumn.LENGTH, length);
    lengths.endRow();
    documents.set(DocumentColumn.FILE, files.rowCount() - 1);
    documents.set(DocumentColumn.LINE, line);
    documents.set(DocumentColumn.ID, ownId == null ? 0 : names.write(ownId));
    documents.set(DocumentColumn.TEXT_START, text == null ? 0 : text.documentStart());
    documents.set(DocumentColumn.TEXT_LENGTH, text == null ? 0 : text.documentLength());
    documents.endRow();
    fields.endDocument(text == null ? 0 : text.documentStart());
    tokenCount += length;
    documentsWithTokens += length > 0 ? 1 : 0;
  }

  /** Takes the fields of the document that will be ended next. */
  public FieldsWriter fields() {
    return fields;
  }

  public Summary finish() throws IOException {
    fields.finish();
    long textChecksum = text == null ? 0 : text.finish();
    long digest = (textChecksum << Integer.SIZE) | RowWriter.finish(out, lengths, documents, files);
    return new Summary(documentCount(), documentsWithTokens, tokenCount, digest);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(out, text, fields);
  }
}
