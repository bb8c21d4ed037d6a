package io.termdex.query.fields;

import io.termdex.query.postings.MeteredReader;
import io.termdex.query.view.ListsMatches;
import io.termdex.query.view.SegmentView;
import java.io.IOException;
import java.util.Objects;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.ConstantScoreScorer;
import org.apache.lucene.search.ConstantScoreWeight;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * Matches the documents whose field meets a condition, each with a score of 1. It serves one
 * request.
 */
public final class FieldQuery extends Query implements ListsMatches.Query {

  private final String name;
  private final ValueCondition condition;

  public FieldQuery(String name, ValueCondition condition) {

    this.name = name;
    this.condition = condition;
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost) {
    return new ConstantScoreWeight(this, boost) {
      @Override
      public @Nullable Scorer scorer(LeafReaderContext leaf) throws IOException {
        SegmentView segment = MeteredReader.segmentOf(leaf);
        return segment.columns().names().contains(name)
            ? new ConstantScoreScorer(
                this, score(), scoreMode, new ColumnMatches(segment, name, condition))
            : null;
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
    return name + ":" + condition;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FieldQuery that
        && name.equals(that.name)
        && condition.equals(that.condition);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, condition);
  }
}
