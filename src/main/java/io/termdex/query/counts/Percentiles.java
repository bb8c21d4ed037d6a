package io.termdex.query.counts;

import static java.util.Objects.requireNonNull;

import io.termdex.query.view.Deadline;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Exact percentiles of one field, for any number of values. The first pass finds the count and the
 * range of each group's {@link OrderKeys}. A {@link RankSearch} for each percentile then takes a
 * few rounds. As soon as the keys that are still in question fit in memory they are held there, and
 * until then each round is another pass over the hits. If numbers may share a key, a last pass
 * tells those apart.
 */
final class Percentiles {
  private static final int BYTES_PER_HELD_KEY = Long.BYTES + Integer.BYTES;
  private static final int BYTES_PER_TIE = 192;

  private enum Pass {
    FIRST,
    NARROWING,
    TIES
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Held(int[] groups, long[] keys) {}

  /** One percentile. Its ties are, for each group, the numbers with the key that was found. */
  private static final class Wanted {
    final RankSearch search;
    final Map<Integer, NavigableMap<BigDecimal, Long>> ties = new HashMap<>();
    long[] found = {};

    Wanted(RankSearch search) {
      this.search = search;
    }
  }

  private final List<Statistic> statistics;
  private final long budget;
  private final CountWorkspace workspace;
  private final Deadline deadline;
  private final OrderKeys order = new OrderKeys();
  private final Map<Statistic, Wanted> wanted = new HashMap<>();
  private final long[] keys;
  private final boolean[] isInRange = new boolean[Rows.MOST];
  private final CountWorkspace round;
  private final CountWorkspace holding;
  private Pass pass = Pass.FIRST;
  private long[] counts = {};
  private long[] least = {};
  private long[] greatest = {};
  private boolean[] hasResult = {};

  /** The keys of this round that are still in question, or null if they are too many. */
  private @Nullable List<Held> held = new ArrayList<>();

  /**
   * @param budget how many bytes the held keys may take
   */
  Percentiles(
      List<Statistic> statistics, long budget, CountWorkspace workspace, Deadline deadline) {
    this.statistics = statistics;
    this.budget = budget;
    this.workspace = workspace;
    this.deadline = deadline;
    keys = workspace.longs(Rows.MOST);
    round = workspace.another();
    holding = workspace.another();
  }

  void add(Numbers numbers, int groupCount) {
    order.ofAll(numbers, keys);
    switch (pass) {
      case FIRST -> survey(numbers.groups, numbers.size, groupCount);
      case NARROWING -> narrow(numbers.groups, keys, numbers.size);
      case TIES -> wanted.values().forEach(each -> gatherTies(each, numbers));
    }
  }

  /** Ends a pass, and returns whether these groups need another. */
  boolean endPass(int[] listed, int groupCount) {
    if (pass == Pass.TIES) {
      return false;
    } else if (pass == Pass.FIRST) {
      startSearches(listed, groupCount);
    } else {
      endRound();
    }
    pass = Pass.NARROWING;
    for (List<Held> last = held; startRound(last != null); last = held) {
      if (last == null) {
        return true;
      }
      for (int at = 0; at < last.size(); at++) {
        deadline.check();
        Held batch = last.set(at, new Held(new int[0], new long[0]));
        narrow(batch.groups, batch.keys, batch.keys.length);
      }
      endRound();
    }
    held = null;
    holding.close();
    if (order.areExact()) {
      return false;
    }
    pass = Pass.TIES;
    for (Wanted each : wanted.values()) {
      each.found = workspace.longs(groupCount);
      Arrays.setAll(
          each.found, group -> hasResult[group] ? each.search.key(group) : OrderKeys.NO_KEY);
    }
    return true;
  }

  /** Null if the group has no number. */
  @Nullable BigDecimal of(Statistic statistic, int group) {
    if (!hasResult[group]) {
      return null;
    }
    Wanted each = requireNonNull(wanted.get(statistic));
    if (order.areExact()) {
      return OrderKeys.number(each.search.key(group));
    }
    long rank = each.search.rankAmongEquals(group);
    for (Map.Entry<BigDecimal, Long> tie : requireNonNull(each.ties.get(group)).entrySet()) {
      rank -= tie.getValue();
      if (rank <= 0) {
        return tie.getKey();
      }
    }
    throw new IllegalStateException("Two passes over the same hits met different numbers");
  }

  private void survey(int[] groups, int size, int groupCount) {
    int known = counts.length;
    counts = workspace.grow(counts, groupCount);
    least = workspace.grow(least, groupCount);
    greatest = workspace.grow(greatest, groupCount);
    Arrays.fill(least, known, least.length, Long.MAX_VALUE);
    Arrays.fill(greatest, known, greatest.length, Long.MIN_VALUE);
    for (int at = 0; at < size; at++) {
      int group = groups[at];
      long key = keys[at];
      counts[group]++;
      if (key < least[group]) {
        least[group] = key;
      }
      if (key > greatest[group]) {
        greatest[group] = key;
      }
    }
    if (held != null && holding.drawn() > budget) {
      held = null;
      holding.close();
    } else if (held != null) {
      holding.draw((long) BYTES_PER_HELD_KEY * size + 64);
      held.add(new Held(Arrays.copyOf(groups, size), Arrays.copyOf(keys, size)));
    }
  }

  private void startSearches(int[] listed, int groupCount) {
    hasResult = new boolean[groupCount];
    for (Statistic statistic : statistics) {
      var search = new RankSearch(groupCount, workspace);
      for (int group : listed) {
        long count = group < counts.length ? counts[group] : 0;
        if (count > 0) {
          hasResult[group] = true;
          search.start(group, least[group], greatest[group], count, statistic.rankAmong(count));
        }
      }
      wanted.put(statistic, new Wanted(search));
    }
  }

  /** Returns false if all searches have ended. */
  private boolean startRound(boolean isFromMemory) {
    long searches = wanted.values().stream().mapToLong(each -> each.search.openCount()).sum();
    if (searches == 0) {
      return false;
    }
    wanted
        .values()
        .forEach(each -> each.search.startRound(budget / 4 / Long.BYTES / searches, round));
    long bytes =
        BYTES_PER_HELD_KEY
            * wanted.values().stream().mapToLong(each -> each.search.keysInRange()).sum();
    held = isFromMemory || bytes <= budget ? new ArrayList<>() : null;
    if (held != null && !isFromMemory) {
      holding.draw(bytes);
    }
    return true;
  }

  /** Shows the searches a batch, and holds the keys that they want to see again. */
  private void narrow(int[] groups, long[] batch, int size) {
    Arrays.fill(isInRange, 0, size, false);
    int mostInOne = 0;
    for (Wanted each : wanted.values()) {
      mostInOne = Math.max(mostInOne, each.search.count(groups, batch, size, isInRange));
    }
    if (held == null || mostInOne == 0) {
      return;
    }
    int kept = mostInOne == size ? size : keepThoseInRange(groups, batch, size);
    boolean isOwnCopy = kept == size && batch != keys;
    held.add(
        isOwnCopy
            ? new Held(groups, batch)
            : new Held(Arrays.copyOf(groups, kept), Arrays.copyOf(batch, kept)));
  }

  private int keepThoseInRange(int[] groups, long[] batch, int size) {
    int kept = 0;
    for (int at = 0; at < size; at++) {
      if (isInRange[at]) {
        groups[kept] = groups[at];
        batch[kept++] = batch[at];
      }
    }
    return kept;
  }

  private void endRound() {
    wanted.values().forEach(each -> each.search.endRound());
    round.close();
  }

  private void gatherTies(Wanted each, Numbers numbers) {
    for (int at = 0; at < numbers.size; at++) {
      int group = numbers.groups[at];
      if (keys[at] == each.found[group]
          && each.ties
                  .computeIfAbsent(group, any -> new TreeMap<>())
                  .merge(numbers.get(at), 1L, Long::sum)
              == 1) {
        workspace.draw(BYTES_PER_TIE);
      }
    }
  }
}
