package io.termdex.analysis;

import org.apache.lucene.util.UnicodeUtil;

/** A term, its position from 0, and the characters of the text that spell it. */
public record Token(String term, int position, int start, int end) {
  /** A longer token takes up a position but is not indexed. */
  public static final int MAX_BYTES = 255;

  public boolean isTooLong() {
    return UnicodeUtil.calcUTF16toUTF8Length(term, 0, term.length()) > MAX_BYTES;
  }
}
