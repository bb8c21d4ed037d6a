package io.termdex.query.bind;

import io.termdex.query.bind.Bound.Combined;
import io.termdex.query.bind.Bound.InField;
import io.termdex.query.fields.FieldQuery;
import io.termdex.query.fields.FieldRegion;
import io.termdex.query.fields.ValueCondition;
import io.termdex.query.fields.ValueList;
import io.termdex.query.postings.ValueScanner;
import io.termdex.query.view.Deadline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;

/**
 * Makes the Lucene query of a bound tree. Conditions on one field that stand in a list become one
 * {@link ValueList}, so that the field is read once.
 *
 * @param isScored whether a short list has to keep a score for each of its conditions
 */
record QueryBuilder(
    ValueScanner scanner, ClauseBudget budget, Deadline deadline, boolean isScored) {
  /** Up to this many words in a field are quicker to find by their postings, one by one. */
  private static final int SHORT_LIST = 16;

  private record ListKey(String field, Occur occur) {}

  Query build(Bound bound) {
    if (bound instanceof Bound.InText text) {
      return text.query();
    } else if (bound instanceof Bound.Boosted boosted) {
      return new BoostQuery(build(boosted.operand()), Float.parseFloat(boosted.factor()));
    } else if (bound instanceof InField condition) {
      return alone(condition);
    }
    return combine(((Combined) bound).clauses());
  }

  private Query combine(List<Combined.Clause> clauses) {
    BooleanQuery.Builder query = new BooleanQuery.Builder();
    Map<ListKey, List<InField>> lists = new LinkedHashMap<>();
    for (Combined.Clause clause : clauses) {
      // These are lists: a OR b, NOT a AND NOT b, and !=a AND !=b.
      if (clause.part() instanceof InField condition
          && condition.isNegated() == (clause.occur() == Occur.MUST)) {
        lists
            .computeIfAbsent(
                new ListKey(condition.field(), clause.occur()), key -> new ArrayList<>())
            .add(condition);
      } else {
        query.add(build(clause.part()), clause.occur());
      }
    }
    lists.forEach(
        (key, list) -> {
          if (isWorthMerging(list)) {
            var any = new ValueList(list.stream().map(InField::test).toList(), scanner, deadline);
            query.add(inField(list.get(0), any), key.occur);
          } else {
            list.forEach(condition -> query.add(alone(condition), key.occur));
          }
        });
    if (clauses.stream().allMatch(clause -> clause.occur() == Occur.MUST_NOT)) {
      query.add(new MatchAllDocsQuery(), Occur.FILTER);
    }
    return query.build();
  }

  private boolean isWorthMerging(List<InField> list) {
    return list.size() > SHORT_LIST
        || (list.size() > 1
            && !isScored
            && list.stream().anyMatch(condition -> condition.inText() == null));
  }

  private Query alone(InField condition) {
    Query inField = inField(condition, condition.test().condition());
    Bound.Lead inText = condition.inText();
    if (inText == null || (!isScored && inText.isSlowerThanScan())) {
      return inField;
    }
    budget.spend(inText.phrase().size());
    if (inText.isDecidedByPosition()) {
      return inText
          .phrase()
          .queryWithin(new FieldRegion(condition.field(), condition.test().condition()));
    }
    return new BooleanQuery.Builder()
        .add(inField, Occur.FILTER)
        .add(inText.phrase().query(0), Occur.MUST)
        .build();
  }

  /** Applies a test to the field of a condition, negated if that is. */
  private static Query inField(InField like, ValueCondition test) {
    Query meeting = new FieldQuery(like.field(), test);
    return like.isNegated()
        ? new BooleanQuery.Builder()
            .add(new FieldQuery(like.field(), ValueCondition.ANY), Occur.MUST)
            .add(meeting, Occur.MUST_NOT)
            .build()
        : meeting;
  }
}
