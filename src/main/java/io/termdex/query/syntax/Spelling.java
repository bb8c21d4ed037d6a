package io.termdex.query.syntax;

import java.util.List;
import java.util.regex.Pattern;

/** Writes text so that the search syntax takes none of it for an operator, and reads it back. */
public final class Spelling {
  private static final String SPECIAL = "[-+!&|(){}\\[\\]^\"“”~*?:\\\\/<>=\\p{javaWhitespace}]";
  private static final Pattern NEEDS_ESCAPE = Pattern.compile(SPECIAL);

  /** In any letter case, since a bare {@code and} beside a condition is refused as a slip. */
  private static final Pattern OPERATOR = Pattern.compile("(?i)AND|OR|NOT|");

  /** Before any other character a backslash is text, as in {@code C:\Windows}. */
  private static final Pattern ESCAPE = Pattern.compile("\\\\(" + SPECIAL + ")");

  private Spelling() {}

  public static String word(String text) {
    return NEEDS_ESCAPE.matcher(text).find() || OPERATOR.matcher(text).matches()
        ? quoted(text)
        : text;
  }

  private static String quoted(String text) {
    return '"' + inQuotes(text) + '"';
  }

  static String prefix(String text) {
    boolean isQuotable =
        NEEDS_ESCAPE.matcher(text).find()
            && Character.isLetterOrDigit(text.codePointBefore(text.length()));
    return isQuotable ? '"' + inQuotes(text) + "*\"" : escaped(text) + "*";
  }

  public static String escaped(String text) {
    return NEEDS_ESCAPE.matcher(text).replaceAll("\\\\$0");
  }

  public static String unescaped(String typed) {
    return ESCAPE.matcher(typed).replaceAll("$1");
  }

  /**
   * Blanks out the escapes, so that each operator that is left is a real one, at its own offset.
   */
  static String masked(String typed) {
    return ESCAPE.matcher(typed).replaceAll("__");
  }

  /** Leaves the stars at these offsets bare. */
  static String inQuotes(String text, List<Integer> gaps) {
    var spelled = new StringBuilder();
    int from = 0;
    for (int gap : gaps) {
      spelled.append(inQuotes(text.substring(from, gap))).append('*');
      from = gap + 1;
    }
    return spelled + inQuotes(text.substring(from));
  }

  private static String inQuotes(String text) {
    return text.replaceAll("[\"\\\\*?]", "\\\\$0");
  }
}
