package io.termdex.analysis;

import java.io.IOException;

/**
 * Finds the line that holds the token at a position, in one stored chunk. Unlike {@link
 * TokenFinder} it needs no offsets, so the fast scanner does all the work. For one thread.
 */
public final class LineFinder {
  private final TokenScanner scanner;
  private byte[] chunk = {};
  private int start;
  private int next;
  private int line;

  public LineFinder(Analysis analysis) {
    scanner = analysis.batchScanner(batch -> {});
  }

  public void enter(byte[] text) {
    chunk = text;
    next = 0;
    line = 0;
    scanner.startDocument();
  }

  /** Moves on to the line of a position, which is counted from the chunk's start. */
  public void advance(int position) throws IOException {
    while (scanner.nextPosition() <= position) {
      if (next == chunk.length) {
        throw new IllegalStateException("The stored text has no token at position " + position);
      }
      start = next;
      int end = LineCounter.indexOfEnding(chunk, start, chunk.length);
      boolean isCrLf =
          end + 1 < chunk.length
              && chunk[end] == '\r'
              && (chunk[end + 1] == '\n' || chunk[end + 1] == TokenScanner.VALUE_BREAK);
      next = Math.min(chunk.length, end + (isCrLf ? 2 : 1));
      line++;
      scanner.scanPiece(chunk, start, next);
    }
  }

  /** The offset at which the line starts. The chunk's first line may have begun before it. */
  public int start() {
    return start;
  }

  /** The line's number, from 1 at the chunk's start. */
  public int line() {
    return line;
  }
}
