package io.termdex.query;

import io.termdex.segment.Field;
import java.io.IOException;
import org.apache.lucene.index.FilterLeafReader.FilterTermsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.util.AttributeSource;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Matches every term of a prefix or a fuzzy word, however many there are, with a score of 1. Lucene
 * reads them all before it scores a document, so the time limit is checked here.
 */
final class TermSetQuery extends MultiTermQuery {
  private final MultiTermQuery terms;
  private final Deadline deadline;

  private TermSetQuery(MultiTermQuery terms, Deadline deadline) {
    super(Field.TEXT.luceneName(), CONSTANT_SCORE_BLENDED_REWRITE);
    this.terms = terms;
    this.deadline = deadline;
  }

  static TermSetQuery startingWith(String prefix, Deadline deadline) {
    return new TermSetQuery(new PrefixQuery(new Term(Field.TEXT.luceneName(), prefix)), deadline);
  }

  static TermSetQuery near(FuzzyQuery word, Deadline deadline) {
    return new TermSetQuery(word, deadline);
  }

  @Override
  protected TermsEnum getTermsEnum(Terms segmentTerms, AttributeSource attributes)
      throws IOException {
    return new FilterTermsEnum(terms.getTermsEnum(segmentTerms)) {
      @Override
      public @Nullable BytesRef next() throws IOException {
        deadline.check();
        return in.next();
      }
    };
  }

  @Override
  public void visit(QueryVisitor visitor) {
    visitor.visitLeaf(this);
  }

  @Override
  public String toString(String field) {
    return terms.toString(field);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TermSetQuery that && terms.equals(that.terms);
  }

  @Override
  public int hashCode() {
    return terms.hashCode();
  }
}
