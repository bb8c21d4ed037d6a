package io.termdex.query.bind;

import static java.util.stream.Collectors.joining;

import io.termdex.query.fields.Unreadable;
import io.termdex.query.fields.ValueCondition;
import io.termdex.query.fields.ValueList;
import io.termdex.query.postings.Phrase;
import java.util.List;
import java.util.Map;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** A part of a query whose meaning is settled. */
sealed interface Bound {
  /** The part in the search syntax, with every operator and grouping written out. */
  String spelling();

  /** The most that any of its words is boosted by. */
  default float boost() {
    return 1;
  }

  /** The spelling, in parentheses if it needs them to stand beside another. */
  default String asOperand() {
    return this instanceof Combined ? "(" + spelling() + ")" : spelling();
  }

  /** A word, a phrase or a pattern in the documents' text. */
  record InText(Query query, String spelling) implements Bound {}

  /**
   * A condition on the values of a field.
   *
   * @param isNegated whether a document must have values of which none meets it
   * @param inText a phrase that every such document has in its text too, so that postings can find
   *     them
   * @param unreadable the values that the condition can neither accept nor reject, if there are any
   */
  record InField(
      String field,
      ValueList.Item test,
      boolean isNegated,
      @Nullable Lead inText,
      @Nullable Unreadable unreadable,
      String spelling)
      implements Bound {
    InField(String field, ValueList.Item test, String spelling) {
      this(field, test, false, null, null, spelling);
    }

    InField metAlsoBy(ValueCondition other) {
      var either = ValueList.Item.of(ValueCondition.anyOf(List.of(test.condition(), other)));
      return new InField(field, either, isNegated, null, null, spelling);
    }
  }

  /**
   * The phrase whose postings find a condition's documents.
   *
   * @param isDecidedByPosition whether lying within a value is all that the phrase must do
   * @param isSlowerThanScan whether reading the whole field costs less than these postings do
   */
  record Lead(Phrase phrase, boolean isDecidedByPosition, boolean isSlowerThanScan) {}

  record Boosted(Bound operand, String factor) implements Bound {
    @Override
    public String spelling() {
      return (operand instanceof Boosted ? "(" + operand.spelling() + ")" : operand.asOperand())
          + "^"
          + factor;
    }

    @Override
    public float boost() {
      return operand.boost() * Float.parseFloat(factor);
    }
  }

  /** Clauses that only exclude are taken from all documents. */
  record Combined(List<Clause> clauses) implements Bound {
    record Clause(Bound part, Occur occur) {}

    /** Returns null for no clauses. */
    static @Nullable Bound of(List<Clause> clauses) {
      if (clauses.size() == 1 && clauses.get(0).occur != Occur.MUST_NOT) {
        return clauses.get(0).part;
      }
      return clauses.isEmpty() ? null : new Combined(clauses);
    }

    @Override
    public String spelling() {
      long optional = clauses.stream().filter(clause -> clause.occur == Occur.SHOULD).count();
      if (optional == clauses.size()) {
        return spell(" OR ", "", "");
      }
      return optional == 0 ? spell(" AND ", "", "NOT ") : spell(" ", "+", "-");
    }

    @Override
    public float boost() {
      return (float) clauses.stream().mapToDouble(clause -> clause.part.boost()).max().orElse(1);
    }

    private String spell(String between, String required, String excluded) {
      Map<Occur, String> marks =
          Map.of(Occur.SHOULD, "", Occur.MUST, required, Occur.MUST_NOT, excluded);
      return clauses.stream()
          .map(clause -> marks.get(clause.occur) + clause.part.asOperand())
          .collect(joining(between));
    }
  }
}
