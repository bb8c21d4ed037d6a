package io.termdex.query.parse;

import io.termdex.RefusedException;
import io.termdex.query.fields.ValueCondition;
import io.termdex.query.fields.ValueRange;
import io.termdex.query.parse.Lexeme.Kind;
import io.termdex.query.parse.ParsedQuery.Clause;
import io.termdex.query.postings.Phrase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/**
 * Turns the search syntax into a Lucene query. Lucene's own parser would read {@code 12:30} as a
 * field, and find nothing for {@code NOT x}.
 *
 * <pre>
 * alternatives = sequence { "OR" sequence }
 * sequence     = conjunction { conjunction }     any may match; one that starts with NOT must
 * conjunction  = clause { "AND" clause }         one that starts with a sign binds all alternatives
 * clause       = { "NOT" } [ "+" | "-" | "!" ] operand [ "^" number ]
 * operand      = "(" alternatives ")" | word | phrase | pattern | field ":" (operand | comparison)
 * </pre>
 *
 * A part without a token, such as a stop word, is null here and is left out.
 */
public final class SearchParser {
  /** It keeps scores from overflowing. */
  private static final int MOST_BOOST = 1_000_000;

  /** Conjunctions that stand side by side: those that start with NOT, and the others. */
  private record Sequence(List<Clause> required, List<Clause> optional) {}

  private final QueryText query;
  private final SearchLexer lexer;
  private final TermPatterns patterns;
  private final WordQueries words;
  private final FieldQueries fields;
  private final int mostDepth;
  private Lexeme next;
  private int depth;

  /** The field that words are looked for in, or null for the text. */
  private @Nullable String field;

  private SearchParser(String text, WordQueries words, int mostDepth, boolean isFilter)
      throws IOException {
    this.fields = new FieldQueries(words.view(), words, isFilter);
    this.query = new QueryText(text);
    this.lexer = new SearchLexer(query, fields);
    this.patterns = new TermPatterns(query, words);
    this.words = words;
    this.mostDepth = mostDepth;
    this.next = lexer.next();
  }

  public static ParsedQuery parse(String text, WordQueries words, int mostDepth)
      throws IOException {
    return parseWhole(new SearchParser(text, words, mostDepth, /* isFilter= */ false));
  }

  /** As {@link #parse}, but a name before a colon must be a field. */
  public static Query parseFilter(String text, WordQueries words, int mostDepth)
      throws IOException {
    return parseWhole(new SearchParser(text, words, mostDepth, /* isFilter= */ true)).query();
  }

  private static ParsedQuery parseWhole(SearchParser parser) throws IOException {
    ParsedQuery whole = parser.alternatives();
    if (parser.next.kind() == Kind.CLOSE) {
      throw parser.query.error(parser.next.start(), "this parenthesis was never opened");
    }
    if (whole == null) {
      throw Phrase.noToken();
    }
    return whole;
  }

  /**
   * As in Lucene, a sign holds for all that shares its parentheses, and beside a + the rest only
   * ranks.
   */
  private @Nullable ParsedQuery alternatives() throws IOException {
    List<Clause> signed = new ArrayList<>();
    List<Sequence> sequences = new ArrayList<>();
    do {
      sequences.add(sequence(signed));
    } while (skip(Kind.OR));
    if (signed.stream().anyMatch(clause -> clause.occur() == Occur.MUST)) {
      sequences.forEach(sequence -> signed.addAll(sequence.required));
      sequences.forEach(sequence -> signed.addAll(sequence.optional));
      return ParsedQuery.combine(signed);
    }
    List<Clause> any = new ArrayList<>();
    for (Sequence sequence : sequences) {
      add(any, narrow(sequence.optional, sequence.required), Occur.SHOULD);
    }
    return narrow(any, signed);
  }

  private static @Nullable ParsedQuery narrow(List<Clause> any, List<Clause> conditions) {
    List<Clause> all = new ArrayList<>();
    add(all, ParsedQuery.combine(any), Occur.MUST);
    all.addAll(conditions);
    return ParsedQuery.combine(all);
  }

  private Sequence sequence(List<Clause> signed) throws IOException {
    Sequence sequence = new Sequence(new ArrayList<>(), new ArrayList<>());
    do {
      switch (next.kind()) {
        case REQUIRE, EXCLUDE -> signed.addAll(conjunction());
        case NOT -> sequence.required.addAll(conjunction());
        default -> add(sequence.optional, ParsedQuery.combine(conjunction()), Occur.SHOULD);
      }
    } while (next.kind() != Kind.OR && next.kind() != Kind.CLOSE && next.kind() != Kind.END);
    return sequence;
  }

  private List<Clause> conjunction() throws IOException {
    List<Clause> clauses = new ArrayList<>();
    do {
      boolean negated = false;
      while (skip(Kind.NOT)) {
        negated = !negated;
      }
      if (!skip(Kind.REQUIRE) && skip(Kind.EXCLUDE)) {
        negated = !negated;
      }
      add(clauses, boosted(operand()), negated ? Occur.MUST_NOT : Occur.MUST);
    } while (skip(Kind.AND));
    return clauses;
  }

  private @Nullable ParsedQuery boosted(@Nullable ParsedQuery operand) throws IOException {
    Lexeme boost = next;
    if (!skip(Kind.BOOST)) {
      return operand;
    }
    String factor = boost.text().substring(1);
    if (!factor.matches("[0-9]{1,9}(\\.[0-9]{1,9})?")
        || (operand != null && operand.boost() * Float.parseFloat(factor) > MOST_BOOST)) {
      throw query.error(
          boost.start(),
          "^ takes a number, and a word's boosts may multiply to %d at most".formatted(MOST_BOOST));
    }
    return operand == null ? null : operand.boosted(factor);
  }

  private @Nullable ParsedQuery operand() throws IOException {
    Lexeme lexeme = next;
    next = lexer.next();
    return switch (lexeme.kind()) {
      case OPEN -> group(lexeme);
      case FIELD -> operandIn(lexeme.text());
      default ->
          field == null
              ? ParsedQuery.of(inText(lexeme), lexeme.spelling())
              : inField(field, lexeme);
    };
  }

  private @Nullable Query inText(Lexeme lexeme) throws IOException {
    if (lexeme.bounds() != null
        && (lexeme.kind() == Kind.RANGE || lexeme.text().matches("[<>]=?-?[0-9][-0-9.]*"))) {
      throw query.error(lexeme.start(), "a range needs a field, as in bytes:[1 TO 9]");
    }
    return switch (lexeme.kind()) {
      case WORD, PHRASE -> words.phrase(lexeme.text(), lexeme.distance());
      case PREFIX -> words.prefix(lexeme.text());
      case WILDCARD, REGEX -> patterns.inText(lexeme);
      case FUZZY ->
          words.fuzzy(
              lexeme.text(),
              lexeme.distance(),
              () -> query.error(lexeme.start(), "a fuzzy word must be one token, not several"));
      default -> throw noWord(lexeme);
    };
  }

  private @Nullable ParsedQuery operandIn(String name) throws IOException {
    String outer = field;
    field = name;
    ParsedQuery operand = operand();
    field = outer;
    return operand;
  }

  private @Nullable ParsedQuery inField(String name, Lexeme lexeme) throws IOException {
    if (lexeme.kind() == Kind.FUZZY || lexeme.distance() > 0) {
      throw query.error(lexeme.start(), "~ cannot be used in a field");
    }
    String label = Spelling.word(name) + ":";
    if (lexeme.bounds() != null) {
      return ParsedQuery.of(
          fields.range(name, ValueRange.of(lexeme.bounds())), label + lexeme.text());
    }
    Query condition =
        switch (lexeme.kind()) {
          case WORD, PHRASE -> fields.word(name, lexeme.text());
          case PREFIX -> fields.prefix(name, lexeme.text());
          case WILDCARD, REGEX -> fields.meeting(name, patterns.inValues(lexeme));
          case EQUALS -> fields.meeting(name, ValueCondition.equalTo(lexeme.text()));
          case ANY_VALUE -> fields.meeting(name, ValueCondition.ANY);
          default -> throw noWord(lexeme);
        };
    return ParsedQuery.of(condition, label + lexeme.spelling());
  }

  private RefusedException noWord(Lexeme lexeme) {
    return query.error(
        lexeme.start(),
        (lexeme.kind() == Kind.END ? "the query ends" : lexeme.text() + " stands")
            + " where a word should be");
  }

  private @Nullable ParsedQuery group(Lexeme open) throws IOException {
    if (++depth > mostDepth) {
      throw RefusedException.invalid(
          "query_too_deep",
          "The query nests parentheses more than %d deep. Flatten it, or raise %s."
              .formatted(mostDepth, "termdex.limits.query.depth"));
    }
    ParsedQuery inside = alternatives();
    if (!skip(Kind.CLOSE)) {
      throw query.error(open.start(), "this parenthesis is never closed");
    }
    depth--;
    return inside;
  }

  private boolean skip(Kind expected) throws IOException {
    boolean found = next.kind() == expected;
    if (found) {
      next = lexer.next();
    }
    return found;
  }

  private static void add(List<Clause> clauses, @Nullable ParsedQuery part, Occur occur) {
    if (part != null) {
      clauses.add(new Clause(part, occur));
    }
  }
}
