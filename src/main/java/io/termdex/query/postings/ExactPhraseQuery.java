package io.termdex.query.postings;

import io.termdex.query.view.Deadline;
import java.io.IOException;
import java.util.Objects;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * Matches a phrase only where its punctuation is in the text too, and only in its place if it has
 * one. It scores as the tokens alone do.
 */
public final class ExactPhraseQuery extends Query {
  private final Phrase phrase;
  private final @Nullable Place place;

  ExactPhraseQuery(Phrase phrase, @Nullable Place place) {
    this.phrase = phrase;
    this.place = place;
  }

  public Phrase phrase() {
    return phrase;
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    // Skipping by score is left off, because the documents are found here and not by that scorer.
    Weight tokens = searcher.createWeight(phrase.tokenQuery(0), ScoreMode.COMPLETE, boost);
    return new Weight(this) {
      @Override
      public @Nullable Scorer scorer(LeafReaderContext segment) throws IOException {
        Scorer scores = tokens.scorer(segment);
        Place.Test test =
            place == null ? (docId, start) -> true : place.in(MeteredReader.segmentOf(segment));
        // The searcher's reader checks the deadline.
        return scores == null || test == null
            ? null
            : new ExactScorer(
                this,
                scores,
                new PhraseStarts(phrase, segment.reader(), Deadline.never()).documents(test));
      }

      @Override
      public Explanation explain(LeafReaderContext segment, int document) throws IOException {
        return tokens.explain(segment, document);
      }

      @Override
      public boolean isCacheable(LeafReaderContext segment) {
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
        && Objects.equals(place, that.place);
  }

  @Override
  public int hashCode() {
    return Objects.hash(phrase.parts(), place);
  }

  private static final class ExactScorer extends Scorer {

    private final Scorer scores;
    private final TwoPhaseIterator matches;

    ExactScorer(Weight weight, Scorer scores, TwoPhaseIterator matches) {
      super(weight);
      this.scores = scores;
      this.matches = matches;
    }

    @Override
    public float score() throws IOException {
      if (scores.docID() < docID()) {
        scores.iterator().advance(docID());
      }
      return scores.score();
    }

    @Override
    public float getMaxScore(int upTo) {
      return Float.POSITIVE_INFINITY;
    }

    @Override
    public int docID() {
      return matches.approximation().docID();
    }

    @Override
    public DocIdSetIterator iterator() {
      return TwoPhaseIterator.asDocIdSetIterator(matches);
    }

    @Override
    public TwoPhaseIterator twoPhaseIterator() {
      return matches;
    }
  }
}
