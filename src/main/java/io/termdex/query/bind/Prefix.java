package io.termdex.query.bind;

import io.termdex.analysis.Analysis;
import io.termdex.analysis.Token;
import io.termdex.query.postings.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The tokens of a prefix, such as {@code map} in {@code map*}.
 *
 * @param isOpen whether the last token may be incomplete: true for {@code 10.25}, false for {@code
 *     10.25.}
 */
public record Prefix(List<Token> tokens, boolean isOpen) {
  /**
   * Letters that are appended before analysis and removed after it. The analyzer then folds the
   * last token as usual, but does not stem it or drop it as a stop word. No language uses these
   * two, and there are two because some stemmers change a word's last letter but one.
   */
  private static final String CONTINUATION = "ʬʭ";

  /** A letter that stands in for unknown text during analysis. No language uses it. */
  static final char STAND_IN = 'ʬ';

  public static Prefix of(String text, Analysis analysis) {
    List<Token> tokens = new ArrayList<>(analysis.tokens(text + CONTINUATION));
    if (tokens.isEmpty() || !tokens.get(tokens.size() - 1).term().endsWith(CONTINUATION)) {
      // Turkish drops whatever follows an apostrophe, so the word is complete.
      return new Prefix(analysis.tokens(text), false);
    }
    Token last = tokens.remove(tokens.size() - 1);
    String begun = last.term().substring(0, last.term().length() - CONTINUATION.length());
    if (!begun.isEmpty()) {
      tokens.add(last.withTerm(begun).at(last.position(), last.start(), text.length()));
    }
    // Compare offsets, since in Thai the appended letters are a token of their own even so.
    boolean isOpen = !tokens.isEmpty() && tokens.get(tokens.size() - 1).end() == text.length();
    return new Prefix(tokens, isOpen);
  }

  /**
   * The same text as finished words, if stemming makes other terms of them. A stem may be shorter
   * than its word, and {@code university*} must still find "university".
   */
  Optional<Phrase> stemmed(String text, Analysis analysis) {
    Phrase whole = Phrase.of(text, analysis);
    boolean differs =
        whole.size() == tokens.size() && !whole.terms().equals(new Phrase(tokens).terms());
    return differs ? Optional.of(whole) : Optional.empty();
  }
}
