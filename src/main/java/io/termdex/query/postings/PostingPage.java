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
  private final List<TopDocuments.KeyedDocument> inIndexOrder = new ArrayList<>();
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
  public List<TopDocuments.KeyedDocument> entries() {
    return byCount == null ? inIndexOrder : byCount.bestFirst();
  }

  public Counts totals() {
    return totals;
  }

  @Override
  public boolean collect(SegmentHits hits) throws IOException {
    Counts known = hasTotals ? Counts.NONE : hits.knownTotals();
    if (byCount == null) {
      Counts listed = fillPage(hits);
      // A page that still has room has used up the segment's hits.
      Counts all = known != null ? known : hasRoom() ? listed : listed.plus(hits.totals());
      totals = totals.plus(all);
      return !hasTotals || hasRoom();
    }
    totals = totals.plus(known == null ? offerAll(hits, byCount) : known);
    if (known != null) {
      for (int docId = hits.next();
          docId != NO_MORE_DOCS;
          docId = hits.nextPromising(docId, byCount.keyToBeat())) {
        byCount.offer(hits.segment(), docId, hits.occurrences());
      }
    }
    return true;
  }

  /** Returns the counts of what it took. */
  private Counts fillPage(SegmentHits hits) throws IOException {
    Counts listed = Counts.NONE;
    for (int docId; hasRoom() && (docId = hits.next()) != NO_MORE_DOCS; ) {
      int count = hits.occurrences();
      inIndexOrder.add(new TopDocuments.KeyedDocument(hits.segment().address(docId), count));
      listed = listed.plus(new Counts(1, count));
    }
    return listed;
  }

  private static Counts offerAll(SegmentHits hits, TopDocuments best) throws IOException {
    long documents = 0;
    long occurrences = 0;
    for (int docId = hits.next(); docId != NO_MORE_DOCS; docId = hits.next()) {
      int count = hits.occurrences();
      best.offer(hits.segment(), docId, count);
      documents++;
      occurrences += count;
    }
    return new Counts(documents, occurrences);
  }

  private boolean hasRoom() {
    return inIndexOrder.size() < paging.wanted();
  }
}
