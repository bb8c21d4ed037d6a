package io.termdex.query.syntax;

import io.termdex.RefusedException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.lucene.search.BooleanClause.Occur;
import org.jspecify.annotations.Nullable;

/** A part of a query as it was typed. Each {@code start} is an offset in the query's text. */
public sealed interface Node {
  /**
   * Something to look for in a text.
   *
   * @param text without quotation marks and escapes. A wildcard and a regular expression keep their
   *     escapes
   * @param distance the number after {@code ~}: a phrase's slop or a fuzzy word's edits
   * @param gaps the offsets in a phrase's text of the lone stars, each of which is any one token
   */
  record Word(Form form, String text, int distance, int start, List<Integer> gaps) implements Node {
    public enum Form {
      BARE,
      QUOTED,
      PREFIX,
      WILDCARD,
      REGEX,
      FUZZY
    }

    Word(Form form, String text, int start) {
      this(form, text, 0, start, List.of());
    }

    /** Spells the word so that it can be read in only one way. */
    public String spelling() {
      return switch (form) {
        case BARE -> Spelling.word(text);
        case QUOTED ->
            '"' + Spelling.inQuotes(text, gaps) + '"' + (distance > 0 ? "~" + distance : "");
        case PREFIX ->
            gaps.isEmpty() ? Spelling.prefix(text) : '"' + Spelling.inQuotes(text, gaps) + "*\"";
        case WILDCARD -> text;
        case REGEX -> "/" + text + "/";
        case FUZZY -> Spelling.escaped(text) + "~" + distance;
      };
    }
  }

  /** {@code >5} or {@code [1 TO 9]}. A null end is open. */
  record Range(@Nullable End low, @Nullable End high, String typed) implements Node {
    public record End(String text, boolean isQuoted, boolean isIncluded) {}
  }

  /** {@code =value}. */
  record Equal(String value) implements Node {}

  /** {@code !=value}. */
  record Unequal(Word value) implements Node {}

  /**
   * {@code name:operand}. Only an index can tell whether the name is a field, so both readings are
   * kept.
   *
   * @param asText what it means if the name is no field, as in {@code 12:30}
   */
  record Condition(String name, Node operand, Node asText) implements Node {}

  record Boost(Node operand, String factor, int start) implements Node {}

  /** Clauses that must, may or must not match, as in Lucene's {@code BooleanQuery}. */
  record Combination(List<Clause> clauses) implements Node {
    public record Clause(Node node, Occur occur) {}
  }

  /**
   * A whole query, or what one pair of parentheses holds. Beside its meaning it keeps how it was
   * typed, which is where slips show.
   *
   * @param operands in the order of the text
   * @param sideBySide where an operand follows another with nothing to say whether both must match,
   *     or -1
   * @param overruled where a {@code +} or {@code -} leaves another operand or an {@code OR} with no
   *     say in what matches, or -1
   */
  record Group(Node meaning, List<Operand> operands, int sideBySide, int overruled)
      implements Node {
    /**
     * One operand of the group.
     *
     * @param followsBlank whether only white space stands between it and the operand before
     */
    public record Operand(Node node, int start, boolean followsBlank) {}
  }

  /** A reading that is an error if it turns out to be the one that applies. */
  record Mistake(Supplier<RefusedException> refusal) implements Node {}
}
