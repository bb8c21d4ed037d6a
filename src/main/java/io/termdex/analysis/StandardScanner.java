package io.termdex.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.apache.lucene.util.UnicodeUtil;

/**
 * Finds the same tokens as {@link StandardSplitter}, faster. No token spans an ASCII separator, so
 * each word between such separators is handled alone, in the cheapest of three ways that will do:
 *
 * <ol>
 *   <li>An ASCII word is one token.
 *   <li>{@link SimpleCharacters} are looked up in a table.
 *   <li>Anything else is folded by ICU.
 * </ol>
 */
final class StandardScanner extends TokenScanner {
  /** The chunk, with its ASCII letters in lower case. */
  private final byte[] text = output.bytes;

  private final AsciiWords words = new AsciiWords(text);
  private final SimpleCharacters characters;
  private final byte[] token = new byte[UnicodeUtil.maxUTF8Length(Token.MAX_BYTES + 1)];
  private final Gap gap = new Gap();
  private final boolean indexesSeparators;

  /** A separator is indexed only beside tokens that are. */
  private boolean lastWasIndexed;

  StandardScanner(Analysis analysis, BatchSink sink) {
    super(analysis, sink);
    indexesSeparators = analysis.indexesSeparators();
    characters = SimpleCharacters.of(analysis);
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
  void tokenize(byte[] chunk, int from, int to, boolean isAscii) throws IOException {
    int length = to - from;
    int wordCount = words.find(chunk, from, to);
    int asciiEnd = isAscii ? length : Bytes.indexOfNonAscii(text, 0, length);
    for (int word = 0; word < wordCount; ) {
      int start = words.start(word);
      int end = words.end(word);
      addToGap(words.endBefore(word++), start);
      if (end > asciiEnd) {
        tokenizeUnicode(start, end);
        asciiEnd = Bytes.indexOfNonAscii(text, end, length);
        continue;
      }
      emitToken(text, start, end - start, CharacterKind.LETTER);
      if (lastWasIndexed) {
        int room = output.makeRoom();
        word += takeUsualWords(word, Math.min(wordCount - word, room), asciiEnd);
      }
    }
    addToGap(words.endBefore(wordCount), length);
  }

  /**
   * Takes up to {@code most} words that follow an ASCII token, for as long as they and their gaps
   * are of the usual kind, and returns how many it took. Nearly all tokens pass through this loop.
   * It calls nothing that could be slow, so the JIT compiler has little to compile before it runs
   * at full speed.
   */
  private int takeUsualWords(int first, int most, int asciiEnd) {
    TokenBatch batch = output.batch;
    int firstEntry = batch.size;
    int firstPosition = output.position;
    int joinerMask = indexesSeparators ? -1 : Joiners.NONE;
    int gapStart = words.endBefore(first);
    int taken = 0;
    for (; taken < most; taken++) {
      int start = words.start(first + taken);
      int end = words.end(first + taken);
      int joiner = Joiners.codeOfGap(Bytes.eightAt(text, gapStart), start - gapStart);
      // Each of the three is negative for a word that is not usual, so one branch tests them all.
      if ((joiner | (asciiEnd - end) | (Token.MAX_BYTES - (end - start))) < 0) {
        break;
      }
      batch.starts[firstEntry + taken] = start;
      batch.ends[firstEntry + taken] = end;
      batch.positions[firstEntry + taken] = firstPosition + taken;
      batch.joiners[firstEntry + taken] = (char) (joiner & joinerMask);
      gapStart = end;
    }
    output.wrote(taken);
    return taken;
  }

  @Override
  int lastBoundary(byte[] chunk, int from, int to) {
    for (int end = to; end > from; ) {
      int start = characterStart(chunk, end - 1);
      if (endsAnyToken(new String(chunk, start, end - start, UTF_8))) {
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

  private void addToGap(int from, int to) {
    for (int at = from; at < to && !gap.isSettled(); at++) {
      gap.add(text[at], CharacterKind.ofAsciiSeparator(text[at]));
    }
  }

  /**
   * Takes ideographs and punctuation one at a time, and leaves the stretches between them to {@link
   * #tokenizeLetters}. A character can be taken alone only if the next is simple too, since a mark
   * would belong to it.
   */
  private void tokenizeUnicode(int from, int to) throws IOException {
    int done = from;
    int entry = characters.entry(Utf8.read(text, from));
    for (int at = from, next; at < to; at = next) {
      next = at + Utf8.length(text[at]);
      int following = next < to ? characters.entry(Utf8.read(text, next)) : entry;
      CharacterKind kind = SimpleCharacters.kind(entry);
      if (!CharacterKind.LETTER.goesOnWith(kind) && following != SimpleCharacters.NOT_SIMPLE) {
        if (done < at) {
          tokenizeLetters(done, at);
        }
        takeAlone(SimpleCharacters.folded(entry), kind, at, next);
        done = next;
      }
      entry = following;
    }
    if (done < to) {
      tokenizeLetters(done, to);
    }
  }

  private void takeAlone(int folded, CharacterKind kind, int from, int to) throws IOException {
    if (!kind.startsToken()) {
      gap.add(folded, kind);
    } else if (folded == Utf8.read(text, from)) {
      emitToken(text, from, to - from, kind);
    } else {
      emitToken(token, 0, Utf8.write(folded, token, 0), kind);
    }
  }

  /** Simple letters make one token. A stretch with anything else in it is left to ICU. */
  private void tokenizeLetters(int from, int to) throws IOException {
    int length = 0;
    for (int at = from; at < to; at += Utf8.length(text[at])) {
      int entry = characters.entry(Utf8.read(text, at));
      if (SimpleCharacters.kind(entry) != CharacterKind.LETTER || length > Token.MAX_BYTES) {
        foldAndTokenize(from, to);
        return;
      }
      length = Utf8.write(SimpleCharacters.folded(entry), token, length);
    }
    emitToken(token, 0, length, CharacterKind.LETTER);
  }

  private void foldAndTokenize(int from, int to) throws IOException {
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
      int chars = Math.min(end - start, Token.MAX_BYTES + 1);
      emitToken(token, 0, UnicodeUtil.UTF16toUTF8(folded, start, chars, token), kind);
    }
  }

  private void emitToken(byte[] bytes, int offset, int length, CharacterKind kind)
      throws IOException {
    boolean isIndexed = length <= Token.MAX_BYTES;
    int joiner = gap.isEmpty() ? Joiners.NONE : endGap(kind, isIndexed);
    output.addToken(bytes, offset, length, joiner);
    gap.startAfter(kind);
    lastWasIndexed = isIndexed;
  }

  /** Emits what the gap before a token calls for, and returns the code of the token's joiner. */
  private int endGap(CharacterKind next, boolean nextIsIndexed) throws IOException {
    emitSuffix();
    if (gap.breaksPhraseBefore(next)) {
      leaveGap();
    }
    if (!indexesSeparators || !lastWasIndexed || !nextIsIndexed || gap.joinerLength() == 0) {
      return Joiners.NONE;
    }
    int joiner = Joiners.code(gap.bytes, 0, gap.joinerLength());
    if (joiner == Joiners.NONE) {
      output.addSeparator(gap.bytes, gap.joinerLength(), output.position);
    }
    return joiner;
  }

  private void emitSuffix() throws IOException {
    if (indexesSeparators && lastWasIndexed && !gap.suffix().isEmpty()) {
      byte[] term = Token.suffixTerm(gap.suffix()).getBytes(UTF_8);
      output.addSeparator(term, term.length, output.position - 1);
    }
  }
}
