package io.termdex.query.postings;

import com.fasterxml.jackson.annotation.JsonValue;
import io.termdex.analysis.Analysis;
import java.util.Locale;

/** How closely the text must agree with a word. */
public enum Match {
  /** Punctuation that is typed inside the word must be in the text too. */
  EXACT,
  /** Only the tokens are compared. */
  TOKENS,
  /** The word is one term, as the dictionary lists it. It is not analyzed. */
  TERM;

  /**
   * The match that applies in an index: {@link #EXACT} becomes {@link #TOKENS} if it has no
   * punctuation indexed.
   */
  public Match under(Analysis analysis) {
    return this == TERM || analysis.indexesSeparators() ? this : TOKENS;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
