package io.termdex.query.syntax;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.RefusedException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A query as it was typed, and how far it has been read. */
public final class QueryText {
  private final String typed;
  private final String masked;
  private final boolean isFilter;
  private int at;

  QueryText(String typed, boolean isFilter) {
    this.isFilter = isFilter;
    this.typed = typed;
    this.masked = Spelling.masked(typed);
  }

  int at() {
    return at;
  }

  void moveTo(int offset) {
    at = offset;
  }

  boolean isAtEnd() {
    return at == typed.length();
  }

  /** What was read from this offset on, with its escapes. */
  String since(int start) {
    return typed.substring(start, at);
  }

  public String group(Matcher found, int group) {
    return typed.substring(found.start(group), found.end(group));
  }

  /** Matches what comes next, where no escaped character passes for an operator. */
  @Nullable Matcher peek(Pattern pattern) {
    return matchAt(at, pattern);
  }

  /** As {@link #peek}, at any offset. */
  public @Nullable Matcher matchAt(int offset, Pattern pattern) {
    Matcher found = pattern.matcher(masked).region(offset, masked.length());
    return found.lookingAt() ? found : null;
  }

  @CanIgnoreReturnValue
  @Nullable Matcher read(Pattern pattern) {
    Matcher found = peek(pattern);
    if (found != null) {
      at = found.end();
    }
    return found;
  }

  boolean skip(char expected) {
    boolean found = !isAtEnd() && masked.charAt(at) == expected;
    if (found) {
      at++;
    }
    return found;
  }

  /** Reads up to the closing quotation mark, and returns what it encloses, with its escapes. */
  String restOfQuotation(char closing) {
    int start = at;
    int end = masked.indexOf(closing, at);
    if (end < 0) {
      throw error(start - 1, "this quotation mark is never closed");
    }
    at = end + 1;
    return typed.substring(start, end);
  }

  String restOfWord() {
    int start = at;
    while (!isAtEndOfWord()) {
      at++;
    }
    return since(start);
  }

  boolean isAtEndOfWord() {
    return isAtEnd()
        || Character.isWhitespace(masked.charAt(at))
        || "()\"“^".indexOf(masked.charAt(at)) >= 0;
  }

  public RefusedException error(int start, String cause) {
    String message =
        isFilter
            ? "Syntax error at character %d of a filter: %s."
            : "Syntax error at character %d: %s. To search for the text with no operators, use syntax=plain.";
    return RefusedException.invalid(
        "query_syntax", message.formatted(typed.codePointCount(0, start) + 1, cause));
  }
}
