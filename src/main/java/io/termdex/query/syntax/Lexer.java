package io.termdex.query.syntax;

import io.termdex.RefusedException;
import io.termdex.query.syntax.Lexeme.Kind;
import io.termdex.query.syntax.Node.Range;
import io.termdex.query.syntax.Node.Word;
import io.termdex.query.syntax.Node.Word.Form;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Cuts a query into operators, conditions on fields, and words. */
final class Lexer {
  private static final String BOUND = "\"[^\"]*\"|[^\\s\\]}]+";
  private static final Pattern RANGE =
      Pattern.compile("([\\[{])\\s*(%s)\\s+TO\\s+(%s)\\s*([\\]}])".formatted(BOUND, BOUND));
  private static final Pattern SPACE = Pattern.compile("\\p{javaWhitespace}+");
  private static final Pattern NAME = Pattern.compile("[^:()\"“\\p{javaWhitespace}]++");
  private static final Pattern COLON = Pattern.compile(":(?=\\P{javaWhitespace})");
  private static final Pattern COMPARISON = Pattern.compile("[<>]=?|!?=");
  private static final Pattern FOREIGN_COMPARISON = Pattern.compile("<>|=[<>]|!?==(?!=)");

  /** No text looks like this after a colon, though {@code From:<anna@example.com>} comes close. */
  private static final Pattern PLAIN_COMPARISON =
      Pattern.compile("(?:[<>]=?|!=)(?:-?[0-9]|[\\p{L}\"][^\\s<>]*+(?![<>]))");

  private static final Pattern BOUND_ALONE = Pattern.compile("[<>]=?-?[0-9][-0-9.]*");
  private static final Pattern MIXED_SIGNS =
      Pattern.compile("(?!--|\\+\\+)[-+!]{2}[\\p{L}\\p{N}(\"]");
  private static final Pattern SIGNED_NUMBER = Pattern.compile("[-+]\\.?[0-9]");

  /** These are no signs: a dash that stands alone, {@code --force}, {@code ->} and {@code !=}. */
  private static final Pattern SIGN = Pattern.compile("[-+!](?=[^-+!=>)\\p{javaWhitespace}])");

  private final QueryText query;
  private final WordLexer words;

  /** How many parentheses are open from a field's own on. Within them, {@code >5} is a range. */
  private int depthInField;

  Lexer(QueryText query) {
    this.query = query;
    this.words = new WordLexer(query);
  }

  Lexeme next() {
    query.read(SPACE);
    int start = query.at();
    if (query.peek(MIXED_SIGNS) != null) {
      throw query.error(start, "a word takes only one of +, - and !");
    }
    if (query.read(SIGN) != null) {
      String sign = query.since(start);
      return new Lexeme(sign.equals("+") ? Kind.REQUIRE : Kind.EXCLUDE, sign, start);
    }
    Node operand = depthInField > 0 && query.peek(COMPARISON) != null ? comparison() : enclosed();
    if (operand != null) {
      return operand(
          operand instanceof Range && depthInField == 0 ? noField(start) : operand, start);
    }
    Lexeme lexeme = punctuation();
    if (lexeme == null) {
      lexeme = condition();
    }
    return lexeme == null ? operatorOrWord() : lexeme;
  }

  private @Nullable Lexeme punctuation() {
    int start = query.at();
    if (query.isAtEnd()) {
      return new Lexeme(Kind.END, "", start);
    } else if (query.skip('(')) {
      depthInField += depthInField > 0 ? 1 : 0;
      return new Lexeme(Kind.OPEN, "(", start);
    } else if (query.skip(')')) {
      depthInField -= depthInField > 0 ? 1 : 0;
      return new Lexeme(Kind.CLOSE, ")", start);
    }
    return query.skip('^') ? new Lexeme(Kind.BOOST, "^" + query.restOfWord(), start) : null;
  }

  private Lexeme operatorOrWord() {
    int start = query.at();
    String typed = query.restOfWord();
    return switch (typed) {
      case "AND", "&&" -> new Lexeme(Kind.AND, typed, start);
      case "OR", "||" -> new Lexeme(Kind.OR, typed, start);
      case "NOT" -> new Lexeme(Kind.NOT, typed, start);
      default -> {
        if (BOUND_ALONE.matcher(typed).matches()) {
          yield operand(noField(start), start);
        }
        query.moveTo(start);
        yield operand(words.wordOrPhrase(), start);
      }
    };
  }

  /** Returns null, and reads nothing, unless a name and a colon come next. */
  private @Nullable Lexeme condition() {
    int start = query.at();
    boolean isQuoted = query.skip('"');
    String name =
        isQuoted
            ? words.quotation()
            : query.read(NAME) == null ? null : Spelling.unescaped(query.since(start));
    if (name == null || query.read(COLON) == null) {
      query.moveTo(start);
      return null;
    }
    if (query.skip('(')) {
      depthInField++;
      return new Lexeme(Kind.OPEN_IN_FIELD, name, start, noSuchField(start, name));
    }
    boolean mustBeField = query.peek(RANGE) != null || query.peek(PLAIN_COMPARISON) != null;
    int valueStart = query.at();
    Node operand = orMistake(this::afterColon);
    if (operand instanceof Node.Mistake) {
      query.moveTo(valueStart);
      query.restOfWord();
    }
    Node asText;
    if (name.equals("_exists_")) {
      asText = mistake(start, "write name:* for the documents that have a field");
    } else if (name.equals("*")) {
      asText =
          mistake(
              start,
              "a field's name takes no wildcard. Leave the name out to search the text, or leave the query out for all documents");
    } else {
      asText = mustBeField ? noSuchField(start, name) : asText(start, name, operand);
    }
    return operand(new Node.Condition(name, operand, asText), start);
  }

  /** Reads what was just read as a condition again, as one word or else as one phrase. */
  private Node asText(int start, String name, Node operand) {
    int end = query.at();
    query.moveTo(start);
    Node word = orMistake(words::wordOrPhrase);
    boolean isOneWord = query.at() == end;
    query.moveTo(end);
    if (isOneWord) {
      return word;
    }
    boolean isLiteral =
        !(operand instanceof Word value)
            || ((value.form() == Form.BARE || value.form() == Form.QUOTED)
                && value.distance() == 0
                && value.gaps().isEmpty());
    return isLiteral
        ? new Word(Form.QUOTED, Spelling.unescaped(query.since(start)), start)
        : noSuchField(start, name);
  }

  private Node afterColon() {
    int start = query.at();
    Node enclosed = query.peek(COMPARISON) != null ? comparison() : enclosed();
    if (enclosed != null) {
      return enclosed;
    }
    if (query.skip('[') || query.skip('{')) {
      throw query.error(start, "a range is written [low TO high]");
    }
    if (query.skip('*') && query.isAtEndOfWord()) {
      return new Range(null, null, "*");
    }
    query.moveTo(start);
    if (query.peek(SIGN) != null && query.peek(SIGNED_NUMBER) == null) {
      throw query.error(
          start, "put this sign before the field's name, or the value in quotation marks");
    }
    // The operators are ordinary values here, as in state:OR.
    return words.wordOrPhrase();
  }

  private Node comparison() {
    int start = query.at();
    if (query.peek(FOREIGN_COMPARISON) != null) {
      throw query.error(
          start,
          "a comparison is one of :=  :!=  :<  :<=  :>  :>=. Put a value that starts so in quotation marks");
    }
    query.read(COMPARISON);
    String operator = query.since(start);
    if (operator.equals("!=")) {
      Word value = words.wordOrPhrase();
      if (value.distance() > 0 || (value.form() != Form.BARE && value.form() != Form.QUOTED)) {
        throw query.error(start, "!= takes one value. For a pattern, write NOT name:pattern");
      }
      return new Node.Unequal(value);
    }
    boolean isQuoted = query.skip('"');
    String value = isQuoted ? words.quotation() : Spelling.unescaped(words.value());
    if (operator.equals("=")) {
      return new Node.Equal(value);
    }
    var end = new Range.End(value, isQuoted, operator.endsWith("="));
    return operator.startsWith("<")
        ? new Range(null, end, query.since(start))
        : new Range(end, null, query.since(start));
  }

  /** A range in brackets or a regular expression in slashes, if one comes next. */
  private @Nullable Node enclosed() {
    int start = query.at();
    Matcher range = query.read(RANGE);
    if (range == null) {
      return words.regex();
    }
    return new Range(
        end(query.group(range, 2), range.group(1).equals("[")),
        end(query.group(range, 3), range.group(4).equals("]")),
        query.since(start));
  }

  private static Range.@Nullable End end(String typed, boolean isIncluded) {
    String text = StringUtils.unwrap(typed, '"');
    return typed.equals("*")
        ? null
        : new Range.End(Spelling.unescaped(text), !text.equals(typed), isIncluded);
  }

  private static Lexeme operand(Node node, int start) {
    return new Lexeme(Kind.OPERAND, "", start, node);
  }

  private static Node orMistake(Supplier<Node> reading) {
    try {
      return reading.get();
    } catch (RefusedException refusal) {
      return new Node.Mistake(() -> refusal);
    }
  }

  private Node noField(int start) {
    return mistake(start, "a range needs a field, as in bytes:[1 TO 9]");
  }

  private Node noSuchField(int start, String name) {
    return mistake(start, "a condition needs a field, and the index has none named '" + name + "'");
  }

  private Node mistake(int start, String cause) {
    return new Node.Mistake(() -> query.error(start, cause));
  }
}
