package io.termdex.query.overlap;

import io.termdex.analysis.Token;
import io.termdex.query.view.Address;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What has been found of one text so far. Runs are given by the numbers of their tokens. */
final class Coverage {
  final OverlapText text;
  final List<Token> tokens;
  final BitSet covered = new BitSet();
  int longestFrom;
  int longestLength;
  @Nullable Address longestIn;

  Coverage(OverlapText text, List<Token> tokens) {
    this.text = text;
    this.tokens = tokens;
  }

  /** How long a run from this token must be to become the longest. The earlier wins a tie. */
  int lengthToWin(int from) {
    return from < longestFrom ? longestLength : longestLength + 1;
  }

  void add(int from, int to, Address document) {
    covered.set(from, to);
    if (to - from >= lengthToWin(from)) {
      longestFrom = from;
      longestLength = to - from;
      longestIn = document;
    }
  }

  boolean isHeldWhole() {
    return longestLength == tokens.size();
  }
}
