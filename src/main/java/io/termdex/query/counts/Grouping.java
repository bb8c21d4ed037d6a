package io.termdex.query.counts;

import static io.termdex.query.counts.LongIds.NONE;
import static java.util.Objects.requireNonNull;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.RefusedException;
import io.termdex.query.view.Address;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.SegmentView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sorts hits into groups, and numbers those from 0. With one field, a group's number is the id of
 * its key. Each further field splits the groups so far, and its groups are numbered pairs of such a
 * group and a key. With no field there is one group.
 */
final class Grouping {
  static final int MOST_GROUPS = 1_000_000;
  private static final int MOST_INTERVALS_TO_FILL = 100_000;
  static final int MOST_BYTES = 16 << 20;
  static final String TOO_MANY = "too_many_groups";

  /** One field, and the groups that it and the fields before it make. */
  private final class Level {
    final FieldReader reader;
    final Dimension dimension;
    final @Nullable PairIds pairs;

    /** For each group, one more than the address of the last document that was put in it. */
    long[] lastDocuments = {};

    Level(String field, Dimension dimension) {
      this.reader = new FieldReader(field, workspace);
      this.dimension = dimension;
      this.pairs = levels.isEmpty() ? null : new PairIds(workspace);
    }

    int size() {
      return pairs == null ? dimension.size() : pairs.size();
    }
  }

  private final CountPlan plan;
  private final CountWorkspace workspace;
  private final List<Level> levels = new ArrayList<>();
  private final Rows hitRows;
  private final int[] ids;
  private @Nullable IntervalDimension intervals;
  private @Nullable Measurements times;

  /**
   * @param mostBytes how long the distinct values of one field may be together
   */
  Grouping(CountPlan plan, long mostBytes, CountWorkspace workspace) {
    this.plan = plan;
    this.workspace = workspace;
    hitRows = new Rows(workspace);
    ids = workspace.ints(Rows.MOST);
    for (String field : plan.fields()) {
      CountPlan.Timed timed = plan.timed();
      if (timed != null && timed.field().equals(field)) {
        times = new Measurements(timed.measure(), /* wantsMinors= */ false, workspace);
        intervals = new IntervalDimension(timed.interval(), times, workspace);
        levels.add(new Level(field, intervals));
      } else {
        var texts = new TextIds(workspace, length -> checkWithin(length, mostBytes));
        levels.add(new Level(field, new TextDimension(texts, /* takesHash= */ null, workspace)));
      }
    }
  }

  int size() {
    return levels.isEmpty() ? 1 : levels.get(levels.size() - 1).size();
  }

  /** Gets ready for a pass over the segments. See {@link Measurements#setReportsUnreadable}. */
  void startPass(boolean reportsUnreadable) {
    levels.forEach(level -> Arrays.fill(level.lastDocuments, 0));
    if (times != null) {
      times.setReportsUnreadable(reportsUnreadable);
    }
  }

  boolean hasMetUnreadable() {
    return times != null && times.hasMetUnreadable();
  }

  /**
   * Passes a segment's hits on as rows with their groups.
   *
   * @param others the readers that the receiver uses
   */
  void walk(
      SegmentHits hits,
      boolean withOccurrences,
      List<FieldReader> others,
      IOConsumer<Rows> receiver)
      throws IOException {
    if (hits.next() == NO_MORE_DOCS) {
      return;
    }
    List<FieldReader> readers = new ArrayList<>(others);
    levels.forEach(level -> readers.add(level.reader));
    for (FieldReader reader : readers) {
      reader.open(hits.segment());
    }
    while (hits.docId() != NO_MORE_DOCS) {
      int end = NO_MORE_DOCS;
      for (FieldReader reader : readers) {
        end = Math.min(end, reader.moveTo(hits.docId()));
      }
      hitRows.fill(hits, end, withOccurrences);
      split(hits.segment(), hitRows, 0, receiver);
    }
  }

  /** From now on, a hit that lies in none of the groups is left out. */
  void freeze() {
    for (Level level : levels) {
      level.dimension.freeze();
      if (level.pairs != null) {
        level.pairs.freeze();
      }
    }
  }

  /** The group with a key for each field, which is new if need be and the groups are not frozen. */
  int groupOf(List<BytesRef> keys) {
    int group = 0;
    for (int depth = 0; depth < levels.size() && group != NONE; depth++) {
      Level level = levels.get(depth);
      int id = level.dimension.idOf(keys.get(depth));
      group = level.pairs == null ? id : level.pairs.idOf(group, id);
    }
    checkWithin(size(), MOST_GROUPS);
    return group;
  }

  /** A group's key in one of the fields. */
  BytesRef key(int group, int field) {
    return levels.get(field).dimension.key(idIn(group, field));
  }

  List<BytesRef> keys(int group) {
    return IntStream.range(0, levels.size()).mapToObj(field -> key(group, field)).toList();
  }

  List<String> labels(int group) {
    return IntStream.range(0, levels.size())
        .mapToObj(field -> levels.get(field).dimension.label(idIn(group, field)))
        .toList();
  }

  /** Gives each mix of the other fields' values that occurs a group in every interval. */
  void addEmptyIntervals() {
    int timed = plan.timedPlace();
    List<BytesRef> starts =
        requireNonNull(intervals).allBetween().limit(MOST_INTERVALS_TO_FILL + 1L).toList();
    if (starts.size() > MOST_INTERVALS_TO_FILL) {
      throw RefusedException.invalid(
          TOO_MANY,
          "empty=true lists at most %d intervals. Narrow the request with 'filter', or take a longer 'interval'."
              .formatted(MOST_INTERVALS_TO_FILL));
    }
    var filled = new LongIds(workspace);
    for (int group = 0, count = size(); group < count; group++) {
      long others = 0;
      for (int field = 0; field < levels.size(); field++) {
        others = field == timed ? others : (others << Integer.SIZE) | idIn(group, field);
      }
      int known = filled.size();
      if (filled.idOf(others) == known) {
        List<BytesRef> keys = new ArrayList<>(keys(group));
        for (BytesRef start : starts) {
          keys.set(timed, start);
          groupOf(keys);
        }
      }
    }
  }

  private int idIn(int group, int field) {
    int within = group;
    for (int depth = levels.size() - 1; depth > 0; depth--) {
      PairIds pairs = requireNonNull(levels.get(depth).pairs);
      if (depth == field) {
        return pairs.second(within);
      }
      within = pairs.first(within);
    }
    return within;
  }

  private void split(SegmentView segment, Rows rows, int depth, IOConsumer<Rows> receiver)
      throws IOException {
    segment.deadline().check();
    if (rows.size == 0) {
      return;
    } else if (depth == levels.size()) {
      checkWithin(size(), MOST_GROUPS);
      receiver.accept(rows);
      return;
    }
    Level level = levels.get(depth);
    level.reader.read(
        rows,
        (paired, block, ordinals) -> {
          level.dimension.identify(
              segment, paired, block, ordinals, level.pairs == null ? paired.groups : ids);
          if (level.pairs != null) {
            level.pairs.identify(paired.groups, ids, paired.size, paired.groups);
          }
          if (block.summary().values() > block.summary().documents()) {
            leaveOutRepeats(segment, paired, level);
          }
          paired.removeThoseInNoGroup();
          split(segment, paired, depth + 1, receiver);
        });
  }

  /** A document counts once in a group, however many of its values lead there. */
  private void leaveOutRepeats(SegmentView segment, Rows rows, Level level) {
    level.lastDocuments = workspace.grow(level.lastDocuments, level.size());
    for (int row = 0; row < rows.size; row++) {
      int group = rows.groups[row];
      long document = Address.pack(segment.number(), rows.docIds[row]) + 1;
      if (group != NONE) {
        rows.groups[row] = level.lastDocuments[group] == document ? NONE : group;
        level.lastDocuments[group] = document;
      }
    }
  }

  private void checkWithin(long amount, long most) {
    if (amount > most) {
      throw RefusedException.invalid(
          TOO_MANY,
          "Grouping by '%s' gives over %d groups, or over 16 MiB of them. Narrow the request with 'filter', or group times by a longer 'interval'."
              .formatted(String.join("' and '", plan.fields()), MOST_GROUPS));
    }
  }
}
