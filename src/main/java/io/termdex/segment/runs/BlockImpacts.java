package io.termdex.segment.runs;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.lucene.index.Impact;
import org.apache.lucene.index.Impacts;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.SmallFloat;

/**
 * Tells Lucene the largest count in the block around a document, and in its run, so that a search
 * can skip what cannot score high enough. Documents are taken to have one token, unless it is given
 * their {@link LeastLengths}.
 */
final class BlockImpacts extends Impacts {
  LeastLengths lengths = (first, last) -> 1;

  private final BlockCursor blocks;
  private boolean hasEnded;
  private int largestInBlock;
  private int largestInRun;

  BlockImpacts(IndexInput runs, TermEntry term) {
    blocks = new BlockCursor(runs);
    blocks.start(term);
  }

  void advance(int target) throws IOException {
    if (hasEnded || target <= blocks.last) {
      return;
    }
    int lastOfRunBefore = blocks.runLast;
    hasEnded = !blocks.advance(target);
    // A document that goes on in another run has more occurrences than this header counts.
    largestInBlock =
        hasEnded ? 1 : blocks.isContinued() ? Integer.MAX_VALUE : blocks.header.largestCount;
    if (blocks.runLast != lastOfRunBefore) {
      largestInRun = blocks.isRunContinued() ? Integer.MAX_VALUE : blocks.runLargestCount;
    }
  }

  @Override
  public int numLevels() {
    return !hasEnded && blocks.runLast > blocks.last ? 2 : 1;
  }

  @Override
  public int getDocIdUpTo(int level) {
    if (hasEnded) {
      return NO_MORE_DOCS;
    }
    return level == 0 ? blocks.last : blocks.runLast;
  }

  @Override
  public List<Impact> getImpacts(int level) {
    return List.of(new Impact(level == 0 ? largestInBlock : largestInRun, leastNorm(level)));
  }

  private long leastNorm(int level) {
    try {
      int least = hasEnded ? 1 : lengths.of(blocks.first, getDocIdUpTo(level));
      return SmallFloat.intToByte4(Math.max(1, least));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
