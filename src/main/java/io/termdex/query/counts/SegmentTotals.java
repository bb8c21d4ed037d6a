package io.termdex.query.counts;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.termdex.RefusedException;
import io.termdex.memory.MemoryBudget;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentView;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The documents and the tokens of each group among all live documents of a segment. Every reply has
 * its groups' tokens, which takes a pass over all documents even if the word is rare. People ask
 * for one word after another by the same field, so recent totals are remembered.
 */
final class SegmentTotals {
  private static final long CACHE_BYTES = MemoryBudget.rememberedTotalsBytes();
  private static final long MOST_BYTES = CACHE_BYTES / 2;
  private static final int BYTES_PER_ENTRY = 512;

  private record CacheKey(
      Object reader, List<String> fields, int timedPlace, @Nullable Interval interval) {}

  /** Empty for a segment that has too many groups, or a time that cannot be read. */
  private static final Cache<CacheKey, Optional<SegmentTotals>> RECENT =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CACHE_BYTES)
          .<CacheKey, Optional<SegmentTotals>>weigher(
              (key, totals) -> BYTES_PER_ENTRY + totals.map(each -> each.groups.length).orElse(0))
          .build();

  /** For each group: each key with its length, then the documents, then the tokens. */
  private final byte[] groups;

  private final int fieldCount;

  private SegmentTotals(byte[] groups, int fieldCount) {
    this.groups = groups;
    this.fieldCount = fieldCount;
  }

  /** Null if the caller has to count them in a pass of its own. */
  static @Nullable SegmentTotals of(Scope scope, SegmentView segment, CountPlan plan)
      throws IOException {
    if (scope.isNarrowed()) {
      return null;
    }
    CacheKey key = keyOf(segment, plan);
    Optional<SegmentTotals> totals = RECENT.getIfPresent(key);
    if (totals == null) {
      totals = count(scope, segment, plan);
      RECENT.put(key, totals);
    }
    return totals.orElse(null);
  }

  /** Fetches what {@link #of} will read of the segments whose totals are not remembered. */
  static void prefetch(Scope scope, CountPlan plan) throws IOException {
    if (scope.isNarrowed()) {
      return;
    }
    scope
        .view()
        .prefetch(
            ahead -> {
              for (SegmentView segment : scope.view().segments()) {
                if (!RECENT.asMap().containsKey(keyOf(segment, plan))) {
                  ahead.lengths(segment.reader());
                  for (String field : plan.fields()) {
                    ahead.values(segment.reader(), field);
                  }
                }
              }
            });
  }

  private static CacheKey keyOf(SegmentView segment, CountPlan plan) {
    CountPlan.Timed timed = plan.timed();
    return new CacheKey(
        segment.reader().key(),
        plan.fields(),
        plan.timedPlace(),
        timed == null ? null : timed.interval());
  }

  /** Adds each group's tokens, and its documents if those are wanted too. */
  void addTo(Totals totals, Grouping grouping, boolean withDocuments) {
    var in = new ByteArrayDataInput(groups);
    BytesRef[] keys = new BytesRef[fieldCount];
    while (!in.eof()) {
      for (int field = 0; field < fieldCount; field++) {
        int length = in.readVInt();
        keys[field] = new BytesRef(groups, in.getPosition(), length);
        in.skipBytes(length);
      }
      long documents = in.readVLong();
      long tokens = in.readVLong();
      int group = grouping.groupOf(Arrays.asList(keys));
      if (group != LongIds.NONE) {
        totals.add(group, withDocuments ? documents : 0, tokens);
      }
    }
  }

  private static Optional<SegmentTotals> count(Scope scope, SegmentView segment, CountPlan plan)
      throws IOException {
    try (var workspace = new CountWorkspace(scope.view().memory())) {
      var grouping = new Grouping(plan, Math.min(MOST_BYTES, Grouping.MOST_BYTES), workspace);
      var totals = new Totals(workspace);
      totals.makeRoom(grouping.size());
      grouping.walk(
          scope.hits(segment, Criterion.EVERYTHING),
          /* withOccurrences= */ false,
          List.of(),
          rows -> {
            totals.makeRoom(grouping.size());
            totals.addDocuments(rows);
            totals.addTokens(rows, segment.documents());
          });
      return grouping.hasMetUnreadable()
          ? Optional.empty()
          : pack(grouping, totals, plan.fields().size(), workspace);
    } catch (RefusedException e) {
      if (!e.code().equals(Grouping.TOO_MANY)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private static Optional<SegmentTotals> pack(
      Grouping grouping, Totals totals, int fieldCount, CountWorkspace workspace)
      throws IOException {
    var out = new ByteBuffersDataOutput();
    for (int group = 0; group < grouping.size(); group++) {
      for (BytesRef key : grouping.keys(group)) {
        workspace.draw(2L * key.length + 16);
        out.writeVInt(key.length);
        out.writeBytes(key.bytes, key.offset, key.length);
      }
      out.writeVLong(totals.documents(group));
      out.writeVLong(totals.tokens(group));
      if (out.size() > MOST_BYTES) {
        return Optional.empty();
      }
    }
    return Optional.of(new SegmentTotals(out.toArrayCopy(), fieldCount));
  }
}
