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
 * Finds the terms of a {@link Language}. No word spans white space, so the text is cut there into
 * stretches. Unicode's rules for words are short for ASCII, and are applied here. Lucene's
 * tokenizer reads only the other stretches.
 */
final class LanguageScanner extends TokenScanner {
  /** How far past a word the tokenizer may look to see whether it goes on, as in "e.g". */
  private static final int LOOKAHEAD = 16;

  /** Starting the tokenizer anew costs about as much as letting it read this much ASCII. */
  private static final int SHORTEST_ASCII_STRETCH = 48;

  // What an ASCII character is to a word. A sign that may stand between two letters, or between
  // two digits, has their bit shifted by BETWEEN.
  private static final int LETTER = 1;
  private static final int DIGIT = 2;
  private static final int UNDERSCORE = 4;
  private static final int IN_WORD = LETTER | DIGIT | UNDERSCORE;
  private static final int BETWEEN = 3;
  private static final byte[] ROLES = roles();

  private final byte[] text = output.bytes;
  private final Language language;
  private final Stems stems;
  private final Tokenizer words = Language.words();
  private final CharTermAttribute word = words.addAttribute(CharTermAttribute.class);
  private final OffsetAttribute offsets = words.addAttribute(OffsetAttribute.class);
  private byte[] spelling = {};

  LanguageScanner(Analysis analysis, BatchSink sink) {
    super(analysis, sink);
    language = Language.of(analysis.name());
    stems = new Stems(language, output);
  }

  private static byte[] roles() {
    byte[] roles = new byte[256];
    Arrays.fill(roles, 'a', 'z' + 1, (byte) LETTER);
    Arrays.fill(roles, 'A', 'Z' + 1, (byte) LETTER);
    Arrays.fill(roles, '0', '9' + 1, (byte) DIGIT);
    roles['_'] = UNDERSCORE;
    roles[':'] = LETTER << BETWEEN;
    roles[','] = roles[';'] = DIGIT << BETWEEN;
    roles['.'] = roles['\''] = (LETTER | DIGIT) << BETWEEN;
    return roles;
  }

  @Override
  void tokenize(byte[] chunk, int from, int to, boolean isAscii) throws IOException {
    int length = to - from;
    System.arraycopy(chunk, from, text, 0, length);
    text[length] = ' '; // Ends the last word.
    int done = 0;
    while (!isAscii && done < length) {
      int other = Bytes.indexOfNonAscii(text, done, length);
      if (other == length) {
        break;
      }
      int start = WhitespaceScanner.lastWhitespace(text, done, other + 1);
      tokenizeAscii(done, start);
      done = endOfStretch(other, length);
      tokenizeUnicode(start, done);
    }
    tokenizeAscii(done, length);
  }

  /** Takes ASCII that is followed by white space. */
  private void tokenizeAscii(int from, int to) throws IOException {
    for (int at = from; at < to; at++) {
      if ((roleAt(at) & IN_WORD) != 0) {
        at = takeWord(at);
      }
    }
  }

  /** Returns the end of the word that starts here. Underscores alone are no word. */
  private int takeWord(int start) throws IOException {
    int end = start;
    int roles = 0;
    do {
      roles |= roleAt(end++);
    } while ((roleAt(end) & IN_WORD) != 0 || joinsItsNeighbours(end));
    if (roles != UNDERSCORE) {
      stems.emit(text, start, end);
    }
    return end;
  }

  /** As in {@code don't}, {@code e.g} and {@code 1,000}. */
  private boolean joinsItsNeighbours(int at) {
    return (roleAt(at - 1) & (roleAt(at) >>> BETWEEN) & roleAt(at + 1)) != 0;
  }

  private int roleAt(int at) {
    return ROLES[text[at] & 0xFF];
  }

  /** The first white space from here on that much ASCII follows, or else the text's end. */
  private int endOfStretch(int from, int length) {
    int at = from;
    while (true) {
      while (!WhitespaceScanner.isWhitespace(text[at])) {
        at++;
      }
      int enough = Math.min(length, at + SHORTEST_ASCII_STRETCH);
      int other = Bytes.indexOfNonAscii(text, at, enough);
      if (other == enough) {
        return at;
      }
      at = other;
    }
  }

  private void tokenizeUnicode(int from, int to) throws IOException {
    try (words) {
      start(new String(text, from, to - from, UTF_8));
      while (words.incrementToken()) {
        spelling = ArrayUtil.grow(spelling, UnicodeUtil.maxUTF8Length(word.length()) + PADDING);
        stems.emit(spelling, 0, UnicodeUtil.UTF16toUTF8(word.buffer(), 0, word.length(), spelling));
      }
    }
  }

  private void start(String stretch) throws IOException {
    words.setReader(language.prepared(new StringReader(stretch)));
    words.reset();
  }

  @Override
  int lastBoundary(byte[] bytes, int from, int to) throws IOException {
    int whitespace = WhitespaceScanner.lastWhitespace(bytes, from, to);
    if (whitespace > from) {
      return whitespace;
    }
    String chunk = ValueBreaks.decode(Arrays.copyOfRange(bytes, from, to));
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
