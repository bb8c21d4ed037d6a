package io.termdex.mapreduce.launch.shuffle;

import io.termdex.mapreduce.TermKey;
import java.io.IOException;
import java.util.List;

/**
 * Merges stretches with a tournament tree (a "loser tree"), in which the smaller key wins a match.
 * Each node holds the stretch that lost the match there, so when the winner moves on, only the
 * matches on its way to the root are played again.
 */
final class Tournament {
  private final StretchReader[] stretches;

  /** The {@link TermKey#prefix} of each stretch's current key, which decides most matches. */
  private final long[] prefixes;

  /** The children of node n are 2n and 2n + 1, and stretch s is the leaf {@code count + s}. */
  private final int[] losers;

  private int winner = -1;

  Tournament(List<StretchReader> stretches) {
    this.stretches = stretches.toArray(StretchReader[]::new);
    prefixes = new long[stretches.size()];
    losers = new int[stretches.size()];
  }

  /** Moves to the next record in the order of the keys. Returns false after the last. */
  boolean next() throws IOException {
    if (winner < 0) {
      if (stretches.length == 0) {
        return false;
      }
      winner = play(1);
    } else {
      int best = winner;
      prefixes[best] = stretches[best].next();
      for (int node = (stretches.length + best) >> 1; node > 0; node >>= 1) {
        int other = losers[node];
        if (isBefore(other, best)) {
          losers[node] = best;
          best = other;
        }
      }
      winner = best;
    }
    return hasCurrent();
  }

  boolean hasCurrent() {
    return winner >= 0 && prefixes[winner] != StretchReader.ENDED;
  }

  /** The stretch that stands at the current record. */
  StretchReader current() {
    return stretches[winner];
  }

  /** Plays the first matches below a node, and returns their winner. */
  private int play(int node) throws IOException {
    if (node >= stretches.length) {
      int stretch = node - stretches.length;
      prefixes[stretch] = stretches[stretch].next();
      return stretch;
    }
    int left = play(2 * node);
    int right = play(2 * node + 1);
    boolean rightWins = isBefore(right, left);
    losers[node] = rightWins ? left : right;
    return rightWins ? right : left;
  }

  private boolean isBefore(int one, int other) {
    if (prefixes[one] != prefixes[other]) {
      return prefixes[one] < prefixes[other];
    }
    StretchReader a = stretches[one];
    StretchReader b = stretches[other];
    return prefixes[one] != StretchReader.ENDED
        && TermKey.compare(a.block, a.keyAt, b.block, b.keyAt) < 0;
  }
}
