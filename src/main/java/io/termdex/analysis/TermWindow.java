package io.termdex.analysis;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRefBuilder;

/**
 * The terms at some consecutive positions of a document, found again in its stored chunks. The
 * window only moves forward, and the terms that it passes over are not copied. For one thread.
 */
public final class TermWindow {
  /** No position this near to a value's token belongs to another value. */
  public static final int MOST_REACH = ValueBreaks.POSITIONS;

  private static final int LEAST_PIECE_BYTES = 32;

  /** Most tokens are longer than this with their space, so a piece seldom goes far past its aim. */
  private static final int BYTES_PER_POSITION = 4;

  private final TokenScanner scanner;
  private final LongConsumer drawing;

  private byte[] chunk = {};
  private int chunkPosition;
  private int scannedBytes;

  /** The window holds {@link #size} positions from this one on. */
  private int first;

  private int size;
  private byte[] terms = {};

  /** Where each position's term starts, and where the last one ends. */
  private int[] starts = {0};

  private boolean[] isBreak = {false};

  /**
   * @param drawing is told of each number of bytes by which the window is about to grow
   */
  public TermWindow(Analysis analysis, LongConsumer drawing) {
    this.scanner = analysis.batchScanner(this::take);
    this.drawing = drawing;
  }

  /** Empties the window, and lets it start at any position. A chunk must be entered next. */
  public void restartAt(int position) {
    first = position;
    size = 0;
  }

  /** Goes on in a chunk: after a restart the one with that position, and else the next. */
  public void enter(byte[] next, int firstPosition) {
    chunk = next;
    chunkPosition = firstPosition;
    scannedBytes = 0;
    scanner.startDocument();
  }

  /** Moves the window's start forward. */
  public void dropBefore(int position) {
    int dropped = Math.min(size, position - first);
    int droppedBytes = starts[dropped];
    first = position;
    size -= dropped;
    System.arraycopy(terms, droppedBytes, terms, 0, starts[dropped + size] - droppedBytes);
    System.arraycopy(isBreak, dropped, isBreak, 0, size);
    for (int place = 0; place <= size; place++) {
      starts[place] = starts[dropped + place] - droppedBytes;
    }
  }

  /** Widens the window to a position. Returns false if the chunk ends before it. */
  public boolean reach(int position) throws IOException {
    while (position >= end() && scannedBytes < chunk.length) {
      long aim = (long) BYTES_PER_POSITION * (position - scannedPosition()) + LEAST_PIECE_BYTES;
      scanPiece((int) Math.min(aim, chunk.length));
    }
    return position < end();
  }

  /** The position after the window's last. */
  public int end() {
    return first + size;
  }

  /** Whether the window has a position, and it does not lie between two values of a record. */
  public boolean isInText(int position) {
    return position >= first && position < end() && !isBreak[position - first];
  }

  /** Returns false if the position has no term, as that of a stop word has none. */
  public boolean appendTerm(int position, BytesRefBuilder text) {
    int start = starts[position - first];
    int length = starts[position - first + 1] - start;
    text.append(terms, start, length);
    return length > 0;
  }

  /** A piece ends with the first break between values, whose positions are then known. */
  private void scanPiece(int leastBytes) throws IOException {
    int from = scannedBytes;
    int least = Math.min(chunk.length, from + leastBytes);
    int valueEnd = Bytes.indexOf(chunk, from, least, TokenScanner.VALUE_BREAK);
    scannedBytes = valueEnd < least ? valueEnd + 1 : scanner.pieceEnd(chunk, from, least);
    scanner.scanPiece(chunk, from, scannedBytes);
    boolean endsValue = chunk[scannedBytes - 1] == TokenScanner.VALUE_BREAK;
    padTo(scannedPosition() - (endsValue ? ValueBreaks.POSITIONS : 0), /* asBreak= */ false);
    padTo(scannedPosition(), /* asBreak= */ true);
  }

  private int scannedPosition() {
    return chunkPosition + scanner.nextPosition();
  }

  private void take(TokenBatch batch) {
    int entry = batch.size;
    while (entry > 0 && chunkPosition + batch.positions[entry - 1] >= first) {
      entry--;
    }
    for (; entry < batch.size; entry++) {
      int position = chunkPosition + batch.positions[entry];
      if (position >= end() && batch.joiners[entry] != TokenBatch.SEPARATOR) {
        padTo(position + 1, /* asBreak= */ false);
        setLastTerm(batch.bytes, batch.starts[entry], batch.ends[entry] - batch.starts[entry]);
      }
    }
  }

  private void setLastTerm(byte[] bytes, int offset, int length) {
    int start = starts[size];
    if (start + length > terms.length) {
      drawing.accept(2L * (start + length) - terms.length);
      terms = ArrayUtil.growExact(terms, 2 * (start + length));
    }
    System.arraycopy(bytes, offset, terms, start, length);
    starts[size] = start + length;
  }

  /** Adds positions with no term, up to one that is not added. */
  private void padTo(int position, boolean asBreak) {
    int wanted = position - first;
    if (wanted >= starts.length) {
      drawing.accept((Integer.BYTES + 1) * (2L * wanted - starts.length));
      starts = ArrayUtil.growExact(starts, 2 * wanted);
      isBreak = Arrays.copyOf(isBreak, starts.length);
    }
    for (; size < wanted; size++) {
      isBreak[size] = asBreak;
      starts[size + 1] = starts[size];
    }
  }
}
