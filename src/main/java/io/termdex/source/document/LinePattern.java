package io.termdex.source.document;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.termdex.RefusedException;
import io.termdex.analysis.TerminalCodes;
import io.termdex.value.Conventions;
import io.termdex.value.ValueReader;
import io.termdex.value.Years;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import org.apache.lucene.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/**
 * A user's regular expression whose named groups are a line's fields. Its time grows only with the
 * line's length: a {@link BoundedMatcher} takes most lines, and RE2/J, which never backtracks,
 * takes the rest. For one thread.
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
  private final @Nullable BoundedMatcher quick;
  private final List<Map.Entry<String, Integer>> groups;
  private final int timeGroup;

  /** The start and the end of each named group in the last match. */
  private final int[] bounds;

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
    quick = BoundedMatcher.of(expression);
    timeGroup = groups.stream().map(Map.Entry::getKey).toList().indexOf("time");
    bounds = new int[2 * groups.size()];
    reader = ValueReader.of(conventions);
    years = new Years(conventions);
  }

  /**
   * Gives the sink the groups of the line's first match as fields, if it has a match. The caller
   * must give the line itself next.
   */
  public void giveFields(byte[] utf8, int from, int to, DocumentSink sink) {
    if (TerminalCodes.mayBeIn(utf8, from, to)) {
      byte[] plain = new byte[to - from];
      giveFields(plain, 0, TerminalCodes.strip(utf8, from, to, plain), /* isText= */ false, sink);
    } else {
      giveFields(utf8, from, to, /* isText= */ true, sink);
    }
  }

  private void giveFields(byte[] utf8, int from, int to, boolean isText, DocumentSink sink) {
    if (find(utf8, from, to)) {
      for (int group = 0; group < groups.size(); group++) {
        int start = start(group);
        int end = end(group);
        if (start < end) {
          sink.field(
              name(group),
              utf8,
              start,
              end,
              isText ? start - from : DocumentSink.NOT_IN_TEXT,
              years.readerFor(utf8, start, end, reader));
        }
      }
    }
  }

  /** Looks for the line's first match, whose groups can then be asked for. */
  public boolean find(byte[] utf8, int from, int to) {
    BoundedMatcher.Outcome outcome =
        quick == null ? BoundedMatcher.Outcome.GAVE_UP : quick.find(utf8, from, to);
    if (quick != null && outcome == BoundedMatcher.Outcome.FOUND) {
      for (int group = 0; group < groups.size(); group++) {
        bounds[2 * group] = quick.start(groups.get(group).getValue());
        bounds[2 * group + 1] = quick.end(groups.get(group).getValue());
      }
      return true;
    }
    return outcome == BoundedMatcher.Outcome.GAVE_UP && findByRe2(utf8, from, to);
  }

  /**
   * RE2/J gets a string, because on bytes it can match {@code ^} after a character beyond ASCII.
   */
  private boolean findByRe2(byte[] utf8, int from, int to) {
    String line = new String(utf8, from, to - from, StandardCharsets.UTF_8);
    if (!matcher.reset(line).find()) {
      return false;
    }
    for (int bound = 0; bound < bounds.length; bound++) {
      int group = groups.get(bound / 2).getValue();
      int index = Math.max(0, bound % 2 == 0 ? matcher.start(group) : matcher.end(group));
      // A line that is about to be skipped has replacements, which are longer than its bad bytes.
      bounds[bound] = Math.min(to, from + UnicodeUtil.calcUTF16toUTF8Length(line, 0, index));
    }
    return true;
  }

  /** How many named groups it has. They are numbered from 0. */
  public int groupCount() {
    return groups.size();
  }

  /** The number of the group named {@code time}, or -1. */
  public int timeGroup() {
    return timeGroup;
  }

  public String name(int group) {
    return groups.get(group).getKey();
  }

  /**
   * Where a group starts in the line's array. That equals {@link #end} if the group took no part in
   * the match.
   */
  public int start(int group) {
    return bounds[2 * group];
  }

  public int end(int group) {
    return bounds[2 * group + 1];
  }

  /**
   * An upper bound on the size of the compiled pattern. It assumes that each repeated group holds
   * the whole pattern.
   */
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
