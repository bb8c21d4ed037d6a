package io.termdex.source.document;

import io.termdex.RefusedException;
import java.util.Locale;

/** Reads the option {@code delimiter}. Those that are awkward in a URL or a shell have names. */
final class Delimiters {
  private Delimiters() {}

  static char parse(String typed) {
    return switch (typed.toLowerCase(Locale.ROOT)) {
      case "tab", "\\t" -> '\t';
      case "comma" -> ',';
      case "semicolon" -> ';';
      case "pipe" -> '|';
      case "space" -> ' ';
      case "\\001", "\\x01", "\\u0001" -> '\001';
      default -> itself(typed);
    };
  }

  private static char itself(String typed) {
    if (!typed.matches("[\\x01-\\x7f&&[^\\p{Alnum}\"\\r\\n]]")) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "'delimiter' must be one ASCII character other than a letter, a digit, a quote or a line ending, or one of tab, comma, semicolon, pipe, space and \\001.");
    }
    return typed.charAt(0);
  }
}
