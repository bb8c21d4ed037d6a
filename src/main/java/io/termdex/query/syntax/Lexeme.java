package io.termdex.query.syntax;

import org.jspecify.annotations.Nullable;

/**
 * One piece of a query: an operator, a parenthesis or an operand.
 *
 * @param text the operator as it was typed, or the field's name before a parenthesis
 * @param node the operand. After a field's name and a parenthesis, the error if it is no field
 */
record Lexeme(Kind kind, String text, int start, @Nullable Node node) {
  enum Kind {
    AND,
    OR,
    NOT,
    REQUIRE,
    EXCLUDE,
    BOOST,
    OPEN,
    OPEN_IN_FIELD,
    CLOSE,
    OPERAND,
    END
  }

  Lexeme(Kind kind, String text, int start) {
    this(kind, text, start, null);
  }
}
