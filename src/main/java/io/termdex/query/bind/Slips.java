package io.termdex.query.bind;

import io.termdex.query.syntax.Node;
import io.termdex.query.syntax.Node.Group;
import io.termdex.query.syntax.Node.Group.Operand;
import io.termdex.query.syntax.Node.Word;
import io.termdex.query.syntax.QueryText;
import io.termdex.query.syntax.Spelling;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Refuses what is valid syntax but surely not what was meant, such as {@code status>=500}, and says
 * what to type. Each slip shows in how the operands of one group stand beside each other.
 */
final class Slips {
  /** A name, something other than a colon that compares, and a value: {@code n > 10}. */
  private static final Pattern FOREIGN_CONDITION =
      Pattern.compile(
          "(?:\"([^\"]++)\"|([^\\s:()\"“<>=!]++))(\\s*+)(<>|=[<>]|[<>]=?|!?==?|:(?=\\s|$)|(?<=\\s):)(\\s*+)(\"[^\"]*+\"|[^\\s()]*+)");

  private static final Pattern NUMBER = Pattern.compile("-?[0-9].*");
  private static final Pattern OPERATOR_IN_ANY_CASE = Pattern.compile("(?i)and|or|not");

  /** A time with a space in it, or with a + that a URL has turned into one. */
  private static final Pattern SPLIT_TIME =
      Pattern.compile(
          "(?:[^\\s()]*?:)??[<>!=]*+(now\\s++[0-9]++[smhdw]|[0-9]{4}-[0-9]{2}-[0-9]{2}\\S*+\\s++[0-9]{2}:[0-9]{2}[^\\s()]*+)(?=[\\s)]|$)");

  private final QueryText query;
  private final FieldNames names;
  private final Purpose purpose;

  Slips(QueryText query, FieldNames names, Purpose purpose) {
    this.query = query;
    this.names = names;
    this.purpose = purpose;
  }

  /**
   * @param field the field whose parentheses hold the group, if any
   */
  void check(Group group, @Nullable String field) throws IOException {
    List<Operand> operands = group.operands();
    for (int at = 0; at < operands.size(); at++) {
      Operand operand = operands.get(at);
      checkValue(operand);
      if (field == null) {
        checkForeignCondition(operand);
      } else if (operand.followsBlank() && at + 1 < operands.size()) {
        checkRangeInParentheses(operand, operands.get(at + 1), field);
      }
      if (at > 0 && operand.followsBlank()) {
        Operand before = operands.get(at - 1);
        checkSplitTime(before);
        checkOperatorCase(operands, at - 1, field);
        checkOperatorCase(operands, at, field);
      }
    }
    if (purpose != Purpose.SEARCH) {
      checkThatEachOperandCounts(group, field);
    }
  }

  /**
   * Reports a broken value such as {@code n:[1 to 9]} first, since its remaining words would be
   * reported as some other slip.
   */
  private void checkValue(Operand operand) throws IOException {
    if (operand.node() instanceof Node.Condition condition
        && condition.operand() instanceof Node.Mistake mistake
        && names.find(condition.name()) != null) {
      throw mistake.refusal().get();
    }
  }

  private void checkForeignCondition(Operand operand) throws IOException {
    Matcher typed = query.matchAt(operand.start(), FOREIGN_CONDITION);
    if (typed == null) {
      return;
    }
    String name = Spelling.unescaped(query.group(typed, typed.group(1) == null ? 2 : 1));
    String comparison = typed.group(4);
    String value = query.group(typed, 6);
    boolean isSpaced = !typed.group(3).isEmpty() || !typed.group(5).isEmpty();
    // Logs are full of user=root, so a search takes that as text.
    if (purpose == Purpose.SEARCH && (value.isEmpty() || (comparison.equals("=") && !isSpaced))) {
      return;
    }
    String sign =
        switch (comparison) {
          case "=", "==", ":" -> "";
          case "<>", "!==" -> "!=";
          case "=>" -> ">=";
          case "=<" -> "<=";
          default -> comparison;
        };
    if (names.isField(name)) {
      throw query.error(
          operand.start(),
          "'%s' is a field, so write the condition as %s:%s%s, with no space. To look for the text, put it in quotation marks"
              .formatted(name, Spelling.word(name), sign, value.isEmpty() ? "VALUE" : value));
    }
    if (purpose != Purpose.SEARCH && !sign.isEmpty() && NUMBER.matcher(value).matches()) {
      throw query.error(
          operand.start(),
          "a comparison is written name:%s%s, and the index has no field '%s'. To look for the text, put it in quotation marks"
              .formatted(sign, value, name));
    }
  }

  /**
   * {@code status:(500 TO 599)} would be a list of three words, as {@code title:(how to cook)} is.
   */
  private void checkRangeInParentheses(Operand operand, Operand next, String field) {
    if (operand.node() instanceof Word word
        && word.form() == Word.Form.BARE
        && (word.text().equals("TO")
            || (word.text().equalsIgnoreCase("to")
                && query.matchAt(next.start(), NUMBER) != null))) {
      throw query.error(
          word.start(),
          "a range is written %s:[low TO high]. To look for the word, write \"%s\""
              .formatted(Spelling.word(field), word.text()));
    }
  }

  private void checkSplitTime(Operand operand) throws IOException {
    boolean comparesTimes =
        operand.node() instanceof Node.Range
            || (operand.node() instanceof Node.Condition && hasCondition(operand.node()));
    Matcher time = comparesTimes ? query.matchAt(operand.start(), SPLIT_TIME) : null;
    if (time != null) {
      throw query.error(
          time.start(1),
          "a time with a space needs quotation marks, as in \"2026-12-02 09:00\". In a URL, write the + of now+1h or of +01:00 as %2B");
    }
  }

  private void checkOperatorCase(List<Operand> operands, int at, @Nullable String field)
      throws IOException {
    if (operands.get(at).node() instanceof Word word
        && word.form() == Word.Form.BARE
        && OPERATOR_IN_ANY_CASE.matcher(word.text()).matches()
        && (field != null
            || purpose != Purpose.SEARCH
            || (at > 0 && hasCondition(operands.get(at - 1).node()))
            || (at + 1 < operands.size() && hasCondition(operands.get(at + 1).node())))) {
      throw query.error(
          word.start(),
          "operators are upper case, so write %s. To look for the word, write \"%s\""
              .formatted(word.text().toUpperCase(Locale.ROOT), word.text()));
    }
  }

  /**
   * In a search, {@code a b} finds either and ranks documents with both higher. A filter has no
   * ranks, so it must say AND or OR.
   */
  private void checkThatEachOperandCounts(Group group, @Nullable String field) throws IOException {
    if (group.sideBySide() < 0 && group.overruled() < 0) {
      return;
    }
    // A field's list of words, such as level:(error warn), plainly means any of them.
    boolean isInDoubt = hasCondition(group) || (field == null && purpose == Purpose.DELETION);
    if (isInDoubt && group.sideBySide() >= 0) {
      throw query.error(
          group.sideBySide(),
          "write AND before this if both must hold, or OR if either may. Put a value with a space in quotation marks");
    }
    if (group.overruled() >= 0 && (isInDoubt || field != null)) {
      throw query.error(
          group.overruled(),
          "beside this sign, an OR or a part with no sign would have no say. Write AND, OR and NOT");
    }
  }

  private boolean hasCondition(Node node) throws IOException {
    if (node instanceof Group group) {
      for (Operand operand : group.operands()) {
        if (hasCondition(operand.node())) {
          return true;
        }
      }
      return false;
    }
    if (node instanceof Node.Condition condition) {
      return names.find(condition.name()) != null;
    }
    return node instanceof Node.Range || node instanceof Node.Unequal;
  }
}
