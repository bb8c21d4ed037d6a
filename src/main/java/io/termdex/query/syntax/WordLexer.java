package io.termdex.query.syntax;

import io.termdex.query.syntax.Node.Word;
import io.termdex.query.syntax.Node.Word.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one word, phrase or regular expression, and tells which kind it is. */
final class WordLexer {
  private static final int MOST_EDITS = 2;
  private static final int MOST_SLOP = 1_000_000;
  private static final Pattern SLASHED = Pattern.compile("/([^/\\s][^/]*+)/");
  private static final Pattern REGEX_OPERATOR = Pattern.compile("[\\[(|*+?]");
  private static final Pattern GLUED_OPERATOR = Pattern.compile("&&|\\|\\|");

  private static final Pattern LETTERS_AND_WILDCARDS = Pattern.compile("[\\p{L}\\p{M}\\p{N}*?]++");
  private static final Pattern QUESTION_MARK_AT_EDGE =
      Pattern.compile("(?<![\\p{L}\\p{M}*?])\\?|\\?(?![\\p{L}*?])");
  private static final Pattern STAR_AT_WORD =
      Pattern.compile("(?<=[\\p{L}\\p{M}\\p{N}])\\*|\\*(?=[\\p{L}\\p{N}])");
  private static final Pattern LONE_STAR =
      Pattern.compile("(?<!\\P{javaWhitespace})\\*(?!\\P{javaWhitespace})");
  private static final Pattern NON_SPACE = Pattern.compile("\\S+");
  private static final Pattern ESCAPE_IN_QUOTES =
      Pattern.compile("\\\\([-+!&|(){}\\[\\]^\"”~*?:\\\\/])");

  private final QueryText query;

  WordLexer(QueryText query) {
    this.query = query;
  }

  /** Returns null, and reads nothing, if no regular expression comes next. A path is none. */
  @Nullable Word regex() {
    int start = query.at();
    Matcher slashed = query.read(SLASHED);
    if (slashed == null) {
      return null;
    }
    if (query.isAtEndOfWord()) {
      return new Word(Form.REGEX, query.group(slashed, 1), start);
    }
    String body = slashed.group(1);
    if (NON_SPACE.matcher(body).matches() && REGEX_OPERATOR.matcher(body).find()) {
      throw query.error(
          query.at(), "nothing may follow a regular expression. Put a path in quotation marks");
    }
    query.moveTo(start);
    return null;
  }

  /** Reads on from an opening quotation mark, and returns the text within, with no wildcards. */
  String quotation() {
    return unquoted(query.restOfQuotation('"'));
  }

  /** Reads on from an opening quotation mark. */
  private Word phrase(char closingQuote) {
    int start = query.at() - 1;
    String typed = query.restOfQuotation(closingQuote);
    int slop = query.skip('~') ? distance(query.restOfWord(), MOST_SLOP) : 0;
    String masked = ESCAPE_IN_QUOTES.matcher(typed).replaceAll("__").stripTrailing();
    int wildcard = firstWildcard(masked);
    if (wildcard < 0) {
      return new Word(Form.QUOTED, unquoted(typed), slop, start, gaps(typed, masked));
    }
    if (wildcard < masked.length() - 1 || slop > 0) {
      throw query.error(
          start + 1 + wildcard,
          "a phrase takes a wildcard only as a * at its end or a lone * between words, and then no ~. Write \\* or \\? for the character itself");
    }
    return new Word(
        Form.PREFIX, unquoted(typed.substring(0, wildcard)), 0, start, gaps(typed, masked));
  }

  /** Where the lone stars are once the escapes are gone. */
  private static List<Integer> gaps(String typed, String masked) {
    List<Integer> gaps = new ArrayList<>();
    int from = 0;
    int offset = 0;
    for (Matcher star = LONE_STAR.matcher(masked); star.find(); from = star.start()) {
      offset += unquoted(typed.substring(from, star.start())).length();
      gaps.add(offset);
    }
    return gaps;
  }

  /**
   * The offset of a phrase's first wildcard, or -1. A star that touches no letter or digit, as in
   * {@code "count(*)"}, is text.
   */
  private static int firstWildcard(String phrase) {
    for (Matcher word = NON_SPACE.matcher(phrase); word.find(); ) {
      Matcher star = STAR_AT_WORD.matcher(word.group());
      if (hasWildQuestionMark(word.group())) {
        return word.start() + word.group().indexOf('?');
      }
      if (star.find()) {
        return word.start() + star.start();
      }
    }
    return -1;
  }

  private static String unquoted(String typed) {
    return ESCAPE_IN_QUOTES.matcher(typed).replaceAll("$1");
  }

  Word wordOrPhrase() {
    if (query.skip('"')) {
      return phrase('"');
    }
    return query.skip('“') ? phrase('”') : word();
  }

  /** Reads a word that must not be missing, with its escapes. */
  String value() {
    if (query.isAtEndOfWord()) {
      throw query.error(query.at(), "a value is missing here");
    }
    return query.restOfWord();
  }

  private Word word() {
    int start = query.at();
    String typed = value();
    String masked = Spelling.masked(typed);
    Matcher glued = GLUED_OPERATOR.matcher(masked);
    if (glued.find()) {
      throw query.error(
          start + glued.start(),
          glued.group() + " needs a space on each side, or quotation marks around its word");
    }
    boolean isWild = masked.contains("*") || hasWildQuestionMark(masked.split("~", -1)[0]);
    int tilde = masked.indexOf('~');
    if (tilde == 0 || (tilde > 0 && isWild)) {
      throw query.error(
          start + tilde, "~ may only end a word with no wildcard, or stand inside quotation marks");
    } else if (tilde > 0) {
      String edits = typed.substring(tilde + 1);
      return new Word(
          Form.FUZZY,
          Spelling.unescaped(typed.substring(0, tilde)),
          edits.isEmpty() ? MOST_EDITS : distance(edits, MOST_EDITS),
          start,
          List.of());
    }
    return isWild
        ? wildcard(typed, masked, start)
        : new Word(Form.BARE, Spelling.unescaped(typed), start);
  }

  private Word wildcard(String typed, String masked, int start) {
    if (masked.matches("[*?:]+")) {
      throw query.error(
          start, "a wildcard needs some text beside it. GET /documents lists every document");
    }
    boolean hasQuestionMark = hasWildQuestionMark(masked);
    if (!hasQuestionMark && masked.indexOf('*') == masked.length() - 1) {
      return new Word(
          Form.PREFIX, Spelling.unescaped(typed.substring(0, typed.length() - 1)), start);
    }
    // From here on each backslash is an escape, and each bare ? a wildcard, as Lucene has it.
    StringBuilder pattern = new StringBuilder();
    for (int at = 0; at < typed.length(); at++) {
      char character = masked.charAt(at);
      if (character == '\\' || (character == '?' && !hasQuestionMark)) {
        pattern.append('\\');
      }
      pattern.append(typed.charAt(at));
    }
    return new Word(Form.WILDCARD, pattern.toString(), start);
  }

  /** A question mark that ends a sentence, or stands in a URL, is punctuation. */
  private static boolean hasWildQuestionMark(String word) {
    return word.contains("?")
        && LETTERS_AND_WILDCARDS.matcher(word).matches()
        && !QUESTION_MARK_AT_EDGE.matcher(word).find();
  }

  private int distance(String digits, int most) {
    if (!digits.matches("[0-9]{1,9}") || Integer.parseInt(digits) > most) {
      throw query.error(
          query.at() - digits.length() - 1, "this ~ takes a whole number from 0 to " + most);
    }
    return Integer.parseInt(digits);
  }
}
