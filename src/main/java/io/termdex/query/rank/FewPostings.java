package io.termdex.query.rank;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.view.Counts;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.TopDocuments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermState;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.similarities.Similarity.SimScorer;
import org.apache.lucene.util.SmallFloat;
import org.jspecify.annotations.Nullable;

/**
 * Ranks the commonest kind of query, words of which any may match, if they have few postings. It
 * scores every posting, a word at a time, with the same results as Lucene. Lucene would first work
 * out which ones it can skip, and that takes longer than to score so few.
 */
final class FewPostings {

  private static final int MOST_POSTINGS = 8192;

  /** Each further word is merged with all hits so far, so many words are left to Lucene. */
  private static final int MOST_WORDS = 16;

  /** The arrays of a word's postings, and those of the hits before and after it. */
  private static final int BYTES_PER_POSTING =
      3 * (Integer.BYTES + Double.BYTES) + 2 * Integer.BYTES;

  /** A word's place in the dictionary of each segment that has it. */
  private record Word(Term term, Map<SegmentView, TermState> inSegments, SimScorer scorer) {}

  private final Scope scope;
  private final List<Word> words;

  private FewPostings(Scope scope, List<Word> words) {
    this.scope = scope;
    this.words = words;
  }

  /** Returns null for any other kind of query, and if there are too many postings. */
  static @Nullable FewPostings of(Searcher searcher, Query query, Scope scope) throws IOException {
    List<Term> terms = alternativesIn(query);
    if (scope.hasFilter() || terms.isEmpty() || terms.size() > MOST_WORDS) {
      return null;
    }
    List<SegmentView> segments = scope.view().segments();
    List<Word> words = new ArrayList<>();
    long postings = 0;
    for (Term term : terms) {
      Map<SegmentView, TermState> inSegments = new HashMap<>();
      Counts counts = Counts.NONE;
      for (SegmentView segment : segments) {
        segment.deadline().check();
        TermsEnum dictionary = segment.terms();
        if (dictionary.seekExact(term.bytes())) {
          postings += dictionary.docFreq();
          if (postings > MOST_POSTINGS) {
            return null;
          }
          inSegments.put(segment, dictionary.termState());
          counts = counts.plus(new Counts(dictionary.docFreq(), dictionary.totalTermFreq()));
        }
      }
      if (counts.documents() > 0) {
        words.add(new Word(term, inSegments, searcher.scorerOf(term, counts)));
      }
    }
    scope.view().memory().draw(postings * BYTES_PER_POSTING);
    return new FewPostings(scope, words);
  }

  /** Offers every hit, and returns how many there are. */
  long offerTo(TopDocuments best) throws IOException {
    long total = 0;
    for (SegmentView segment : scope.view().segments()) {
      segment.deadline().check();
      Hits hits = Hits.NONE;
      for (Word word : words) {
        TermState state = word.inSegments.get(segment);
        if (state != null) {
          hits = hits.plus(hitsOf(word, state, segment));
        }
      }
      for (int at = 0; at < hits.count; at++) {
        best.offer(segment, hits.docIds[at], Ranker.keyOf((float) hits.scores[at]));
      }
      total += hits.count;
    }
    return total;
  }

  private Hits hitsOf(Word word, TermState state, SegmentView segment) throws IOException {
    TermsEnum dictionary = segment.terms();
    dictionary.seekExact(word.term.bytes(), state);
    var hits = new Hits(dictionary.docFreq());
    int[] occurrences = new int[hits.docIds.length];

    PostingsEnum postings = dictionary.postings(null, PostingsEnum.FREQS);
    SegmentHits inScope = scope.hitsAmong(segment, () -> postings);
    for (int docId = inScope.next(); docId != NO_MORE_DOCS; docId = inScope.next()) {
      hits.docIds[hits.count] = docId;
      occurrences[hits.count++] = postings.freq();
    }
    int[] lengths = new int[hits.count];
    segment.documents().lengths(hits.docIds, hits.count, lengths);
    for (int at = 0; at < hits.count; at++) {
      hits.scores[at] = word.scorer.score(occurrences[at], SmallFloat.intToByte4(lengths[at]));
    }
    return hits;
  }

  /** Empty unless the query is one term, or different terms of which any may match. */
  private static List<Term> alternativesIn(Query query) {
    if (!(query instanceof BooleanQuery any) || any.getMinimumNumberShouldMatch() > 0) {
      return query instanceof TermQuery one ? List.of(one.getTerm()) : List.of();
    }
    List<Term> terms = new ArrayList<>();
    for (BooleanClause clause : any) {
      if (clause.getOccur() != BooleanClause.Occur.SHOULD
          || !(clause.getQuery() instanceof TermQuery one)) {
        return List.of();
      }
      terms.add(one.getTerm());
    }
    // Lucene turns a repeated term into a boost, which rounds differently from a sum.
    return Set.copyOf(terms).size() == terms.size() ? terms : List.of();
  }

  /** Documents of one segment in index order. Scores are added as doubles, as Lucene adds them. */
  private static final class Hits {

    static final Hits NONE = new Hits(0);

    final int[] docIds;
    final double[] scores;
    int count;

    Hits(int capacity) {
      docIds = new int[capacity];
      scores = new double[capacity];
    }

    Hits plus(Hits other) {
      if (count == 0) {
        return other;
      }
      var sum = new Hits(count + other.count);
      for (int mine = 0, theirs = 0; mine < count || theirs < other.count; sum.count++) {
        int myNext = mine < count ? docIds[mine] : NO_MORE_DOCS;
        int theirNext = theirs < other.count ? other.docIds[theirs] : NO_MORE_DOCS;
        sum.docIds[sum.count] = Math.min(myNext, theirNext);
        sum.scores[sum.count] =
            (myNext <= theirNext ? scores[mine++] : 0)
                + (theirNext <= myNext ? other.scores[theirs++] : 0);
      }
      return sum;
    }
  }
}
