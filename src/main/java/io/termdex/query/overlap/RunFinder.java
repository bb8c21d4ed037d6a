package io.termdex.query.overlap;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.view.Deadline;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds where one run of terms after another stands in a segment. A term's postings are opened only
 * once all rarer ones agree on a place, so a run that is absent costs little more than its two
 * rarest terms, however long it is.
 */
final class RunFinder implements AutoCloseable {
  private static final Comparator<RunTerm> RAREST_FIRST =
      Comparator.comparingLong(runTerm -> runTerm.term().occurrences);

  /** The commoner terms of a longer run take turns at one cursor, which bounds the memory. */
  private static final int MOST_CURSORS = 256;

  private static final int BYTES_PER_CURSOR = 4 * 1024;

  private final Scope scope;
  private final Deadline deadline;
  private final @Nullable BitSet accepted;
  private final List<RunTermCursor> cursors = new ArrayList<>();
  private final RunTermCursor shared;
  private final List<RunTerm> runTerms = new ArrayList<>();
  private int opened;
  private int document;
  private int start;

  /** The scope must be {@link Scope#remembered remembered}, as its filter is not run here. */
  RunFinder(Scope scope, SegmentView segment) throws IOException {
    this.scope = scope;
    deadline = segment.deadline();
    accepted = scope.accepted(segment);
    shared = new RunTermCursor(deadline);
  }

  /** Turns to another run, before its first place. */
  void lookFor(List<RunTerm> run) {
    deadline.check();
    runTerms.clear();
    runTerms.addAll(run);
    runTerms.sort(RAREST_FIRST);
    opened = 0;
    document = -1;
  }

  /** Moves to the run's next place in index order, and says whether there is one. */
  boolean next() throws IOException {
    if (document >= 0 && findStartFrom(start + 1)) {
      return true;
    }
    do {
      document = candidateFrom(document + 1);
    } while (document != NO_MORE_DOCS && !findStartFrom(RunTermCursor.EARLIEST));
    return document != NO_MORE_DOCS;
  }

  int document() {
    return document;
  }

  /** Whether one more term fits the place that was found. */
  boolean fits(RunTerm runTerm) throws IOException {
    deadline.step();
    shared.open(runTerm);
    return shared.documentFrom(document) == document && shared.startFrom(start) == start;
  }

  /**
   * The least offset among the terms that were read. If the run has no place, then neither has its
   * part from there on.
   */
  int firstOffsetRead() {
    int least = Integer.MAX_VALUE;
    for (RunTerm runTerm : opened < MOST_CURSORS ? runTerms.subList(0, opened) : runTerms) {
      least = Math.min(least, runTerm.offset());
    }
    return least;
  }

  @Override
  public void close() {
    scope.view().memory().giveBack((long) cursors.size() * BYTES_PER_CURSOR);
  }

  /** The next document in scope that has the two rarest terms, and the third once that is open. */
  private int candidateFrom(int from) throws IOException {
    int needed = Math.min(opened > 2 ? 3 : 2, runTerms.size());
    int target = from;
    for (int agreeing = 0; agreeing < needed && target != NO_MORE_DOCS; ) {
      deadline.step();
      int found = cursor(agreeing).documentFrom(target);
      if (agreeing == 0 && found != NO_MORE_DOCS && accepted != null && !accepted.get(found)) {
        found = accepted.nextSetBit(found);
      } else {
        agreeing = found == target || agreeing == 0 ? agreeing + 1 : 0;
      }
      target = found;
    }
    return target;
  }

  private boolean findStartFrom(int from) throws IOException {
    start = from;
    for (int agreeing = 0; agreeing < runTerms.size(); ) {
      int found;
      if (agreeing < MOST_CURSORS) {
        RunTermCursor cursor = cursor(agreeing);
        found =
            cursor.documentFrom(document) == document ? cursor.startFrom(start) : RunTermCursor.END;
      } else {
        found = fits(runTerms.get(agreeing)) ? start : start + 1;
      }
      if (found == RunTermCursor.END) {
        return false;
      }
      agreeing = found == start || agreeing == 0 ? agreeing + 1 : 0;
      start = found;
    }
    return true;
  }

  private RunTermCursor cursor(int number) throws IOException {
    if (number == opened) {
      if (number == cursors.size()) {
        scope.view().memory().draw(BYTES_PER_CURSOR);
        cursors.add(new RunTermCursor(deadline));
      }
      cursors.get(number).open(runTerms.get(opened++));
    }
    return cursors.get(number);
  }
}
