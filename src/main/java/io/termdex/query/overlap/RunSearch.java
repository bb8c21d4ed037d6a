package io.termdex.query.overlap;

import static java.util.Objects.requireNonNull;

import io.termdex.query.view.SegmentView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the runs of one text in one segment. It does not try each window of n tokens. A window that
 * is found is extended for as long as its document agrees. A window is mostly found absent by a few
 * of its tokens, and then all later windows that hold those are skipped too.
 */
final class RunSearch {
  private final Coverage coverage;
  private final SegmentView segment;
  private final RunFinder finder;
  private final Dictionary.@Nullable KnownTerm[] terms;

  RunSearch(Coverage coverage, SegmentView segment, RunFinder finder, Dictionary dictionary)
      throws IOException {
    this.coverage = coverage;
    this.segment = segment;
    this.finder = finder;
    terms = new Dictionary.KnownTerm[coverage.tokens.size()];
    for (int token = 0; token < terms.length; token++) {
      segment.deadline().step();
      terms[token] = dictionary.find(coverage.tokens.get(token).term());
    }
  }

  void cover(int n) throws IOException {
    for (int from = 0, to; from < terms.length; from = to + 1) {
      to = from;
      while (to < terms.length && terms[to] != null) {
        to++;
      }
      coverKnownTerms(from, to, n);
    }
  }

  private void coverKnownTerms(int first, int end, int n) throws IOException {
    for (int from = first; from + n <= end; ) {
      int chainStart = from;
      int chainEnd = from;
      while (from + n <= end && isHeld(from, from + n)) {
        chainEnd = follow(from, from + n);
        from = chainEnd - n + 1;
      }
      if (from + n <= end) {
        from = afterAbsent(from);
      }
      findLongest(chainStart, chainEnd);
    }
  }

  /**
   * Every window in this chain is held, but each was followed in its first document only. Another
   * may agree for longer.
   */
  private void findLongest(int first, int end) throws IOException {
    for (int from = first, to; (to = from + coverage.lengthToWin(from)) <= end; ) {
      if (isHeld(from, to)) {
        var unused = follow(from, to);
      } else {
        from = afterAbsent(from);
      }
    }
  }

  private boolean isHeld(int from, int to) throws IOException {
    List<RunTerm> runTerms = new ArrayList<>(to - from);
    for (int token = from; token < to; token++) {
      runTerms.add(runTerm(from, token));
    }
    finder.lookFor(runTerms);
    return finder.next();
  }

  /** Lengthens the run that was just found, notes it, and returns its end. */
  private int follow(int from, int to) throws IOException {
    int end = to;
    while (end < terms.length && terms[end] != null && finder.fits(runTerm(from, end))) {
      end++;
    }
    coverage.add(from, end, segment.address(finder.document()));
    return end;
  }

  /** The next token at which a run may start, when the one from here was not found. */
  private int afterAbsent(int from) {
    int firstRead = finder.firstOffsetRead();
    int token = from;
    while (offset(from, token) < firstRead) {
      token++;
    }
    return token + 1;
  }

  private RunTerm runTerm(int from, int token) {
    return new RunTerm(requireNonNull(terms[token]), offset(from, token), null);
  }

  private int offset(int from, int token) {
    return coverage.tokens.get(token).position() - coverage.tokens.get(from).position();
  }
}
