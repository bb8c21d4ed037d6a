package io.termdex.mapreduce.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.analysis.Analysis;
import io.termdex.analysis.TokenScanner;
import io.termdex.mapreduce.report.SplitReporter;
import io.termdex.mapreduce.task.SegmentLimit;
import io.termdex.mapreduce.task.Workspace;
import io.termdex.segment.documents.DocumentFile;
import io.termdex.segment.documents.DocumentTableWriter;
import io.termdex.segment.fields.FieldsWriter;
import io.termdex.segment.postings.PostingsField;
import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.Skip;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.FileSlice;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Presents each file, line or record that is read as a {@link Document}. While the document's terms
 * are visited, its text and then its row are written to the split's table.
 */
final class DocumentScanner implements DocumentSink {
  /** Lucene's positions are ints. */
  private static final int MAX_POSITION = 2_000_000_000;

  /** The file being read, with the terms that all its documents share. */
  private record OpenFile(Origin origin, BytesRef source, @Nullable BytesRef archiveEntry) {}

  /** A line as a document. One instance is reused for all lines, since a log has millions. */
  @SuppressWarnings("NullAway.Init") // It is set before it is visited.
  private final class Line implements Document {
    private Origin origin;
    private long number;
    private byte[] text;
    private int from;
    private int to;

    void set(Origin origin, long number, byte[] text, int from, int to) {
      this.origin = origin;
      this.number = number;
      this.text = text;
      this.from = from;
      this.to = to;
    }

    @Override
    public void forEachTerm(TokenScanner.BatchSink tokens, NameVisitor names) throws IOException {
      OpenFile open = startDocument(origin, tokens, names);
      scanner.scan(text, from, to, chunks);
      report.countLongTokens(scanner.longTokenCount());
      if (scanner.tokenCount() > 0) {
        endDocument(open, number, null);
      } else {
        table.fields().dropDocument();
      }
    }
  }

  private final DocumentTableWriter table;
  private final SplitReporter report;
  private final Workspace workspace;
  private final SegmentLimit limit;
  private final TokenScanner scanner;
  private final FileFields fileFields = new FileFields();
  private final Line currentLine = new Line();
  private final TokenScanner.ChunkSink chunks = this::storeChunk;
  private Document.Visitor documents = (docId, document) -> {};
  private TokenScanner.BatchSink tokens = batch -> {};
  private Document.NameVisitor names = (field, name) -> {};
  private @Nullable OpenFile file;
  private long sequence;

  /**
   * If a grown file is resumed, how many of its lines were read before. It is 0 for a later slice
   * of a file, since the lines of the slices before it are known only after the job.
   */
  private long linesBefore;

  private int bytesSinceHeartbeat;
  private final BytesRef value = new BytesRef();

  DocumentScanner(
      Analysis analysis,
      DocumentTableWriter table,
      SplitReporter report,
      Workspace workspace,
      SegmentLimit limit) {
    this.table = table;
    this.report = report;
    this.workspace = workspace;
    this.limit = limit;
    this.scanner = analysis.batchScanner(batch -> tokens.tokens(batch));
  }

  /**
   * Prepares for the next file or slice.
   *
   * @param sequence the place, in the order of all jobs, of the job that adds it
   */
  void startInput(long sequence, FileSlice slice, Document.Visitor documents) {
    this.sequence = sequence;
    fileFields.setModifiedAt(slice.file().modifiedAt());
    fileFields.setInTable(slice.file().layout() != null);
    linesBefore = slice.opensReading() ? slice.file().linesBefore() : 0;
    this.documents = documents;
    this.file = null;
  }

  @Override
  public void file(Origin origin, InputStream text) throws IOException {
    documents.visit(
        table.documentCount(),
        (tokens, names) -> {
          OpenFile open = startDocument(origin, tokens, names);
          try {
            scanner.scan(text, chunks);
          } catch (IOException e) {
            // Some of its postings may have been emitted already, so the document keeps its number.
            // The reader then discards it, and it is published as deleted.
            endDocument(open, 0, null);
            throw e;
          }
          report.countLongTokens(scanner.longTokenCount());
          endDocument(open, 0, null);
        });
  }

  @Override
  public void line(Origin origin, long line, byte[] text, int from, int to) throws IOException {
    currentLine.set(origin, line, text, from, to);
    documents.visit(table.documentCount(), currentLine);
  }

  @Override
  public void lines(Origin origin, long firstLine, byte[] text, int from, int to)
      throws IOException {
    table.fields().markSeveralLines();
    line(origin, firstLine, text, from, to);
  }

  @Override
  public void record(Origin origin, long line, @Nullable String id, byte[] text)
      throws IOException {
    documents.visit(
        table.documentCount(),
        (tokens, names) -> {
          OpenFile open = startDocument(origin, tokens, names);
          table.fields().placeValues(scanner.scanRecord(text, 0, text.length, chunks));
          report.countLongTokens(scanner.longTokenCount());
          endDocument(open, line, id);
        });
  }

  @Override
  public void field(
      String name, byte[] utf8, int from, int to, int textOffset, ValueReader reader) {
    if (!name.isEmpty() && !FieldsWriter.isHidden(name)) {
      value.bytes = utf8;
      value.offset = from;
      value.length = to - from;
      table.fields().add(name, value, textOffset, reader);
    }
  }

  @Override
  public void hiddenValue(String column, byte[] utf8, int from, int to) {
    value.bytes = utf8;
    value.offset = from;
    value.length = to - from;
    table.fields().add(column, value, NOT_IN_TEXT, ValueReader.PLAIN);
  }

  @Override
  public void readAs(String way) {
    report.readAs(way);
  }

  @Override
  public void skip(Skip skip) throws IOException {
    table.fields().dropDocument();
    report.skip(skip);
  }

  @Override
  public void advance(int bytes) {
    workspace.advance(bytes);
  }

  @Override
  public int mark() {
    return table.documentCount();
  }

  @Override
  public void discardSince(int mark) {
    report.discard(mark, table.documentCount());
  }

  @SuppressWarnings("ReferenceEquality") // Two entries of an archive can have the same name.
  private OpenFile startDocument(
      Origin origin, TokenScanner.BatchSink tokens, Document.NameVisitor names) throws IOException {
    this.tokens = tokens;
    this.names = names;
    if (file == null || file.origin() != origin) {
      file = startFile(origin);
    }
    table.startDocument();
    return file;
  }

  private OpenFile startFile(Origin origin) throws IOException {
    DocumentFile next =
        new DocumentFile(
            origin.source(), origin.file(), origin.rawName(), sequence, origin.numberMark());
    table.startFile(next);
    fileFields.startFile(next.name());
    return new OpenFile(
        origin, padded(next.source()), next.isArchived() ? padded(next.name()) : null);
  }

  private void storeChunk(byte[] text, int from, int to, int firstPosition) throws IOException {
    if (firstPosition > MAX_POSITION) {
      throw new UnreadableException(
          "document_too_long", "A document holds at most 2 billion tokens. Use unit=line.");
    }
    table.addText(text, from, to, firstPosition);
    bytesSinceHeartbeat += to - from + 1;
    if (bytesSinceHeartbeat >= TokenScanner.CHUNK_BYTES) {
      bytesSinceHeartbeat = 0;
      workspace.heartbeat();
    }
  }

  /** Sources and ids are terms too, so that a document can be found by either with one seek. */
  private void endDocument(OpenFile open, long line, @Nullable String ownId) throws IOException {
    limit.check(table.documentCount() + 1L);
    names.visit(PostingsField.SOURCE, open.source());
    if (open.archiveEntry() != null) {
      names.visit(PostingsField.ID, open.archiveEntry());
    }
    if (ownId != null) {
      BytesRef id = padded(ownId);
      if (!id.equals(open.archiveEntry())) {
        names.visit(PostingsField.ID, id);
      }
    }
    fileFields.addTo(table.fields());
    table.endDocument(scanner.tokenCount(), line == 0 ? 0 : linesBefore + line, ownId);
  }

  private static BytesRef padded(String term) {
    byte[] utf8 = term.getBytes(UTF_8);
    return new BytesRef(Arrays.copyOf(utf8, utf8.length + TokenScanner.PADDING), 0, utf8.length);
  }
}
