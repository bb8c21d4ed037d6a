package io.termdex.query.counts;

import static io.termdex.query.counts.LongIds.NONE;

import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.ColumnBlock;
import java.io.IOException;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * How many different values of one field each group has, as they were written. If they do not fit
 * in memory, each further pass counts those whose hashes lie in the next part of all hashes.
 */
final class DistinctValues implements Aggregate {
  private static final long ALL_HASHES = 1L << Integer.SIZE;
  private static final int RUN_BITS = 6;

  /** The values of one pass, and a bit for each that a group has. */
  private final class Seen {
    final CountWorkspace memory = workspace.another();
    final TextDimension values;

    /** Numbers each pair of a group and a run of 64 ids that has a bit set. */
    final PairIds runs = new PairIds(memory);

    long[] bits = {};

    Seen() {
      IntPredicate takesHash = hash -> Integer.toUnsignedLong(hash - (int) firstHash) < hashCount;
      var texts = new TextIds(memory, length -> {});
      values = new TextDimension(texts, hashCount == ALL_HASHES ? null : takesHash, memory);
    }

    /** Takes rows whose values are in {@link #ids}. */
    void add(Rows rows) {
      for (int row = 0; row < rows.size; row++) {
        runOfRow[row] = ids[row] >> RUN_BITS;
      }
      runs.identify(rows.groups, runOfRow, rows.size, runOfRow);
      bits = memory.grow(bits, runs.size());
      long[] words = bits;
      for (int row = 0; row < rows.size; row++) {
        // Writing only a new bit keeps rows of the same run from waiting for each other.
        if (ids[row] != NONE && (words[runOfRow[row]] & (1L << ids[row])) == 0) {
          words[runOfRow[row]] |= 1L << ids[row];
        }
      }
    }
  }

  private final FieldReader reader;
  private final long budget;
  private final CountWorkspace workspace;
  private final int[] ids;
  private final int[] runOfRow;
  private long firstHash;
  private long hashCount = ALL_HASHES;
  private long[] counts = {};
  private long rowCount;

  /** How many of this pass's rows were taken before the memory ran out. */
  private long rowsTaken;

  private @Nullable Seen seen;

  /**
   * @param budget how many bytes the values of one pass may take
   */
  DistinctValues(String field, long budget, CountWorkspace workspace) {
    this.budget = budget;
    this.workspace = workspace;
    reader = new FieldReader(field, workspace);
    ids = workspace.ints(Rows.MOST);
    runOfRow = workspace.ints(Rows.MOST);
    seen = new Seen();
  }

  @Override
  public FieldReader reader() {
    return reader;
  }

  @Override
  public void add(SegmentView segment, Rows rows, ColumnBlock block, int[] ordinals, int groupCount)
      throws IOException {
    rowCount += rows.size;
    Seen taking = seen;
    if (taking == null) {
      return;
    }
    taking.values.identify(segment, rows, block, ordinals, ids);
    taking.add(rows);
    rowsTaken = rowCount;
    // Give this pass up and retry with fewer hashes, unless a single value fills the memory.
    if (taking.memory.drawn() > budget && taking.values.size() > 1 && hashCount > 1) {
      taking.memory.close();
      seen = null;
    }
  }

  @Override
  public boolean endPass(int[] listed, int groupCount) {
    counts = workspace.grow(counts, groupCount);
    if (seen == null) {
      hashCount = Math.max(1, hashCount / (rowCount / rowsTaken + 1));
    } else {
      for (int run = 0; run < seen.runs.size(); run++) {
        counts[seen.runs.first(run)] += Long.bitCount(seen.bits[run]);
      }
      firstHash += hashCount;
      hashCount =
          Math.min(
              ALL_HASHES - firstHash, seen.memory.drawn() < budget / 3 ? 2 * hashCount : hashCount);
      seen.memory.close();
    }
    rowCount = 0;
    seen = hashCount == 0 ? null : new Seen();
    return seen != null;
  }

  @Override
  public Object result(Statistic statistic, int group) {
    return counts[group];
  }
}
