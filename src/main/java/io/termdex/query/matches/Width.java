package io.termdex.query.matches;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * How much of a line to show on one side of a match. A character is what a reader sees as one, so
 * no letter loses its accent and no emoji a part.
 */
record Width(int characters) {
  /** No more of a line is read, whatever the width. */
  static final int MOST_BYTES = 8192;

  static final Width WHOLE = new Width(2 * MOST_BYTES);

  /** Enough for the longest emoji. */
  private static final int BYTES_PER_CHARACTER = 40;

  private static final Pattern CHARACTER = Pattern.compile("\\X");

  /** How much has to be read to tell whether the line goes on. */
  int bytes() {
    return Math.min(MOST_BYTES, BYTES_PER_CHARACTER * (characters + 1));
  }

  String startOf(String text) {
    return text.length() <= characters ? text : text.substring(0, offsetOf(characters, text));
  }

  String endOf(String text) {
    if (text.length() <= characters) {
      return text;
    }
    long all = CHARACTER.matcher(text).results().count();
    return text.substring(offsetOf(Math.max(0, all - characters), text));
  }

  private static int offsetOf(long character, String text) {
    return CHARACTER
        .matcher(text)
        .results()
        .skip(character)
        .findFirst()
        .map(MatchResult::start)
        .orElse(text.length());
  }
}
