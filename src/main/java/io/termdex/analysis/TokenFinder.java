package io.termdex.analysis;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Finds the bytes that spell the token at a position, in one stored chunk. Only the plain analyzer
 * knows offsets, and it is slow. So the fast scanner finds the short piece that holds the position,
 * and the analyzer reads just that. For one thread.
 */
public final class TokenFinder {
  private static final int PIECE_BYTES = 128;

  /**
   * Offsets in the chunk.
   *
   * @param suffixEnd the end of the token's {@link Token#suffix}, or else of the token
   * @param line counted from 1 at the chunk's start
   */
  public record Offsets(int start, int end, int suffixEnd, long line) {}

  private record Piece(int from, int to, int firstPosition, long line) {}

  private final Analysis analysis;
  private final List<Piece> pieces = new ArrayList<>();
  private @Nullable TokenScanner scanner;
  private byte[] chunk = {};
  private final LineCounter lines = new LineCounter();
  private @Nullable Piece analyzed;
  private List<Token> tokens = List.of();

  public TokenFinder(Analysis analysis) {
    this.analysis = analysis;
  }

  public void enter(byte[] next) {
    chunk = next;
    pieces.clear();
    analyzed = null;
    lines.reset();
  }

  /** The position is counted from the chunk's start. */
  public Offsets find(int position) throws IOException {
    Offsets found = lookFor(position);
    if (found == null) {
      throw new IllegalStateException("The stored text has no token at position " + position);
    }
    return found;
  }

  /** Whether a token has this position, even one that is too long to be indexed. */
  public boolean hasToken(int position) throws IOException {
    return lookFor(position) != null;
  }

  private @Nullable Offsets lookFor(int position) throws IOException {
    Piece piece =
        chunk.length <= 2 * PIECE_BYTES ? new Piece(0, chunk.length, 0, 1) : pieceOf(position);
    byte[] bytes = Arrays.copyOfRange(chunk, piece.from, piece.to);
    if (!piece.equals(analyzed)) {
      tokens = analysis.tokens(bytes);
      analyzed = piece;
    }
    String text = ValueBreaks.decode(bytes);
    for (Token token : tokens) {
      if (piece.firstPosition + token.position() == position) {
        int start = byteLength(text, token.start());
        LineCounter before = new LineCounter();
        before.add(bytes, 0, start);
        return new Offsets(
            piece.from + start,
            piece.from + byteLength(text, token.end()),
            piece.from + byteLength(text, token.end() + token.suffix().length()),
            piece.line + before.line() - 1);
      }
    }
    return null;
  }

  private Piece pieceOf(int position) throws IOException {
    if (scanner == null) {
      scanner = analysis.batchScanner(batch -> {});
    }
    if (pieces.isEmpty()) {
      scanner.startDocument();
    }
    int from = pieces.isEmpty() ? 0 : pieces.get(pieces.size() - 1).to;
    while (from < chunk.length && scanner.nextPosition() <= position) {
      int to = scanner.pieceEnd(chunk, from, from + PIECE_BYTES);
      pieces.add(new Piece(from, to, scanner.scanPiece(chunk, from, to), lines.line()));
      lines.add(chunk, from, to);
      from = to;
    }
    int index = pieces.size() - 1;
    while (pieces.get(index).firstPosition > position) {
      index--;
    }
    return pieces.get(index);
  }

  private static int byteLength(String text, int characters) {
    return UnicodeUtil.calcUTF16toUTF8Length(text, 0, Math.min(characters, text.length()));
  }
}
