package io.termdex.query.postings;

import io.termdex.query.view.SegmentView;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A part of each document's text, such as the value of a field. Queries are equal only if their
 * regions are.
 */
@FunctionalInterface
public interface TextRegion {
  /** Returns a new test, or null if no document of the segment has the region. */
  @Nullable Test in(SegmentView segment) throws IOException;

  /** Tells which occurrences of a phrase lie in the region. */
  @FunctionalInterface
  interface Test {
    Test ANYWHERE = (docId, start) -> true;

    /**
     * It is called in ascending order of docID, and within a document in that of positions.
     *
     * @param start the position of the phrase's first token
     */
    boolean accepts(int docId, int start) throws IOException;
  }
}
