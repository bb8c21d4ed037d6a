package io.termdex.query.postings;

import io.termdex.query.view.SegmentView;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermStates;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LeafSimScorer;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.apache.lucene.search.similarities.Similarity.SimScorer;
import org.jspecify.annotations.Nullable;

/**
 * Matches a phrase with no slop: only where its punctuation is in the text too, and only in its
 * region if it has one. It scores as Lucene's phrase of the tokens alone does. It never skips a
 * document for its score, so one walk both ranks and counts the hits.
 */
public final class ExactPhraseQuery extends Query {
  private static final String TEXT = PostingsField.TEXT.luceneName();

  private final Phrase phrase;
  private final @Nullable TextRegion region;

  ExactPhraseQuery(Phrase phrase, @Nullable TextRegion region) {
    this.phrase = phrase;
    this.region = region;
  }

  public Phrase phrase() {
    return phrase;
  }

  /** Its matches. Those of a condition on a field are also given outside that field. */
  public Spans spans() {
    Spans all = new PhraseSpans(phrase);
    return region instanceof FilledGaps gaps ? gaps.among(all) : all;
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    SimScorer similarity = scoreMode.needsScores() ? similarity(searcher, boost) : null;
    return new Weight(this) {
      @Override
      public @Nullable Scorer scorer(LeafReaderContext leaf) throws IOException {
        SegmentView segment = MeteredReader.segmentOf(leaf);
        TextRegion.Test test = region == null ? TextRegion.Test.ANYWHERE : region.in(segment);
        return test == null
            ? null
            : new ExactScorer(
                this,
                segment,
                test,
                similarity == null
                    ? null
                    : new LeafSimScorer(similarity, leaf.reader(), TEXT, true));
      }

      @Override
      public Explanation explain(LeafReaderContext leaf, int document) {
        throw new UnsupportedOperationException();
      }

      @Override
      public boolean isCacheable(LeafReaderContext leaf) {
        return false;
      }
    };
  }

  @Override
  public void visit(QueryVisitor visitor) {
    visitor.visitLeaf(this);
  }

  @Override
  public String toString(String field) {
    return phrase.parts().toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ExactPhraseQuery that
        && phrase.parts().equals(that.phrase.parts())
        && Objects.equals(region, that.region);
  }

  @Override
  public int hashCode() {
    return Objects.hash(phrase.parts(), region);
  }

  /** Returns null if a token is in no document, so that there is nothing to score. */
  private @Nullable SimScorer similarity(IndexSearcher searcher, float boost) throws IOException {
    List<TermStatistics> statistics = new ArrayList<>();
    for (String text : phrase.terms()) {
      var term = new Term(TEXT, text);
      TermStates states = TermStates.build(searcher, term, /* needsStats= */ true);
      if (states.docFreq() == 0) {
        return null;
      }
      statistics.add(searcher.termStatistics(term, states.docFreq(), states.totalTermFreq()));
    }
    return searcher
        .getSimilarity()
        .scorer(
            boost, searcher.collectionStatistics(TEXT), statistics.toArray(TermStatistics[]::new));
  }

  private final class ExactScorer extends Scorer {
    private final @Nullable LeafSimScorer similarity;
    private final PhraseOccurrences exact;
    private final DocIdSetIterator hits;
    private final TwoPhaseIterator phases;

    /** Where the tokens alone occur, if that differs from where the phrase does. */
    private final @Nullable PhraseOccurrences tokens;

    private @Nullable DocIdSetIterator tokenHits;
    private int scored = -1;
    private float score;

    ExactScorer(
        Weight weight,
        SegmentView segment,
        TextRegion.Test test,
        @Nullable LeafSimScorer similarity)
        throws IOException {
      super(weight);
      this.similarity = similarity;
      exact = new PhraseOccurrences(phrase, segment, test);
      hits = exact.iterator();
      phases = TwoPhaseIterator.unwrap(hits);
      tokens =
          similarity != null && phrase.hasPunctuation()
              ? new PhraseOccurrences(
                  phrase.matching(Match.TOKENS), segment, TextRegion.Test.ANYWHERE)
              : null;
    }

    @Override
    public float score() throws IOException {
      int document = docID();
      if (similarity != null && scored != document) {
        scored = document;
        score = similarity.score(document, countOfTokens());
      }
      return score;
    }

    @Override
    public float getMaxScore(int upTo) {
      return similarity == null ? 0 : similarity.getSimScorer().score(Float.MAX_VALUE, 1);
    }

    @Override
    public int docID() {
      return phases.approximation().docID();
    }

    @Override
    public DocIdSetIterator iterator() {
      return hits;
    }

    @Override
    public TwoPhaseIterator twoPhaseIterator() {
      return phases;
    }

    private int countOfTokens() throws IOException {
      if (tokens == null) {
        return exact.occurrences();
      }
      if (tokenHits == null) {
        tokenHits = tokens.iterator();
      }
      tokenHits.advance(docID());
      return tokens.occurrences();
    }
  }
}
