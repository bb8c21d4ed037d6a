package io.termdex.query.counts;

import static java.util.Objects.requireNonNull;

import io.termdex.query.bind.Binder;
import io.termdex.query.postings.Phrase;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.SegmentView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a {@link CountRequest}. The first pass over the hits finds the groups and their
 * order. If the hits are not all documents in scope, a pass over those adds the groups' tokens.
 * Statistics may then ask for further passes, which serve only the groups that are listed.
 */
public final class CountTable {
  /**
   * One row of the table.
   *
   * @param values one for each field of {@code by}
   * @param stats by the statistics' names: a number, a time as text, or null for no value
   */
  public record Group(
      List<String> values,
      long documents,
      long occurrences,
      long tokens,
      Map<String, @Nullable Object> stats) {}

  private static final long MOST_HELD_BYTES = 512 << 20;

  private final Scope scope;
  private final Criterion criterion;
  private final CountRequest request;
  private final CountPlan plan;
  private final CountWorkspace workspace;
  private final Grouping grouping;
  private final Totals totals;
  private final List<Aggregate> aggregates = new ArrayList<>();
  private final Map<Statistic, Aggregate> aggregateOf = new HashMap<>();
  private int[] listed = {};

  private CountTable(
      Scope scope, Criterion criterion, CountRequest request, CountPlan plan, long heldBytes) {
    this.scope = scope;
    this.criterion = criterion;
    this.request = request;
    this.plan = plan;
    workspace = new CountWorkspace(scope.view().memory());
    grouping = new Grouping(plan, Grouping.MOST_BYTES, workspace);
    totals = new Totals(workspace);
    long holders = plan.summarized().stream().filter(CountPlan.Summarized::holdsValues).count();
    long budget = heldBytes / Math.max(1, holders);
    Interval interval = request.interval();
    for (CountPlan.Summarized each : plan.summarized()) {
      Aggregate aggregate =
          each.measure() == null
              ? new DistinctValues(each.field(), budget, workspace)
              : new MeasuredValues(
                  each.field(),
                  each.measure(),
                  each.statistics(),
                  interval,
                  budget,
                  workspace,
                  scope.view().deadline());
      aggregates.add(aggregate);
      each.statistics().forEach(statistic -> aggregateOf.put(statistic, aggregate));
    }
  }

  /**
   * Counts the hits of a criterion. The table's memory is given back when the view closes.
   *
   * @param skipped how many of the first groups are not listed
   * @param limit how many are listed at most
   */
  public static CountTable count(
      CountRequest request,
      Binder binder,
      Scope scope,
      Criterion criterion,
      long skipped,
      int limit)
      throws IOException {
    long heldBytes = Math.min(MOST_HELD_BYTES, scope.view().memory().most() / 4);
    return count(request, binder, scope, criterion, skipped, limit, heldBytes);
  }

  /**
   * @param heldBytes how much the statistics may hold of the values in one pass
   */
  static CountTable count(
      CountRequest request,
      Binder binder,
      Scope scope,
      Criterion criterion,
      long skipped,
      int limit,
      long heldBytes)
      throws IOException {
    var table = new CountTable(scope, criterion, request, CountPlan.of(request, binder), heldBytes);
    SegmentTotals.prefetch(scope, table.plan);
    table.findGroups();
    table.list(skipped, limit);
    table.finishStatistics();
    return table;
  }

  /** The fields of {@code by}, as the index spells them. */
  public List<String> fields() {
    return plan.fields();
  }

  /** How many groups are listed. */
  public int size() {
    return listed.length;
  }

  public Group group(int place) {
    int group = listed[place];
    Map<String, @Nullable Object> stats = new LinkedHashMap<>();
    for (Statistic statistic : request.statistics()) {
      stats.put(
          statistic.name(), requireNonNull(aggregateOf.get(statistic)).result(statistic, group));
    }
    return new Group(
        grouping.labels(group),
        totals.documents(group),
        totals.occurrences(group),
        totals.tokens(group),
        stats);
  }

  @SuppressWarnings("ReferenceEquality")
  private void findGroups() throws IOException {
    boolean takesAll = criterion == Criterion.EVERYTHING;
    pass(criterion, /* reportsUnreadable= */ takesAll, hits -> countHits(hits, takesAll));
    if (request.withEmpty()) {
      grouping.addEmptyIntervals();
    }
    grouping.freeze();
    totals.makeRoom(grouping.size());
    if (!takesAll) {
      pass(Criterion.EVERYTHING, /* reportsUnreadable= */ true, this::countTokens);
    }
  }

  private void countHits(SegmentHits hits, boolean takesAll) throws IOException {
    SegmentTotals known = takesAll ? SegmentTotals.of(scope, hits.segment(), plan) : null;
    if (known != null) {
      known.addTo(totals, grouping, /* withDocuments= */ true);
      summarize(hits, aggregates);
      return;
    }
    boolean isWord = criterion instanceof Phrase;
    grouping.walk(
        hits,
        isWord,
        readersOf(aggregates),
        rows -> {
          totals.makeRoom(grouping.size());
          totals.addDocuments(rows);
          if (isWord) {
            totals.addOccurrences(rows);
          } else if (takesAll) {
            totals.addTokens(rows, hits.segment().documents());
          }
          summarize(hits.segment(), rows, aggregates);
        });
  }

  private void countTokens(SegmentHits all) throws IOException {
    SegmentTotals known = SegmentTotals.of(scope, all.segment(), plan);
    if (known != null) {
      known.addTo(totals, grouping, /* withDocuments= */ false);
    } else {
      grouping.walk(
          all,
          /* withOccurrences= */ false,
          List.of(),
          rows -> totals.addTokens(rows, all.segment().documents()));
    }
  }

  /** Groups are in the order of time, if there is an interval, and then the largest come first. */
  private void list(long skipped, int limit) {
    Comparator<Integer> order = Comparator.comparingLong(group -> -totals.documents(group));
    if (plan.timed() != null) {
      order = byKey(plan.timedPlace()).thenComparing(order);
    }
    for (int field = 0; field < plan.fields().size(); field++) {
      order = order.thenComparing(byKey(field));
    }
    workspace.draw(32L * grouping.size());
    Integer[] groups = IntStream.range(0, grouping.size()).boxed().toArray(Integer[]::new);
    int end = (int) Math.min(groups.length, skipped + limit);
    if (end < groups.length) {
      ArrayUtil.select(groups, 0, groups.length, end, order);
    }
    listed =
        Arrays.stream(groups, 0, end)
            .sorted(order)
            .skip(skipped)
            .mapToInt(Integer::intValue)
            .toArray();
  }

  private Comparator<Integer> byKey(int field) {
    return Comparator.comparing(group -> grouping.key(group, field));
  }

  private void finishStatistics() throws IOException {
    List<Aggregate> unfinished = new ArrayList<>(aggregates);
    while (true) {
      unfinished.removeIf(aggregate -> !aggregate.endPass(listed, grouping.size()));
      if (unfinished.isEmpty()) {
        return;
      }
      pass(criterion, /* reportsUnreadable= */ false, hits -> summarize(hits, unfinished));
    }
  }

  private void pass(Criterion over, boolean reportsUnreadable, IOConsumer<SegmentHits> counting)
      throws IOException {
    grouping.startPass(reportsUnreadable);
    scope.walk(
        over,
        hits -> {
          counting.accept(hits);
          return true;
        });
  }

  private void summarize(SegmentHits hits, List<Aggregate> takers) throws IOException {
    if (!takers.isEmpty()) {
      grouping.walk(
          hits,
          /* withOccurrences= */ false,
          readersOf(takers),
          rows -> summarize(hits.segment(), rows, takers));
    }
  }

  private void summarize(SegmentView segment, Rows rows, List<Aggregate> takers)
      throws IOException {
    for (Aggregate taker : takers) {
      taker
          .reader()
          .read(
              rows,
              (paired, block, ordinals) ->
                  taker.add(segment, paired, block, ordinals, grouping.size()));
    }
  }

  private static List<FieldReader> readersOf(List<Aggregate> takers) {
    return takers.stream().map(Aggregate::reader).toList();
  }
}
