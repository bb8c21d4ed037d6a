package io.termdex.query.syntax;

import static java.util.Objects.requireNonNull;

import io.termdex.RefusedException;
import io.termdex.query.syntax.Lexeme.Kind;
import io.termdex.query.syntax.Node.Combination.Clause;
import io.termdex.query.syntax.Node.Group.Operand;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.search.BooleanClause.Occur;

/**
 * Turns the search syntax into a tree. Lucene's own parser would read {@code 12:30} as a field, and
 * find nothing for {@code NOT x}.
 *
 * <pre>
 * group        = sequence { "OR" sequence }
 * sequence     = conjunction { conjunction }     any may match; one that starts with NOT must
 * conjunction  = clause { "AND" clause }         one that starts with a sign binds the whole group
 * clause       = { "NOT" } [ "+" | "-" | "!" ] operand [ "^" number ]
 * operand      = "(" group ")" | word | phrase | pattern | name ":" (operand | comparison)
 * </pre>
 */
public final class Parser {
  /** What words that stand side by side mean. */
  public enum Operator {
    OR,
    AND
  }

  /** Conjunctions that stand side by side: those that start with NOT, and the others. */
  private record Sequence(List<Clause> required, List<Node> optional) {
    boolean isEmpty() {
      return required.isEmpty() && optional.isEmpty();
    }
  }

  /** What has been read of one group. */
  private static final class OpenGroup {
    final List<Sequence> sequences = new ArrayList<>();
    final List<Clause> signed = new ArrayList<>();
    final List<Operand> operands = new ArrayList<>();
    int sideBySide = -1;
    int firstSign = -1;
  }

  private final QueryText query;
  private final Lexer lexer;
  private final Operator operator;
  private final int mostDepth;
  private Lexeme next;
  private boolean followsOperator = true;
  private int depth;

  private Parser(QueryText query, Operator operator, int mostDepth) {
    this.query = query;
    this.lexer = new Lexer(query);
    this.operator = operator;
    this.mostDepth = mostDepth;
    this.next = lexer.next();
  }

  public static QueryTree parseQuery(String text, Operator operator, int mostDepth) {
    return new Parser(new QueryText(text, /* isFilter= */ false), operator, mostDepth).whole();
  }

  public static QueryTree parseFilter(String text, int mostDepth) {
    return new Parser(new QueryText(text, /* isFilter= */ true), Operator.OR, mostDepth).whole();
  }

  private QueryTree whole() {
    Node root = group();
    if (next.kind() == Kind.CLOSE) {
      throw query.error(next.start(), "this parenthesis was never opened");
    }
    return new QueryTree(query, root);
  }

  /** As in Lucene, a sign holds for the whole group, and beside a + the rest only ranks. */
  private Node group() {
    var group = new OpenGroup();
    followsOperator = true;
    do {
      group.sequences.add(sequence(group));
    } while (skip(Kind.OR));
    boolean hasOr = group.sequences.size() > 1;
    boolean restOnlyRanks =
        group.signed.stream().anyMatch(clause -> clause.occur() == Occur.MUST)
            && (operator == Operator.OR || hasOr);
    List<Clause> clauses = new ArrayList<>();
    List<Node> any = new ArrayList<>();
    for (Sequence sequence : group.sequences) {
      if (restOnlyRanks) {
        clauses.addAll(sequence.required);
        any.addAll(sequence.optional);
      } else if (!sequence.isEmpty()) {
        any.add(narrowed(sequence.optional, sequence.required));
      }
    }
    clauses.addAll(0, group.signed);
    boolean isOverruled =
        (restOnlyRanks && (hasOr || !any.isEmpty()))
            || (hasOr && group.sequences.stream().anyMatch(Sequence::isEmpty));
    if (restOnlyRanks) {
      clauses.addAll(each(any, Occur.SHOULD));
    }
    return new Node.Group(
        restOnlyRanks ? combination(clauses) : narrowed(any, clauses),
        group.operands,
        group.sideBySide,
        isOverruled ? group.firstSign : -1);
  }

  private Sequence sequence(OpenGroup group) {
    List<Clause> required = new ArrayList<>();
    List<Node> optional = new ArrayList<>();
    do {
      switch (next.kind()) {
        case REQUIRE, EXCLUDE -> {
          group.firstSign = group.firstSign < 0 ? next.start() : group.firstSign;
          group.signed.addAll(conjunction(group));
        }
        case NOT -> required.addAll(conjunction(group));
        default -> {
          if (!optional.isEmpty() && group.sideBySide < 0) {
            group.sideBySide = next.start();
          }
          optional.add(combination(conjunction(group)));
        }
      }
    } while (next.kind() != Kind.OR && next.kind() != Kind.CLOSE && next.kind() != Kind.END);
    boolean needsAll = operator == Operator.AND && optional.size() > 1;
    return new Sequence(
        required, needsAll ? List.of(combination(each(optional, Occur.MUST))) : optional);
  }

  private List<Clause> conjunction(OpenGroup group) {
    List<Clause> clauses = new ArrayList<>();
    do {
      boolean followsBlank = !followsOperator;
      boolean negated = false;
      while (skip(Kind.NOT)) {
        negated = !negated;
      }
      if (!skip(Kind.REQUIRE) && skip(Kind.EXCLUDE)) {
        negated = !negated;
      }
      int start = next.start();
      Node operand = operand();
      group.operands.add(new Operand(operand, start, followsBlank));
      clauses.add(new Clause(boosted(operand), negated ? Occur.MUST_NOT : Occur.MUST));
      followsOperator = next.kind() == Kind.AND || next.kind() == Kind.OR;
    } while (skip(Kind.AND));
    return clauses;
  }

  private Node boosted(Node operand) {
    Lexeme boost = next;
    if (!skip(Kind.BOOST)) {
      return operand;
    }
    String factor = boost.text().substring(1);
    if (!factor.matches("[0-9]{1,9}(\\.[0-9]{1,9})?")) {
      throw query.error(boost.start(), "^ takes a number");
    }
    return new Node.Boost(operand, factor, boost.start());
  }

  private Node operand() {
    Lexeme lexeme = next;
    next = lexer.next();
    return switch (lexeme.kind()) {
      case OPERAND -> requireNonNull(lexeme.node());
      case OPEN -> parenthesized(lexeme);
      case OPEN_IN_FIELD ->
          new Node.Condition(lexeme.text(), parenthesized(lexeme), requireNonNull(lexeme.node()));
      default ->
          throw query.error(
              lexeme.start(),
              (lexeme.kind() == Kind.END ? "the query ends" : lexeme.text() + " stands")
                  + " where a word should be");
    };
  }

  private Node parenthesized(Lexeme open) {
    if (++depth > mostDepth) {
      throw RefusedException.invalid(
          "query_too_deep",
          "The query nests parentheses more than %d deep. Flatten it, or raise %s."
              .formatted(mostDepth, "termdex.limits.query.depth"));
    }
    Node inside = group();
    if (!skip(Kind.CLOSE)) {
      throw query.error(open.start(), "this parenthesis is never closed");
    }
    depth--;
    return inside;
  }

  private boolean skip(Kind expected) {
    boolean found = next.kind() == expected;
    if (found) {
      next = lexer.next();
    }
    return found;
  }

  /** Matches any of the alternatives, if there are some, and all of the conditions. */
  private static Node narrowed(List<Node> alternatives, List<Clause> conditions) {
    List<Clause> all = new ArrayList<>();
    if (!alternatives.isEmpty()) {
      all.add(new Clause(combination(each(alternatives, Occur.SHOULD)), Occur.MUST));
    }
    all.addAll(conditions);
    return combination(all);
  }

  private static List<Clause> each(List<Node> nodes, Occur occur) {
    return nodes.stream().map(node -> new Clause(node, occur)).toList();
  }

  private static Node combination(List<Clause> clauses) {
    return clauses.size() == 1 && clauses.get(0).occur() != Occur.MUST_NOT
        ? clauses.get(0).node()
        : new Node.Combination(clauses);
  }
}
