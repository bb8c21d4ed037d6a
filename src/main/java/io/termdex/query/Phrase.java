package io.termdex.query;

import io.termdex.RefusedException;
import io.termdex.analysis.Analysis;
import io.termdex.analysis.Token;
import io.termdex.segment.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/** The tokens of a word that was asked for, at the distances that the analyzer gave them. */
record Phrase(List<Token> tokens) {
  Phrase {
    if (tokens.stream().anyMatch(Token::isTooLong)) {
      throw RefusedException.invalid(
          "token_too_long",
          "Tokens of more than %d bytes are not indexed. Ask for a word beside this one."
              .formatted(Token.MAX_BYTES));
    }
  }

  static Phrase of(String text, Analysis analysis) {
    return new Phrase(analysis.tokens(text));
  }

  static RefusedException noToken() {
    return RefusedException.invalid(
        "no_token",
        "The index's analyzer finds no token in what was asked for: punctuation is indexed only by"
            + " `whitespace`, and `english` drops stop words. Ask for another word.");
  }

  int size() {
    return tokens.size();
  }

  Token last() {
    return tokens.get(size() - 1);
  }

  List<String> terms() {
    return tokens.stream().map(Token::term).toList();
  }

  int offsetOf(Token token) {
    return token.position() - tokens.get(0).position();
  }

  Phrase endingIn(String term) {
    List<Token> completed = new ArrayList<>(tokens);
    completed.set(size() - 1, new Token(term, last().position(), last().start(), last().end()));
    return new Phrase(completed);
  }

  Span startingAt(int position) {
    return new Span(position, position + offsetOf(last()));
  }

  Query query(int slop) {
    if (size() == 1) {
      return new TermQuery(new Term(Field.TEXT.luceneName(), last().term()));
    }
    PhraseQuery.Builder query = new PhraseQuery.Builder().setSlop(slop);
    tokens.forEach(
        token -> query.add(new Term(Field.TEXT.luceneName(), token.term()), offsetOf(token)));
    return query.build();
  }
}
