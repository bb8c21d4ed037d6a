package io.termdex.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.UnicodeUtil;

/**
 * Finds the same tokens as {@link StandardSplitter}, faster. No token spans an ASCII separator, so
 * each word between such separators is handled alone: an ASCII word is one token, and only other
 * words need Unicode's tables.
 */
final class StandardScanner extends TokenScanner {
  private static final int IDEOGRAPH_BYTES = 3;

  private final AsciiWords words = new AsciiWords(output.bytes);
  private final byte[] token = new byte[UnicodeUtil.maxUTF8Length(Token.MAX_BYTES + 1) + PADDING];
  private final Gap gap = new Gap();
  private final CharacterKind[] asciiKinds = new CharacterKind[128];
  private final boolean indexesSeparators;

  /** A separator is indexed only beside tokens that are. */
  private boolean lastWasIndexed;

  StandardScanner(Analysis analysis, BatchSink sink) {
    super(analysis, sink);
    indexesSeparators = analysis.indexesSeparators();
    Arrays.setAll(asciiKinds, character -> CharacterKind.of(character, analysis));
  }

  @Override
  void startValue() {
    gap.startAfter(CharacterKind.SPACE);
    lastWasIndexed = false;
  }

  @Override
  void endValue() throws IOException {
    emitSuffix();
  }

  @Override
  void tokenize(byte[] text, int from, int to) throws IOException {
    int wordCount = words.find(text, from, to);
    for (int word = 0; word < wordCount; ) {
      boolean wasPlain = takeWord(word++);
      if (wasPlain) {
        word = takePlainWords(word, wordCount);
      }
    }
    addToGap(words.lowered(), words.endBefore(wordCount), to - from);
  }

  /** Takes any word and the gap before it, and says whether it is one ASCII token. */
  private boolean takeWord(int word) throws IOException {
    int start = words.start(word);
    int end = words.end(word);
    addToGap(words.lowered(), words.endBefore(word), start);
    if (isPlain(start, end)) {
      emitToken(words.lowered(), start, end - start, CharacterKind.LETTER);
      return true;
    }
    tokenizeUnicode(words.lowered(), start, end);
    return false;
  }

  /**
   * Takes words for as long as they and their gaps are of the usual kind, and returns the first
   * that is not. Nearly all tokens pass through this loop. It is kept apart from the rare cases, so
   * that the JIT compiler has little to compile before it runs at full speed.
   */
  private int takePlainWords(int first, int wordCount) throws IOException {
    byte[] lowered = words.lowered();
    int previousEnd = words.endBefore(first);
    for (int word = first; word < wordCount; word++) {
      int start = words.start(word);
      int end = words.end(word);
      if (!isPlain(start, end) || !isQuickGap(lowered, previousEnd, start)) {
        return word;
      }
      int joiner = indexesSeparators ? Joiners.code(lowered, previousEnd, start - previousEnd) : 0;
      output.addToken(lowered, start, end - start, joiner);
      previousEnd = end;
    }
    return wordCount;
  }

  private boolean isPlain(int start, int end) {
    return end - start <= Token.MAX_BYTES && words.isAscii(start, end);
  }

  /**
   * Deals with nearly every gap between two ASCII words without a loop, and says whether it could.
   */
  private boolean isQuickGap(byte[] text, int from, int to) {
    long eightBytes = Bytes.eightAt(text, from);
    if ((byte) eightBytes == '#' || (short) eightBytes == ('+' << 8 | '+')) {
      return false;
    }
    int beforeSpace = Long.numberOfTrailingZeros(Bytes.between(eightBytes, '\0', ' ')) / Byte.SIZE;
    if (to - from > beforeSpace) {
      return beforeSpace < Long.BYTES;
    }
    return Joiners.code(text, from, to - from) != Joiners.NONE;
  }

  @Override
  int lastBoundary(byte[] text, int from, int to) {
    for (int end = to; end > from; ) {
      int start = characterStart(text, end - 1);
      if (endsAnyToken(new String(text, start, end - start, UTF_8))) {
        return start;
      }
      end = start;
    }
    return from;
  }

  private boolean endsAnyToken(String character) {
    String folded = Folding.fold(character);
    if (folded.isEmpty() || !Folding.hasBoundaryBefore(character.codePointAt(0))) {
      return false;
    }
    return !CharacterKind.LETTER.goesOnWith(CharacterKind.of(folded.codePointAt(0), analysis));
  }

  private void addToGap(byte[] ascii, int from, int to) {
    for (int at = from; at < to && !gap.isSettled(); at++) {
      gap.add(ascii[at], asciiKinds[ascii[at]]);
    }
  }

  /**
   * Skips folding for a common ideograph that is followed by another, since it has no marks and
   * folds to itself.
   */
  private void tokenizeUnicode(byte[] text, int from, int to) throws IOException {
    int done = from;
    for (int at = from; at + 2 * IDEOGRAPH_BYTES <= to; at = Math.max(at + 1, done)) {
      if (isIdeograph(text, at) && isIdeograph(text, at + IDEOGRAPH_BYTES)) {
        if (done < at) {
          foldAndTokenize(text, done, at);
        }
        emitToken(text, at, IDEOGRAPH_BYTES, CharacterKind.UNSPACED);
        done = at + IDEOGRAPH_BYTES;
      }
    }
    foldAndTokenize(text, done, to);
  }

  /** Whether one of U+4E00 to U+9FFF starts here. */
  private static boolean isIdeograph(byte[] text, int at) {
    int firstTwoBytes = Short.toUnsignedInt((short) BitUtil.VH_BE_SHORT.get(text, at));
    return firstTwoBytes >= 0xE4B8 && firstTwoBytes <= 0xE9BF;
  }

  private void foldAndTokenize(byte[] text, int from, int to) throws IOException {
    String folded = Folding.fold(new String(text, from, to - from, UTF_8), analysis);
    for (int start = 0, end; start < folded.length(); start = end) {
      int codePoint = folded.codePointAt(start);
      CharacterKind kind = CharacterKind.of(codePoint, analysis);
      end = start + Character.charCount(codePoint);
      if (!kind.startsToken()) {
        gap.add(codePoint, kind);
        continue;
      }
      while (end < folded.length()
          && kind.goesOnWith(CharacterKind.of(folded.codePointAt(end), analysis))) {
        end = folded.offsetByCodePoints(end, 1);
      }
      int characters = Math.min(end - start, Token.MAX_BYTES + 1);
      emitToken(token, 0, UnicodeUtil.UTF16toUTF8(folded, start, characters, token), kind);
    }
  }

  private void emitToken(byte[] bytes, int offset, int length, CharacterKind kind)
      throws IOException {
    emitSuffix();
    if (gap.breaksPhraseBefore(kind)) {
      leaveGap();
    }
    boolean isIndexed = length <= Token.MAX_BYTES;
    int joiner = Joiners.NONE;
    if (indexesSeparators && lastWasIndexed && isIndexed && gap.joinerLength() > 0) {
      joiner = Joiners.code(gap.bytes, 0, gap.joinerLength());
      if (joiner == Joiners.NONE) {
        output.addSeparator(gap.bytes, gap.joinerLength(), output.position);
      }
    }
    output.addToken(bytes, offset, length, joiner);
    gap.startAfter(kind);
    lastWasIndexed = isIndexed;
  }

  private void emitSuffix() throws IOException {
    if (indexesSeparators && lastWasIndexed && !gap.suffix().isEmpty()) {
      byte[] term = Token.suffixTerm(gap.suffix()).getBytes(UTF_8);
      output.addSeparator(term, term.length, output.position - 1);
    }
  }
}
