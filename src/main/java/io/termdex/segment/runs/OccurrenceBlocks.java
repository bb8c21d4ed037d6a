package io.termdex.segment.runs;

import io.termdex.analysis.Joiners;
import java.io.IOException;

/**
 * Postings that can also be read a block at a time. One reader uses either this or the methods of a
 * {@code PostingsEnum}, and never both.
 */
public interface OccurrenceBlocks {
  /**
   * Moves to the first later block that reaches a document. Returns how many occurrences it has, or
   * 0 if there is no such block.
   */
  int nextBlock(int target) throws IOException;

  /** The block's last document, which may go on in the next block. */
  int lastDocument();

  /**
   * Gives the block's occurrences in ascending order, each with its docID in the upper half and its
   * position in the lower, and returns their number. Ask once at most for each block.
   *
   * @param joiner the code that an occurrence must have, or {@link Joiners#NONE} to get all
   */
  int readBlock(long[] occurrences, int joiner) throws IOException;
}
