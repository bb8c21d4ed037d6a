package io.termdex.segment.runs;

import java.io.IOException;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.ArrayUtil;

/** Steps through the headers of one term's blocks, and buffers their bytes in {@link #window}. */
final class BlockCursor {
  /**
   * The least that is read at once: enough for many small blocks, and little to waste if a large
   * one is skipped.
   */
  private static final int LEAST_READ = 256;

  private static final int MOST_READ_AHEAD = 4096;

  final RunHeader header = new RunHeader();
  byte[] window = new byte[LEAST_READ + BitPacking.SLACK];

  /** The current block's first and last document. */
  int first;

  int last;

  /** The last document and the largest count of the run that the block is in, if it has several. */
  int runLast;

  int runLargestCount;

  private final IndexInput runs;
  private long windowStart;
  private long windowEnd;
  private long bodyStart;
  private long blockEnd;
  private long runEnd;
  private long occurrencesLeft;

  /** Takes an input that nothing else reads, since the cursor moves it. */
  BlockCursor(IndexInput runs) {
    this.runs = runs;
  }

  /** Moves before a term's first block. */
  void start(TermEntry term) {
    last = -1;
    runLast = -1;
    blockEnd = term.offset;
    occurrencesLeft = term.occurrences();
    if (occurrencesLeft == 1) {
      // The dictionary's occurrence is put in the window as a run, at an offset that no run has.
      header.setSingle(term.document + 1, term.position, term.joiner);
      header.write(window, 0);
      blockEnd = windowStart = -RunHeader.MAX_BYTES;
      windowEnd = 0;
    }
  }

  /** Moves to the first later block that reaches a document. Returns false if there is none. */
  boolean advance(int target) throws IOException {
    while (occurrencesLeft > 0) {
      readHeader();
      if (header.holdsBlocks() && first + header.span >= target) {
        runLast = first + header.span;
        runLargestCount = header.largestCount;
        runEnd = bodyStart + header.bodyLength;
        last = first - 1;
        blockEnd = bodyStart;
      } else {
        takeWhole();
        if (last >= target) {
          return true;
        }
      }
    }
    return false;
  }

  /** Moves to the next run, and takes it whole even if it has several blocks. */
  boolean nextRun() throws IOException {
    if (occurrencesLeft == 0) {
      return false;
    }
    readHeader();
    takeWhole();
    return true;
  }

  /** Brings the start of the body into the window, and returns where it is there. */
  int showBody(int mostBytes) throws IOException {
    // The next header comes with it, since that is read next.
    return header.isSingle()
        ? 0
        : show(bodyStart, Math.min(header.bodyLength, mostBytes) + RunHeader.MAX_BYTES);
  }

  /** Whether the block's last document goes on in the next. */
  boolean isContinued() throws IOException {
    return isContinuedAt(blockEnd);
  }

  boolean isRunContinued() throws IOException {
    return isContinuedAt(runEnd);
  }

  /** How often the block's last document has the term in the runs that continue it. */
  int continuedCount() throws IOException {
    var ahead = new BlockCursor(runs.clone());
    ahead.blockEnd = blockEnd;
    ahead.occurrencesLeft = occurrencesLeft;
    int count = 0;
    while (ahead.isContinued() && ahead.nextRun()) {
      count += ahead.header.occurrences;
    }
    return count;
  }

  private boolean isContinuedAt(long offset) throws IOException {
    if (occurrencesLeft == 0) {
      return false;
    }
    boolean isShown = offset >= windowStart && offset < windowEnd;
    if (!isShown) {
      runs.seek(offset);
    }
    return RunHeader.continuesDocument(
        isShown ? window[(int) (offset - windowStart)] : runs.readByte());
  }

  private void readHeader() throws IOException {
    int at = show(blockEnd, RunHeader.MAX_BYTES);
    bodyStart = blockEnd + header.read(window, at) - at;
    first = last + header.gap;
  }

  private void takeWhole() {
    last = first + header.span;
    blockEnd = bodyStart + header.bodyLength;
    occurrencesLeft -= header.occurrences;
  }

  private int show(long offset, int length) throws IOException {
    if (offset < windowStart || offset + length > windowEnd) {
      // A cursor that goes on from where it was gets more each time.
      boolean goesOn = offset >= windowStart && offset <= windowEnd;
      int ahead = goesOn ? (int) Math.min(2 * (windowEnd - windowStart), MOST_READ_AHEAD) : 0;
      int wanted =
          (int) Math.min(Math.max(length, Math.max(ahead, LEAST_READ)), runs.length() - offset);
      window = ArrayUtil.growNoCopy(window, wanted + BitPacking.SLACK);
      runs.seek(offset);
      runs.readBytes(window, 0, wanted);
      windowStart = offset;
      windowEnd = offset + wanted;
    }
    return (int) (offset - windowStart);
  }
}
