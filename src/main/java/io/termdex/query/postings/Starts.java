package io.termdex.query.postings;

import java.io.IOException;
import org.apache.lucene.search.DocIdSetIterator;

/** Streams the positions at which a phrase starts in one segment's documents. */
interface Starts {
  int END = Integer.MAX_VALUE;

  /** Starts the walk through the documents that may hold the phrase. */
  DocIdSetIterator candidates() throws IOException;

  /** Prepares to read the positions of the document that {@link #candidates} has reached. */
  void enterCandidate() throws IOException;

  /** The position of the next occurrence's first token, or {@link #END}. */
  int nextPosition() throws IOException;
}
