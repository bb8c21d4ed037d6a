package io.termdex.source.document;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.termdex.RefusedException;
import io.termdex.value.Conventions;
import io.termdex.value.ValueReader;
import io.termdex.value.Years;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;

/**
 * A user's regular expression whose named groups are a line's fields. RE2/J never backtracks, so
 * its time grows only with the line's length.
 */
public final class LinePattern {
  private static final int MAX_LENGTH = 2000;

  /** Each character of a line may cost this many steps, and as many frames of the stack. */
  private static final int MAX_INSTRUCTIONS = 2000;

  /**
   * RE2/J writes counted repeats out before their size can be asked for, so nested ones could fill
   * the heap.
   */
  private static final int MAX_ESTIMATED_SIZE = 500_000;

  private static final java.util.regex.Pattern REPEAT =
      java.util.regex.Pattern.compile("(\\)|\\\\E)?\\{(?:\\d+,)?(\\d+),?}");

  private final Matcher matcher;
  private final List<Map.Entry<String, Integer>> groups;
  private final ValueReader reader;
  private final Years years;

  /** Refuses a pattern that is broken, too large or without a named group. */
  public LinePattern(String expression, Conventions conventions) {
    if (expression.length() > MAX_LENGTH || estimateSize(expression) > MAX_ESTIMATED_SIZE) {
      throw tooLarge();
    }
    Pattern pattern;
    try {
      pattern = Pattern.compile(expression);
    } catch (PatternSyntaxException e) {
      throw invalid(
          "The pattern cannot be used (%s). Write it in RE2's syntax, which has no look-around or back-references."
              .formatted(e.getMessage()));
    }
    if (pattern.programSize() > MAX_INSTRUCTIONS) {
      throw tooLarge();
    }
    groups =
        pattern.namedGroups().entrySet().stream().sorted(Map.Entry.comparingByValue()).toList();
    if (groups.isEmpty()) {
      throw invalid(
          "The pattern has no named group, so it gives no field. Name one: (?<level>\\S+).");
    }
    matcher = pattern.matcher("");
    reader = ValueReader.of(conventions);
    years = new Years(conventions);
  }

  /** Gives the sink the groups of the line's first match, if it has one. The line must follow. */
  public void giveFields(byte[] utf8, int from, int to, DocumentSink sink) {
    if (matcher.reset(Arrays.copyOfRange(utf8, from, to)).find()) {
      for (Map.Entry<String, Integer> group : groups) {
        int start = matcher.start(group.getValue());
        int end = matcher.end(group.getValue());
        if (start < end) {
          sink.field(
              group.getKey(),
              utf8,
              from + start,
              from + end,
              start,
              years.readerFor(utf8, from + start, from + end, reader));
        }
      }
    }
  }

  /** Takes every repeated group to hold the whole pattern, which can only be too much. */
  private static double estimateSize(String expression) {
    double size = expression.length();
    double copies = 1;
    for (MatchResult repeat : REPEAT.matcher(expression).results().toList()) {
      double count = Math.max(1, Double.parseDouble(repeat.group(2)));
      if (repeat.group(1) == null) {
        size += count;
      } else {
        copies *= count;
      }
    }
    return size * copies;
  }

  private static RefusedException tooLarge() {
    return invalid(
        "The pattern is too large. Shorten it, or write + or * for counted repeats such as {100}.");
  }

  private static RefusedException invalid(String detail) {
    return RefusedException.invalid("invalid_pattern", detail);
  }
}
