package io.termdex.export;

import io.termdex.RefusedException;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import io.termdex.segment.postings.LiveNumbering;
import java.util.ArrayList;
import java.util.List;

/** Numbers the live documents of a view from 0 without gaps. */
final class DenseDocIds {
  private final List<LiveNumbering> segments = new ArrayList<>();
  private int count;

  DenseDocIds(View view) {

    for (SegmentView segment : view.segments()) {
      if ((long) count + segment.reader().numDocs() > Integer.MAX_VALUE) {
        throw RefusedException.invalid(
            "too_many_documents",
            "CIFF numbers documents with 31 bits, and there are more here. Export as text.");
      }
      view.memory()
          .draw(segment.reader().hasDeletions() ? segment.reader().maxDoc() / (2 * Byte.SIZE) : 0);
      segments.add(new LiveNumbering(count, segment.reader().getLiveDocs()));
      count += segment.reader().numDocs();
    }
  }

  int count() {
    return count;
  }

  /** The number of a live document. */
  int of(SegmentView segment, int docId) {
    return segments.get(segment.number()).of(docId);
  }
}
