package io.termdex.query.rank;

import static java.util.Objects.requireNonNull;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.postings.ExactPhraseQuery;
import io.termdex.query.rank.Searcher.Prepared;
import io.termdex.query.view.Bookmark;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.ListsMatches;
import io.termdex.query.view.Paging;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.TopDocuments;
import io.termdex.segment.Prefetch;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.DocIdStream;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * Finds the hits with the best scores, and counts all. {@link IndexSearcher}'s own loop would stop
 * counting at 1,000 hits, know nothing of the scope, and return what it has when time runs out.
 */
public final class Ranker {
  private static final int DOCUMENTS_PER_TIME_CHECK = 4096;

  /**
   * Up to this many hits are counted while they are scored. With more, it is quicker to let Lucene
   * skip those that score low, and to count in a second pass without scores.
   */
  private static final int HITS_COUNTED_WHILE_SCORING = 1000;

  private final Searcher searcher;
  private final Query query;
  private final Scope scope;
  private final Prepared scoring;
  private final TopDocuments best;
  private long seen;
  private boolean hasSkipped;

  private Ranker(Searcher searcher, Query query, Scope scope, TopDocuments best)
      throws IOException {
    this.searcher = searcher;
    this.query = query;
    this.scope = scope;
    this.scoring = searcher.prepare(query, ScoreMode.TOP_SCORES);
    this.best = best;
  }

  /** The best hits after the page's bookmark, ties in index order. */
  public static Ranking rank(Searcher searcher, Query query, Scope scope, Paging paging)
      throws IOException {
    var best = new TopDocuments(paging);
    Bookmark bookmark = paging.bookmark();
    scope.view().prefetch(ahead -> nameLengths(query, scope, ahead));
    FewPostings few = FewPostings.of(searcher, query, scope);
    long total;
    if (few != null) {
      total = few.offerTo(best);
    } else {
      var ranker = new Ranker(searcher, query, scope, best);
      ranker.offerHits();
      total = bookmark == null ? ranker.total() : bookmark.totals().documents();
    }
    return new Ranking(
        best.bestFirst().stream()
            .map(entry -> new Ranking.Hit(entry.document(), scoreOf(entry.key())))
            .toList(),
        total);
  }

  private void offerHits() throws IOException {
    if (query instanceof ExactPhraseQuery) {
      scope.walk(scoring, this::rankAll);
    } else if (query instanceof MatchAllDocsQuery) {
      scope.walk(Criterion.EVERYTHING, this::takeFirst);
    } else if (scope.hasFilter()) {
      scope.walk(searcher.matching(query), this::rankFiltered);
    } else {
      for (SegmentView segment : scope.view().segments()) {
        inBulk(scoring, segment, new Offers(segment));
      }
    }
  }

  /** No score is negative, so their bits are in the same order as they are. */
  static long keyOf(float score) {
    return Float.floatToRawIntBits(score);
  }

  private static float scoreOf(long key) {
    return Float.intBitsToFloat((int) key);
  }

  /** Prefetches the documents' lengths, which their scores need. */
  private static void nameLengths(Query query, Scope scope, Prefetch ahead) throws IOException {
    Set<Term> terms = new HashSet<>();
    query.visit(QueryVisitor.termCollector(terms));
    for (SegmentView segment : scope.view().segments()) {
      segment.deadline().check();
      for (Term term : terms) {
        ahead.lengths(segment.reader(), term.bytes());
      }
    }
  }

  /** For a query whose scorer skips nothing, one walk both ranks and counts. */
  private boolean rankAll(SegmentHits hits) throws IOException {
    for (int docId = hits.next(); docId != NO_MORE_DOCS; docId = hits.next()) {
      seen++;
      best.offer(hits.segment(), docId, keyOf(hits.score()));
    }
    return true;
  }

  /** With no query all hits score 1, so after the first few the rest are only counted. */
  private boolean takeFirst(SegmentHits hits) throws IOException {
    long key = keyOf(1);
    for (hits.next(); hits.docId() != NO_MORE_DOCS && key > best.keyToBeat(); hits.next()) {
      seen++;
      best.offer(hits.segment(), hits.docId(), key);
    }
    seen += hits.count();
    return true;
  }

  /**
   * Counts the hits that pass the filter, which thus runs once. A second scorer follows them, and
   * leaps over those that score too low to be kept.
   */
  private boolean rankFiltered(SegmentHits hits) throws IOException {
    Scorer scorer = scoring.scorer(hits.segment());
    if (scorer == null) {
      return true;
    }
    DocIdSetIterator promising = scorer.iterator();
    var offers = new Offers(hits.segment());
    offers.setScorer(scorer);
    for (int docId = hits.next(); docId != NO_MORE_DOCS; docId = hits.next()) {
      if ((promising.docID() < docId ? promising.advance(docId) : promising.docID()) == docId) {
        offers.collect(docId);
      } else {
        seen++;
      }
    }
    return true;
  }

  private long total() throws IOException {
    if (scope.hasFilter() || !hasSkipped) {
      return seen;
    }
    Prepared matching = searcher.matching(query);
    long total = 0;
    for (SegmentView segment : scope.view().segments()) {
      int count = scope.takesAllOf(segment) ? matching.knownCount(segment) : -1;
      if (query instanceof ListsMatches.Query) {
        count = (int) scope.hits(segment, matching).count();
      } else if (count < 0) {
        var counter = new Counter();
        inBulk(matching, segment, counter);
        count = counter.count;
      }
      total += count;
    }
    return total;
  }

  /** Lucene's bulk scorers are much quicker than a walk where several words are common. */
  private void inBulk(Prepared prepared, SegmentView segment, LeafCollector hits)
      throws IOException {
    segment.deadline().check();
    BulkScorer scorer = prepared.bulkScorer(segment);
    if (scorer != null) {
      Bits accepted = scope.accepted(segment);
      int end = segment.reader().maxDoc();
      for (int from = 0; from < end; segment.deadline().check()) {
        int to = from + Math.min(DOCUMENTS_PER_TIME_CHECK, end - from);
        from = scorer.score(hits, accepted, from, to);
      }
    }
    scope.view().turnTo(null);
  }

  /** Offers each hit to the best, and tells the scorer which scores are no longer wanted. */
  private final class Offers implements LeafCollector {
    private final SegmentView segment;
    private @Nullable Scorable scores;
    private long keyTold = -1;

    Offers(SegmentView segment) {
      this.segment = segment;
    }

    @Override
    public void setScorer(Scorable scorer) throws IOException {
      scores = scorer;
      keyTold = -1;
      raiseLeastScore(scorer);
    }

    @Override
    public void collect(int docId) throws IOException {
      Scorable scorer = requireNonNull(scores);
      long key = keyOf(scorer.score());
      if (++seen == HITS_COUNTED_WHILE_SCORING + 1 || key > best.keyToBeat()) {
        best.offer(segment, docId, key);
        raiseLeastScore(scorer);
      }
    }

    private void raiseLeastScore(Scorable scorer) throws IOException {
      if (best.keyToBeat() > keyTold && seen > HITS_COUNTED_WHILE_SCORING) {
        keyTold = best.keyToBeat();
        scorer.setMinCompetitiveScore(Math.nextUp(scoreOf(keyTold)));
        hasSkipped = true;
      }
    }
  }

  private static final class Counter implements LeafCollector {
    int count;

    @Override
    public void setScorer(Scorable scorer) {}

    @Override
    public void collect(int docId) {
      count++;
    }

    @Override
    public void collect(DocIdStream docIds) throws IOException {
      count += docIds.count();
    }
  }
}
