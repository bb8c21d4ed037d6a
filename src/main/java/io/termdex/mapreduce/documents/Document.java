package io.termdex.mapreduce.documents;

import io.termdex.analysis.TokenScanner;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import org.apache.lucene.util.BytesRef;

/**
 * A document that a mapper is reading. Its text is streamed, so its terms can be visited only once.
 */
@FunctionalInterface
public interface Document {
  /** Visits the tokens of the text, a batch at a time, and then the document's source and ids. */
  void forEachTerm(TokenScanner.BatchSink tokens, NameVisitor names) throws IOException;

  @FunctionalInterface
  interface Visitor {
    /** Takes a document and its number within the split. It must visit the document's terms. */
    void visit(int docId, Document document) throws IOException;
  }

  @FunctionalInterface
  interface NameVisitor {
    /**
     * Takes the document's source, its archive entry or its own id. No name comes twice in one
     * field of a document. It is valid during the call only, and is followed by {@link
     * TokenScanner#PADDING} bytes that can be read.
     */
    void visit(PostingsField field, BytesRef name) throws IOException;
  }
}
