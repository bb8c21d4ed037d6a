package io.termdex.query.postings;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.view.Bookmark;
import io.termdex.query.view.Collector;
import io.termdex.query.view.Counts;
import io.termdex.query.view.Paging;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.TopDocuments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects one page of a word's postings, and on the first page their totals, in one walk. It reads
 * no further than the page where the totals are known.
 */
public final class PostingPage implements Collector {
  private final Paging paging;
  private final boolean hasTotals;
  private final @Nullable TopDocuments byCount;
  private final List<TopDocuments.Entry> inIndexOrder = new ArrayList<>();
  private Counts totals;

  private PostingPage(Paging paging, boolean sortsByCount) {
    Bookmark bookmark = paging.bookmark();
    this.paging = paging;
    this.hasTotals = bookmark != null;
    this.totals = bookmark == null ? Counts.NONE : bookmark.totals();
    this.byCount = sortsByCount ? new TopDocuments(paging) : null;
  }

  public static PostingPage of(Phrase word, Scope scope, Paging paging, boolean sortsByCount)
      throws IOException {
    var page = new PostingPage(paging, sortsByCount);
    scope.walkFrom(sortsByCount ? 0 : paging.resumeAt(), word, page);
    return page;
  }

  /** The documents, each with the word's count as its key. */
  public List<TopDocuments.Entry> entries() {
    return byCount == null ? inIndexOrder : byCount.bestFirst();
  }

  public Counts totals() {
    return totals;
  }

  @Override
  public boolean collect(SegmentHits hits) throws IOException {
    Counts known = hasTotals ? Counts.NONE : hits.knownTotals();
    if (known != null && byCount != null) {
      totals = totals.plus(known);
      for (int docId = hits.next();
          docId != NO_MORE_DOCS;
          docId = hits.nextPromising(docId, byCount.keyToBeat())) {
        byCount.offer(hits.segment(), docId, hits.occurrences());
      }
      return true;
    }
    long documents = 0;
    long occurrences = 0;
    for (int docId; (known == null || hasRoom()) && (docId = hits.next()) != NO_MORE_DOCS; ) {
      int count = hits.occurrences();
      documents++;
      occurrences += count;
      if (byCount != null) {
        byCount.offer(hits.segment(), docId, count);
      } else if (hasRoom()) {
        inIndexOrder.add(new TopDocuments.Entry(hits.segment().address(docId), count));
      }
    }
    totals = totals.plus(known == null ? new Counts(documents, occurrences) : known);
    return !hasTotals || hasRoom();
  }

  private boolean hasRoom() {
    return inIndexOrder.size() < paging.wanted();
  }
}
