package io.termdex.analysis;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.commons.io.IOUtils;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;

/**
 * The definition of the standard analysis, written for clarity. It folds one character and its
 * marks at a time, so that offsets point at the text's own spelling. For short texts only.
 */
final class FoldingTokenizer extends Tokenizer {
  private record Found(String term, int increment, int start, int end) {}

  private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
  private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
  private final PositionIncrementAttribute increment =
      addAttribute(PositionIncrementAttribute.class);
  private final char[] buffer = new char[256];
  private Queue<Found> found = new ArrayDeque<>();

  @Override
  public void reset() throws IOException {
    super.reset();
    StringWriter text = new StringWriter();
    IOUtils.copyLarge(input, text, buffer);
    found = new Splitter().split(text.toString());
  }

  @Override
  public boolean incrementToken() {
    clearAttributes();
    Found next = found.poll();
    if (next == null) {
      return false;
    }
    term.append(next.term());
    increment.setPositionIncrement(next.increment());
    offsets.setOffset(next.start(), next.end());
    return true;
  }

  private static final class Splitter {
    private final Queue<Found> tokens = new ArrayDeque<>();
    private final StringBuilder token = new StringBuilder();
    private int tokenStart;
    private int tokenEnd;
    private int tokenIncrement;
    private boolean unspaced;
    private boolean punctuated;

    Queue<Found> split(String text) {
      for (int start = 0; start < text.length(); ) {
        int end = text.offsetByCodePoints(start, 1);
        while (end < text.length() && !Folding.hasBoundaryBefore(text.codePointAt(end))) {
          end = text.offsetByCodePoints(end, 1);
        }
        for (int codePoint : Folding.fold(text.substring(start, end)).codePoints().toArray()) {
          accept(codePoint, start, end);
        }
        start = end;
      }
      endToken();
      return tokens;
    }

    private void accept(int codePoint, int start, int end) {
      CharacterKind kind = CharacterKind.of(codePoint);
      boolean continues =
          !token.isEmpty()
              && (kind == CharacterKind.MARK || (kind == CharacterKind.LETTER && !unspaced));
      if (!continues) {
        endToken();
        if (kind != CharacterKind.LETTER && kind != CharacterKind.UNSPACED) {
          punctuated |= kind != CharacterKind.SPACE;
          return;
        }
        tokenStart = start;
        tokenIncrement = unspaced && punctuated && kind == CharacterKind.UNSPACED ? 2 : 1;
        unspaced = kind == CharacterKind.UNSPACED;
        punctuated = false;
      }
      token.appendCodePoint(codePoint);
      tokenEnd = end;
    }

    private void endToken() {
      if (!token.isEmpty()) {
        tokens.add(new Found(token.toString(), tokenIncrement, tokenStart, tokenEnd));
        token.setLength(0);
      }
    }
  }
}
