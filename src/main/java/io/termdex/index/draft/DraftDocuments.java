package io.termdex.index.draft;

import io.termdex.segment.documents.DocumentFile;
import java.io.IOException;
import java.util.function.LongFunction;

/**
 * Reads ids, files, lines and lengths as {@link io.termdex.segment.Documents} does, but by a
 * document's number in a {@link Draft}.
 */
public final class DraftDocuments {
  private final LongFunction<DraftSegment> segmentOf;

  DraftDocuments(LongFunction<DraftSegment> segmentOf) {
    this.segmentOf = segmentOf;
  }

  public String id(long document) throws IOException {
    DraftSegment segment = segmentOf.apply(document);
    return segment.documents.id(segment.docId(document));
  }

  public boolean hasOwnId(long document) throws IOException {
    DraftSegment segment = segmentOf.apply(document);
    return segment.documents.hasOwnId(segment.docId(document));
  }

  public DocumentFile file(long document) throws IOException {
    DraftSegment segment = segmentOf.apply(document);
    return segment.documents.file(segment.docId(document));
  }

  public String source(long document) throws IOException {
    return file(document).source();
  }

  public long line(long document) throws IOException {
    DraftSegment segment = segmentOf.apply(document);
    return segment.documents.line(segment.docId(document));
  }

  public int length(long document) throws IOException {
    DraftSegment segment = segmentOf.apply(document);
    return segment.documents.length(segment.docId(document));
  }

  public long stretchEnd(long document) throws IOException {
    DraftSegment segment = segmentOf.apply(document);
    return segment.start + segment.documents.stretchEnd(segment.docId(document));
  }

  long withLineId(long first, long line) throws IOException {
    DraftSegment segment = segmentOf.apply(first);
    int found = segment.documents.withLineId(segment.docId(first), line);
    return found < 0 ? -1 : segment.start + found;
  }
}
