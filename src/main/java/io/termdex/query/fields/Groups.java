package io.termdex.query.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.RefusedException;
import io.termdex.memory.Allowance;
import io.termdex.query.view.Counts;
import io.termdex.query.view.SegmentHits;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.FieldValue;
import io.termdex.segment.fields.Tally;
import io.termdex.value.Kind;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Counts hits by the values of a field. A document with several values counts once in each of their
 * groups.
 */
public final class Groups extends BlockCollector {
  private static final int MAX_GROUPS = 100_000;
  private static final int MAX_BYTES = 16 << 20;

  /** A group's objects and its place in the map, without its value's bytes. */
  private static final int BYTES_PER_GROUP = 160;

  /** One value, or one interval's start, and what has been counted for it. */
  public static final class Group {
    private final FieldValue value;
    private long documents;
    private long occurrences;
    private long lastHit;

    Group(FieldValue value) {
      this.value = value;
    }

    public String value() {
      return value.text().utf8ToString();
    }

    public Counts counts() {
      return new Counts(documents, occurrences);
    }
  }

  private final String name;
  private final @Nullable Interval interval;
  private final Allowance memory;

  /** By a value's bytes, or by the instant at which an interval starts. */
  private final Map<Object, Group> groups = new HashMap<>();

  private long bytes;
  private long hitCount;

  /** The one group of all values in the current block, if they share one. */
  private @Nullable Group onlyGroup;

  private @Nullable Group[] byOrdinal = {};

  public Groups(String field, @Nullable Interval interval, Allowance memory) {
    super(field);
    this.name = field;
    this.interval = interval;
    this.memory = memory;
  }

  /** The groups, largest first; or by interval, in the order of time. */
  public List<Group> sorted() {
    Comparator<Group> byValue =
        Comparator.<Group, FieldValue>comparing(group -> group.value)
            .thenComparing(group -> group.value.text());
    Comparator<Group> order =
        interval != null
            ? Comparator.<Group, Boolean>comparing(group -> group.value.kind() != Kind.TIME)
                .thenComparing(byValue)
            : Comparator.<Group>comparingLong(group -> -group.documents)
                .thenComparing(group -> group.value.text());
    return groups.values().stream().filter(group -> group.documents > 0).sorted(order).toList();
  }

  /** A block of hits that falls in one group is counted from its summary. */
  @Override
  boolean enter(ColumnBlock block, boolean takesAll) throws IOException {
    BlockSummary summary = block.summary();
    Tally times = summary.tally();
    if (interval != null
        && times.hasOnly(Kind.TIME)
        && interval
            .startOf(1000.0 * times.leastSecond())
            .equals(interval.startOf(1000.0 * times.greatestSecond()))) {
      onlyGroup = intervalAt(interval.startOf(1000.0 * times.leastSecond()));
    } else {
      byOrdinal = new Group[summary.entries()];
      onlyGroup = summary.entries() == 1 ? groupOf(block, 0) : null;
    }
    if (takesAll && onlyGroup != null) {
      onlyGroup.documents += summary.documents();
      return false;
    }
    return true;
  }

  @Override
  void add(ColumnBlock block, int docId, SegmentHits hits) throws IOException {
    int occurrences = hits.occurrences();
    hitCount++;
    for (int at = block.firstValue(docId), end = block.firstValue(docId + 1); at < end; at++) {
      Group group = onlyGroup != null ? onlyGroup : groupOf(block, block.ordinal(at));
      if (group.lastHit != hitCount) {
        group.lastHit = hitCount;
        group.documents++;
        group.occurrences += occurrences;
      }
    }
  }

  /** With {@code interval=day}, a value such as "unknown" lies in no day, and is its own group. */
  private Group groupOf(ColumnBlock block, int ordinal) throws IOException {
    Group group = byOrdinal[ordinal];
    if (group == null) {
      BytesRef text = block.entry(ordinal);
      FieldValue value =
          interval == null ? FieldValue.text(text) : FieldValue.keyOf(block.at(ordinal));
      group =
          interval != null && value.kind() == Kind.TIME
              ? intervalAt(interval.startOf(1000.0 * value.major()))
              : groups.get(text);
      if (group == null) {
        BytesRef copy = BytesRef.deepCopyOf(text);
        group = newGroup(copy, copy);
      }
      byOrdinal[ordinal] = group;
    }
    return group;
  }

  private Group intervalAt(Instant start) {
    Group group = groups.get(start);
    return group != null ? group : newGroup(start, new BytesRef(start.toString().getBytes(UTF_8)));
  }

  private Group newGroup(Object key, BytesRef text) {
    bytes += text.length;
    if (groups.size() == MAX_GROUPS || bytes > MAX_BYTES) {
      throw RefusedException.invalid(
          "too_many_groups",
          "'%s' gives over %d groups, or over 16 MiB of them. Narrow the request with 'filter', or group times by a longer 'interval'."
              .formatted(name, MAX_GROUPS));
    }
    memory.draw((long) BYTES_PER_GROUP + text.length);
    Group group = new Group(FieldValue.of(text));
    groups.put(key, group);
    return group;
  }
}
