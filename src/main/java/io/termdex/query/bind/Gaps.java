package io.termdex.query.bind;

import io.termdex.analysis.Analysis;
import io.termdex.analysis.Token;
import io.termdex.analysis.ValueBreaks;
import io.termdex.query.postings.FilledGaps;
import io.termdex.query.postings.Phrase;
import io.termdex.query.syntax.Node.Word;
import io.termdex.query.syntax.QueryText;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The lone stars of a phrase, each of which is any one token. A letter stands in for each during
 * analysis, and its position is then left open. Most phrases have none.
 */
record Gaps(Word word, QueryText query, View view) {
  /** The phrase's text, with a token in each gap. */
  String filledText() {
    var text = new StringBuilder(word.text());
    word.gaps().forEach(at -> text.setCharAt(at, Prefix.STAND_IN));
    return text.toString();
  }

  /** Takes the stand-ins out of the tokens of {@link #filledText}, or refuses the phrase. */
  Phrase opened(Phrase filled) {
    if (word.gaps().isEmpty()) {
      return filled;
    }
    if (word.distance() > 0) {
      throw refusal("a phrase with a lone * takes no ~. Drop the ~, or leave the * to the slop");
    }
    List<Token> tokens = filled.tokens();
    List<Token> kept = tokens.stream().filter(token -> !isGap(token)).toList();
    if (tokens.size() - kept.size() != word.gaps().size()) {
      throw refusal("a lone * needs a plain space on each side");
    }
    if (isGap(tokens.get(0)) || isGap(filled.last())) {
      throw refusal(
          "a lone * needs a word on each side, and punctuation or a stop word is none. Add a word, or leave the * out");
    }
    for (int at = 1; at < kept.size(); at++) {
      if (kept.get(at).position() - kept.get(at - 1).position() > ValueBreaks.POSITIONS) {
        throw refusal(
            "fewer than %d lone * may stand in a row. Write a slop, as in \"a b\"~200"
                .formatted(ValueBreaks.POSITIONS));
      }
    }
    for (int at = 1; at < tokens.size(); at++) {
      if (isGap(tokens.get(at - 1)) != isGap(tokens.get(at))
          && breaksAt(" ", tokens.get(isGap(tokens.get(at)) ? at - 1 : at).term())) {
        throw refusal(
            "a lone * cannot stand beside Hangul, where each syllable is a token. Write a slop, as in \"a b\"~5");
      }
    }
    return new Phrase(kept);
  }

  /**
   * In Chinese, punctuation leaves a position empty, which postings cannot tell from a token in a
   * gap. Returns the check that tells them apart, or null if the phrase needs none.
   */
  @Nullable FilledGaps check(Phrase filled) throws IOException {
    List<Token> tokens = filled.tokens();
    List<Integer> inDoubt = new ArrayList<>();
    for (int at = 1; at < tokens.size() - 1; at++) {
      if (isGap(tokens.get(at)) && mayBreak(tokens.get(at - 1)) && mayBreak(tokens.get(at + 1))) {
        inDoubt.add(tokens.get(at).position() - tokens.get(0).position());
      }
    }
    if (inDoubt.isEmpty() || !indexMayHaveBreaks()) {
      return null;
    }
    if (!view.segments().stream().allMatch(SegmentView::storesText)) {
      throw refusal(
          "in a script such as Chinese, only stored text tells a token from punctuation at this lone *, and the index has none. Write a slop, as in \"a b\"~3");
    }
    return new FilledGaps(inDoubt);
  }

  private boolean isGap(Token token) {
    return token.end() == token.start() + 1 && word.gaps().contains(token.start());
  }

  private boolean mayBreak(Token neighbour) {
    return isGap(neighbour) || breaksAt(",", neighbour.term());
  }

  /**
   * Whether the index has terms between which punctuation leaves a position empty. It tries one
   * term for each first character.
   */
  private boolean indexMayHaveBreaks() throws IOException {
    for (SegmentView segment : view.segments()) {
      TermsEnum terms = segment.terms();
      for (int next = 0x80;
          terms.seekCeil(new BytesRef(Character.toString(next))) != TermsEnum.SeekStatus.END; ) {
        view.deadline().check();
        String term = terms.term().utf8ToString();
        if (breaksAt(",", term)) {
          return true;
        }
        next = term.codePointAt(0) + 1;
        if (next > Character.MAX_CODE_POINT) {
          break;
        }
        next = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
      }
    }
    return false;
  }

  private boolean breaksAt(String separator, String term) {
    return breaksAt(separator, term, view.analysis());
  }

  /** Whether a separator between two such terms leaves a position empty. */
  static boolean breaksAt(String separator, String term, Analysis analysis) {
    List<Token> both = analysis.tokens(term + separator + term);
    return both.size() == 2 && both.get(1).position() - both.get(0).position() > 1;
  }

  private RuntimeException refusal(String cause) {
    return query.error(word.start(), cause + ". Write \\* for the character itself");
  }
}
