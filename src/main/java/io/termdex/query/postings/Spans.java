package io.termdex.query.postings;

import io.termdex.query.view.Address;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Streams the matches of one clause of a query, document by document. */
public interface Spans {
  /**
   * Moves to a document, most quickly to a later one. Matches before the position are not wanted,
   * and may be left out.
   */
  void enter(Address document, int fromPosition) throws IOException;

  /** The document's next match by its first position, or null at the end. */
  @Nullable Span next() throws IOException;
}
