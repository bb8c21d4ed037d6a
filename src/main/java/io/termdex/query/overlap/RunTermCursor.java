package io.termdex.query.overlap;

import static java.util.Objects.requireNonNull;

import io.termdex.query.view.Deadline;
import java.io.IOException;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Reads the starts that one {@link RunTerm} allows. It keeps its buffers from one to the next. */
final class RunTermCursor {
  /**
   * Starts may be negative, as when a run's third term opens a document. Only reading the first
   * term rules such a start out, so {@link RunFinder#firstOffsetRead} never blames the later terms
   * for it.
   */
  static final int EARLIEST = Integer.MIN_VALUE + 1;

  static final int END = Integer.MAX_VALUE;

  private static final int NONE_YET = Integer.MIN_VALUE;

  private final Deadline deadline;
  private @Nullable PostingsEnum postings;
  private @Nullable BytesRef joiner;
  private int offset;
  private int document;
  private int unread;
  private int start;

  RunTermCursor(Deadline deadline) {
    this.deadline = deadline;
  }

  void open(RunTerm runTerm) throws IOException {
    postings = runTerm.term().postings(postings);
    joiner = runTerm.joiner();
    offset = runTerm.offset();
    document = -1;
  }

  /** Moves to the term's first document from a docID on, unless it is there already. */
  int documentFrom(int target) throws IOException {
    if (document < target) {
      document = requireNonNull(postings).advance(target);
      unread = -1;
      start = NONE_YET;
    }
    return document;
  }

  /** The first start in the document from a position on, or {@link #END}. */
  int startFrom(int target) throws IOException {
    PostingsEnum positions = requireNonNull(postings);
    int left = unread < 0 ? positions.freq() : unread;
    int found = start;
    while (found < target) {
      if (left == 0) {
        found = END;
      } else {
        found = positions.nextPosition() - offset;
        if (joiner != null && found >= target && !joiner.equals(positions.getPayload())) {
          found = NONE_YET;
        }
        // One document can hold billions of positions.
        if ((--left & 0xff) == 0x80) {
          deadline.step();
        }
      }
    }
    unread = left;
    start = found;
    return found;
  }
}
