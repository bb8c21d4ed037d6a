package io.termdex.analysis;

import java.io.IOException;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.Analyzer.TokenStreamComponents;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.util.CharTokenizer;

/**
 * Splits where the textbook's {@code StringTokenizer} does. Lucene's whitespace tokenizer also
 * splits at Unicode spaces.
 */
final class WhitespaceScanner extends TokenScanner {
  static final Analyzer PLAIN_TWIN =
      new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
          return plainTwin();
        }
      };

  WhitespaceScanner(Analysis analysis, BatchSink sink) {
    super(analysis, sink);
  }

  private static TokenStreamComponents plainTwin() {
    return new TokenStreamComponents(
        new CharTokenizer(
            TokenStream.DEFAULT_TOKEN_ATTRIBUTE_FACTORY, StandardTokenizer.MAX_TOKEN_LENGTH_LIMIT) {
          @Override
          protected boolean isTokenChar(int codePoint) {
            return !isWhitespace(codePoint);
          }
        });
  }

  /** The place of the last white space, or {@code from}. */
  static int lastWhitespace(byte[] text, int from, int to) {
    int at = to - 1;
    while (at > from && !isWhitespace(text[at]) && text[at] != VALUE_BREAK) {
      at--;
    }
    return at;
  }

  @Override
  void tokenize(byte[] text, int from, int to, boolean isAscii) throws IOException {
    byte[] chunk = output.bytes;
    int length = to - from;
    System.arraycopy(text, from, chunk, 0, length);
    for (int start = 0, end = 0; start < length; start = ++end) {
      while (end < length && !isWhitespace(chunk[end])) {
        end++;
      }
      if (end > start) {
        output.addToken(chunk, start, end - start, Joiners.NONE);
      }
    }
  }

  @Override
  int lastBoundary(byte[] text, int from, int to) {
    return lastWhitespace(text, from, to);
  }

  static boolean isWhitespace(int character) {
    return character == ' '
        || character == '\t'
        || character == '\n'
        || character == '\r'
        || character == '\f';
  }
}
