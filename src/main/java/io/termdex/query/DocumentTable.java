package io.termdex.query;

import io.termdex.segment.Documents;
import io.termdex.segment.SegmentReader;
import io.termdex.segment.StoredText;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.jspecify.annotations.Nullable;

/** The segments' document tables as one, by a document's number in the index. For one thread. */
public final class DocumentTable {
  private final List<LeafReaderContext> segments;
  private final @Nullable Documents[] tables;
  private int base;

  public DocumentTable(IndexReader reader) {
    this.segments = reader.leaves();
    this.tables = new Documents[segments.size()];
  }

  public String id(int document) throws IOException {
    return enter(document).id(document - base);
  }

  public int length(int document) throws IOException {
    return enter(document).length(document - base);
  }

  String source(int document) throws IOException {
    return enter(document).source(document - base);
  }

  StoredText text(int document) throws IOException {
    return enter(document).text(document - base);
  }

  private Documents enter(int document) {
    LeafReaderContext segment = segments.get(ReaderUtil.subIndex(document, segments));
    base = segment.docBase;
    Documents table = tables[segment.ord];
    if (table == null) {
      table = tables[segment.ord] = ((SegmentReader) segment.reader()).documents();
    }
    return table;
  }
}
