package io.termdex.query.bind;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.bind.Bound.Combined;
import io.termdex.query.bind.Bound.InField;
import io.termdex.query.fields.FieldQuery;
import io.termdex.query.fields.Unreadable;
import io.termdex.query.fields.UnreadableValues;
import io.termdex.query.rank.Searcher;
import io.termdex.query.view.Scope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;

/**
 * Finds the documents that a query would match, or not, depending on what an unreadable value was
 * meant to be. So in {@code host:a AND weight:>5}, the weights of other hosts do not matter.
 */
record Doubts(Scope scope, UnreadableValues unreadableValues, Supplier<QueryBuilder> builders) {
  /**
   * Refuses the request if there is such a document, or counts its values as left out.
   *
   * @return the query to run. A value that is left out equals nothing, but it must not meet a
   *     condition such as {@code day:!=2026-12-02} either
   */
  Bound settle(Bound bound) throws IOException {
    Map<List<String>, Unreadable> kinds = new LinkedHashMap<>();
    Bound atBest =
        assuming((condition, isWanted) -> isWanted != condition.isNegated(), bound, true, kinds);
    if (kinds.isEmpty()) {
      return bound;
    }
    Bound atWorst =
        assuming((condition, isWanted) -> isWanted == condition.isNegated(), bound, true, kinds);
    Query inDoubt =
        new BooleanQuery.Builder()
            .add(builders.get().build(atBest), Occur.FILTER)
            .add(builders.get().build(atWorst), Occur.MUST_NOT)
            .add(anyOf(kinds.values()), Occur.FILTER)
            .build();
    scope.walk(
        new Searcher(scope.view()).matching(inDoubt),
        hits -> {
          for (int docId = hits.next(); docId != NO_MORE_DOCS; docId = hits.next()) {
            for (Unreadable kind : kinds.values()) {
              unreadableValues.meetAll(kind, hits.segment().address(docId));
            }
          }
          return true;
        });
    return assuming((condition, isWanted) -> condition.isNegated(), bound, true, kinds);
  }

  private static Query anyOf(Collection<Unreadable> kinds) {
    var any = new BooleanQuery.Builder();
    kinds.forEach(kind -> any.add(new FieldQuery(kind.field(), kind.condition()), Occur.SHOULD));
    return any.build();
  }

  /**
   * Rewrites a query so that unreadable values meet the conditions that {@code passes} accepts. A
   * document is in doubt if it matches the most favourable rewriting, and not the least favourable.
   *
   * @param passes takes a condition, and whether meeting it helps a document to match
   * @param kinds gathers the kinds of unreadable values
   */
  private static Bound assuming(
      BiPredicate<InField, Boolean> passes,
      Bound bound,
      boolean isWanted,
      Map<List<String>, Unreadable> kinds) {
    if (bound instanceof Bound.Boosted boosted) {
      return new Bound.Boosted(
          assuming(passes, boosted.operand(), isWanted, kinds), boosted.factor());
    }
    if (bound instanceof Combined combined) {
      List<Combined.Clause> clauses = new ArrayList<>();
      for (Combined.Clause clause : combined.clauses()) {
        boolean isPartWanted = isWanted != (clause.occur() == Occur.MUST_NOT);
        clauses.add(
            new Combined.Clause(
                assuming(passes, clause.part(), isPartWanted, kinds), clause.occur()));
      }
      return new Combined(clauses);
    }
    if (bound instanceof InField condition && condition.unreadable() != null) {
      Unreadable kind = condition.unreadable();
      kinds.putIfAbsent(List.of(kind.field(), kind.wanted()), kind);
      if (passes.test(condition, isWanted)) {
        return condition.metAlsoBy(kind.condition());
      }
    }
    return bound;
  }
}
