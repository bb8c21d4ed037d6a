package io.termdex.query.postings;

import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.lucene.index.FilterLeafReader.FilterTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.AutomatonQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.RegexpQuery;
import org.apache.lucene.search.WildcardQuery;
import org.apache.lucene.util.AttributeSource;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.ByteRunAutomaton;
import org.jspecify.annotations.Nullable;

/**
 * Matches every term of a prefix, a pattern or a fuzzy word, however many there are, with a score
 * of 1.
 */
public final class TermSetQuery extends MultiTermQuery {
  private final MultiTermQuery terms;

  private TermSetQuery(MultiTermQuery terms) {
    super(PostingsField.TEXT.luceneName(), CONSTANT_SCORE_BLENDED_REWRITE);
    this.terms = terms;
  }

  public static TermSetQuery startingWith(String prefix) {
    return new TermSetQuery(new PrefixQuery(new Term(PostingsField.TEXT.luceneName(), prefix)));
  }

  static TermSetQuery endingWith(String suffix) {
    return wildcard("*" + literal(suffix));
  }

  static TermSetQuery containing(String part) {
    return wildcard("*" + literal(part) + "*");
  }

  private static TermSetQuery wildcard(String pattern) {
    return matching(new WildcardQuery(new Term(PostingsField.TEXT.luceneName(), pattern)));
  }

  private static String literal(String text) {
    return text.replaceAll("[*?\\\\]", "\\\\$0");
  }

  public static TermSetQuery matching(AutomatonQuery pattern) {
    return new TermSetQuery(pattern);
  }

  public static TermSetQuery near(FuzzyQuery word) {
    return new TermSetQuery(word);
  }

  @Override
  protected TermsEnum getTermsEnum(Terms segmentTerms, AttributeSource attributes)
      throws IOException {
    // A segment's own intersect skips rejected terms without checking the deadline, and a pattern
    // may reject them all. The intersect of FilterTerms reads each through the timed iterator.
    boolean isPattern = terms instanceof WildcardQuery || terms instanceof RegexpQuery;
    return terms.getTermsEnum(isPattern ? new FilterTerms(segmentTerms) {} : segmentTerms);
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

  /** Says whether a term is one of the set. */
  public Predicate<BytesRef> membership() {
    List<Predicate<BytesRef>> tests = new ArrayList<>();
    terms.visit(
        new QueryVisitor() {
          @Override
          public void consumeTerms(Query query, Term... only) {
            tests.add(only[0].bytes()::bytesEquals);
          }

          @Override
          public void consumeTermsMatching(
              Query query, String field, Supplier<ByteRunAutomaton> automaton) {
            ByteRunAutomaton accepting = automaton.get();
            tests.add(term -> accepting.run(term.bytes, term.offset, term.length));
          }
        });
    return tests.stream().reduce(Predicate::or).orElse(term -> false);
  }
}
