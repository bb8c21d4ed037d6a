package io.termdex.query.fields;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.view.Criterion;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.FieldValue;
import io.termdex.segment.fields.FieldValue.Kind;
import io.termdex.segment.fields.FieldsWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.lucene.search.TwoPhaseIterator;
import org.jspecify.annotations.Nullable;

/** What the documents of a view have stored of their fields. For one thread. */
public final class IndexFields {
  /**
   * What the summaries of a field's blocks tell, deleted documents included.
   *
   * @param distinct for each kind, how many entries the blocks' dictionaries have
   * @param mostNotText an upper bound on the values that are numbers or times
   * @param isText whether every value is also part of its document's text
   */
  public record Census(
      Map<Kind, Long> distinct,
      long mostNotText,
      double leastNumber,
      double greatestNumber,
      boolean isText) {
    public boolean has(Kind kind) {
      return distinct.containsKey(kind);
    }

    public boolean hasOnly(Kind kind) {
      return distinct.keySet().equals(Set.of(kind));
    }
  }

  private final View view;
  private final Map<String, Census> censuses = new HashMap<>();
  private final Map<String, Kind> types = new HashMap<>();
  private @Nullable NavigableSet<String> names;

  public IndexFields(View view) {
    this.view = view;
  }

  /** The names of the stored fields, in order. Some may be left over from deleted documents. */
  public NavigableSet<String> names() throws IOException {
    if (names == null) {
      names = new TreeSet<>();
      for (SegmentView segment : view.segments()) {
        names.addAll(segment.columns().names());
      }
      names.remove(FieldsWriter.NOT_STORED);
    }
    return names;
  }

  /** The documents that have a value of the field which meets the condition. */
  public static Criterion meeting(String name, ValueCondition condition) {
    return segment ->
        segment.columns().names().contains(name)
            ? () -> TwoPhaseIterator.asDocIdSetIterator(new ColumnMatches(segment, name, condition))
            : null;
  }

  /** How many documents in a scope have the field. */
  public static long documentCount(Scope scope, String name) throws IOException {
    long[] count = {0};
    scope.walk(
        meeting(name, ValueCondition.ANY),
        hits -> {
          count[0] +=
              scope.takesAllOf(hits.segment())
                  ? blocks(hits.segment(), name).stream().mapToLong(BlockSummary::documents).sum()
                  : hits.totals().documents();
          return true;
        });
    return count[0];
  }

  public Census census(String name) throws IOException {
    Census census = censuses.get(name);
    if (census == null) {
      census = takeCensus(name);
      censuses.put(name, census);
    }
    return census;
  }

  /**
   * What most of a field's values are. Distinct values decide, so that a frequent "-" does not turn
   * a field of sizes into text. If those are mostly text, all values decide, so that a few odd
   * words do not either.
   */
  public Kind type(String name) throws IOException {
    Kind type = types.get(name);
    if (type == null) {
      Census census = census(name);
      type = commonest(census.distinct, Kind.TEXT);
      long lead = census.distinct.getOrDefault(type, 0L);
      long rivals =
          type == Kind.TEXT
              ? census.mostNotText
              : census.distinct.values().stream().mapToLong(count -> count).sum() - lead;
      long deleted =
          view.segments().stream().mapToLong(segment -> segment.reader().numDeletedDocs()).sum();
      if (rivals > 0 && lead - deleted <= rivals) {
        type = typeOfLiveValues(name, type);
      }
      types.put(name, type);
    }
    return type;
  }

  /** One of the field's values of this kind, to show in a message. */
  public Optional<String> example(String name, Kind kind) throws IOException {
    List<String> found = new ArrayList<>();
    Scope.of(view)
        .walk(
            meeting(name, value -> FieldValue.of(value).kind() == kind),
            hits -> {
              int docId = hits.next();
              if (docId != NO_MORE_DOCS) {
                found.add(hits.segment().column(name).values(docId).get(0).utf8ToString());
              }
              return found.isEmpty();
            });
    return found.stream().findFirst();
  }

  private Census takeCensus(String name) throws IOException {
    Map<Kind, Long> distinct = new EnumMap<>(Kind.class);
    long mostNotText = 0;
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    boolean isText = true;
    for (SegmentView segment : view.segments()) {
      view.deadline().step();
      for (BlockSummary block : blocks(segment, name)) {
        for (Kind kind : Kind.values()) {
          if (block.keys(kind).count() > 0) {
            distinct.merge(kind, (long) block.keys(kind).count(), Long::sum);
          }
        }
        int texts = block.keys(Kind.TEXT).count();
        mostNotText += texts == block.distinct() ? 0 : block.values() - texts;
        least = Math.min(least, block.numbers().least());
        greatest = Math.max(greatest, block.numbers().greatest());
        isText &= block.isText();
      }
    }
    return new Census(distinct, mostNotText, least, greatest, isText);
  }

  private Kind typeOfLiveValues(String name, Kind ifNone) throws IOException {
    Map<Kind, Long> distinct = new EnumMap<>(Kind.class);
    Map<Kind, Long> all = new EnumMap<>(Kind.class);
    var counter =
        new BlockCollector(name) {
          private int[] uses = {};

          @Override
          boolean enter(ColumnBlock block, boolean takesAll) {
            uses = new int[block.summary().distinct()];
            return true;
          }

          @Override
          void add(ColumnBlock block, int docId, SegmentHits hits) {
            for (int at = block.firstValue(docId), end = block.firstValue(docId + 1);
                at < end;
                at++) {
              uses[block.ordinal(at)]++;
            }
          }

          @Override
          void leave(ColumnBlock block) throws IOException {
            for (int ordinal = 0; ordinal < uses.length; ordinal++) {
              if (uses[ordinal] > 0) {
                Kind kind = FieldValue.of(block.entry(ordinal)).kind();
                distinct.merge(kind, 1L, Long::sum);
                all.merge(kind, (long) uses[ordinal], Long::sum);
              }
            }
          }
        };
    Scope.of(view).walk(Criterion.EVERYTHING, counter);
    Kind type = commonest(distinct, ifNone);
    return type == Kind.TEXT ? commonest(all, ifNone) : type;
  }

  private static Kind commonest(Map<Kind, Long> counts, Kind ifNone) {
    return counts.isEmpty()
        ? ifNone
        : Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  private static List<BlockSummary> blocks(SegmentView segment, String name) throws IOException {
    return segment.columns().column(name).blocks();
  }
}
