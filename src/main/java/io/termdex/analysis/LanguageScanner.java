package io.termdex.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.util.Arrays;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.UnicodeUtil;

/**
 * Finds the terms of a {@link Language}. Stemming takes most of the time, so it remembers the stems
 * of recent words.
 */
final class LanguageScanner extends TokenScanner {
  /** How far past a word the tokenizer may look to see whether it goes on, as in "e.g". */
  private static final int LOOKAHEAD = 16;

  private static final int REMEMBERED_WORDS = 1 << 14;
  private static final int LONGEST_REMEMBERED = 32;

  /** A word and its term, as UTF-8 with padding after it. */
  private static final class Stem {
    final char[] word;
    final byte[] term;

    Stem(String word, String term) {
      this.word = word.toCharArray();
      byte[] utf8 = term.getBytes(UTF_8);
      this.term = Arrays.copyOf(utf8, utf8.length + PADDING);
    }
  }

  private final Language language;
  private final Tokenizer words = Language.words();
  private final CharTermAttribute word = words.addAttribute(CharTermAttribute.class);
  private final OffsetAttribute offsets = words.addAttribute(OffsetAttribute.class);

  /** Each word has one slot, and takes it from the word that was there. */
  private final Stem[] remembered = new Stem[REMEMBERED_WORDS];

  LanguageScanner(Analysis analysis, BatchSink sink) {
    super(analysis, sink);
    language = Language.of(analysis.name());
  }

  @Override
  void tokenize(byte[] text, int from, int to) throws IOException {
    try (words) {
      start(new String(text, from, to - from, UTF_8));
      while (words.incrementToken()) {
        byte[] term = stem().term;
        if (term.length == PADDING) {
          output.position++;
        } else {
          output.addToken(term, 0, term.length - PADDING, Joiners.NONE);
        }
      }
    }
  }

  private void start(String text) throws IOException {
    words.setReader(language.prepared(new StringReader(text)));
    words.reset();
  }

  private Stem stem() throws IOException {
    int slot = ArrayUtil.hashCode(word.buffer(), 0, word.length()) & (REMEMBERED_WORDS - 1);
    Stem stem = remembered[slot];
    if (stem == null
        || !Arrays.equals(stem.word, 0, stem.word.length, word.buffer(), 0, word.length())) {
      String spelled = word.toString();
      stem = new Stem(spelled, language.stem(spelled));
      if (spelled.length() <= LONGEST_REMEMBERED) {
        remembered[slot] = stem;
      }
    }
    return stem;
  }

  @Override
  int lastBoundary(byte[] text, int from, int to) throws IOException {
    int whitespace = WhitespaceScanner.lastWhitespace(text, from, to);
    if (whitespace > from) {
      return whitespace;
    }
    String chunk = ValueBreaks.decode(Arrays.copyOfRange(text, from, to));
    int boundary = 0;
    try (words) {
      start(chunk);
      while (words.incrementToken()) {
        boolean mayGoOn = offsets.endOffset() >= chunk.length() - LOOKAHEAD;
        boundary = mayGoOn ? offsets.startOffset() : offsets.endOffset();
      }
    }
    return from + UnicodeUtil.calcUTF16toUTF8Length(chunk, 0, boundary);
  }
}
