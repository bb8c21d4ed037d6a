package io.termdex.query.postings;

import io.termdex.RefusedException;
import io.termdex.analysis.Analysis;
import io.termdex.analysis.Joiners;
import io.termdex.analysis.Token;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.Criterion.Candidates;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The tokens that the analyzer makes of a word in a query, with their positions. Most words make
 * just one.
 */
public record Phrase(List<Token> tokens) implements Criterion {
  /** A term that must stand {@code offset} positions after the phrase's start. */
  public record Part(PostingsField field, String term, int offset) {
    /** The code of a separator that the token after it carries, or else {@link Joiners#NONE}. */
    public int joinerCode() {
      var bytes = new BytesRef(term);
      return field == PostingsField.SEPARATOR
          ? Joiners.code(bytes.bytes, 0, bytes.length)
          : Joiners.NONE;
    }
  }

  public Phrase {
    if (tokens.stream().anyMatch(Token::isTooLong)) {
      throw RefusedException.invalid(
          "token_too_long",
          "Tokens of more than %d bytes are not indexed. Ask for a word beside this one."
              .formatted(Token.MAX_BYTES));
    }
  }

  public static Phrase of(String text, Analysis analysis) {
    return new Phrase(analysis.tokens(text));
  }

  /** One term as the dictionary lists it. */
  public static Phrase ofTerm(String term) {
    return new Phrase(List.of(new Token(term, 0, 0, term.length(), "", "")));
  }

  public static RefusedException noToken() {
    return RefusedException.invalid(
        "no_token",
        "The index's analyzer finds no token in what was asked for: punctuation is indexed only by"
            + " `whitespace`, and a language drops its stop words. Ask for another word.");
  }

  public Phrase matching(Match match) {
    return match == Match.EXACT
        ? this
        : new Phrase(tokens.stream().map(Token::withoutSeparators).toList());
  }

  /** Its tokens, and then the separators between and after them. */
  public List<Part> parts() {
    List<Part> parts = new ArrayList<>();
    tokens.forEach(token -> parts.add(new Part(PostingsField.TEXT, token.term(), offsetOf(token))));
    for (Token token : tokens) {
      if (offsetOf(token) > 0 && !token.joiner().isEmpty()) {
        parts.add(new Part(PostingsField.SEPARATOR, token.joiner(), offsetOf(token)));
      }
      if (!token.suffix().isEmpty()) {
        parts.add(
            new Part(PostingsField.SEPARATOR, Token.suffixTerm(token.suffix()), offsetOf(token)));
      }
    }
    return parts;
  }

  @Override
  public @Nullable Candidates in(SegmentView segment) throws IOException {
    TermsEnum terms = segment.terms();
    if (!terms.seekExact(new BytesRef(last().term()))) {
      return null;
    }
    return size() == 1 && last().suffix().isEmpty()
        ? new TermOccurrences(segment, terms)
        : new PhraseOccurrences(this, segment, TextRegion.Test.ANYWHERE);
  }

  public int size() {
    return tokens.size();
  }

  public Token last() {
    return tokens.get(size() - 1);
  }

  public List<String> terms() {
    return tokens.stream().map(Token::term).toList();
  }

  int offsetOf(Token token) {
    return token.position() - tokens.get(0).position();
  }

  Span startingAt(int position) {
    return new Span(position, position + offsetOf(last()), !last().suffix().isEmpty());
  }

  /** With a slop the tokens need not be neighbours, so only they are compared. */
  public Query query(int slop) {
    if (size() == 1 && (slop > 0 || !hasPunctuation())) {
      return new TermQuery(new Term(PostingsField.TEXT.luceneName(), last().term()));
    } else if (slop == 0) {
      return new ExactPhraseQuery(this, null);
    }
    PhraseQuery.Builder query = new PhraseQuery.Builder().setSlop(slop);
    tokens.forEach(
        token ->
            query.add(new Term(PostingsField.TEXT.luceneName(), token.term()), offsetOf(token)));
    return query.build();
  }

  /** Scores as {@code query(0)} does, but matches only where an occurrence lies in the region. */
  public Query queryWithin(TextRegion region) {
    return new ExactPhraseQuery(this, region);
  }

  boolean hasPunctuation() {
    return parts().size() > size();
  }
}
