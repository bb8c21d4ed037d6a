package io.termdex.source.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.termdex.source.document.BoundedMatcher.Outcome;
import io.termdex.value.Conventions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BoundedMatcherTest {
  private static final List<String> ATOMS =
      List.of(
          "a", "b", " ", "1", "\\.", ".", "\\S", "\\s", "\\d", "\\w", "\\W", "[ab]", "[^a ]",
          "[^\\d]", "[]a-]", "[\\w-]", "[\\d-a]", "[0-b]", "\\b", "^", "$", "\\]", "}", "é", "\\pL",
          "(?i)");
  private static final List<String> REPEATS =
      List.of(
          "", "", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,3}?", "{2,}", "{0}");
  private static final List<String> CHARACTERS =
      List.of("a", "a", "b", " ", "1", ".", "-", "]", "\t", "\n", "\13", "é", "語", "😀");

  private final Random random = new Random(7);

  @Test
  void findsWhatRe2Finds() {
    int answered = 0;
    for (int round = 0; round < 6000; round++) {
      String expression = alternatives(2);
      Pattern plain;
      try {
        plain = Pattern.compile(expression);
      } catch (PatternSyntaxException e) {
        continue;
      }
      BoundedMatcher quick = BoundedMatcher.of(expression);
      for (int each = 0; quick != null && each < 10; each++) {
        var line = new StringBuilder();
        random
            .ints(random.nextInt(9), 0, CHARACTERS.size())
            .forEach(at -> line.append(CHARACTERS.get(at)));
        byte[] framed = ("a" + line + "a").getBytes(UTF_8);
        Outcome outcome = quick.find(framed, 1, framed.length - 1);
        if (outcome != Outcome.GAVE_UP) {
          answered++;
          Matcher matcher = plain.matcher(line);
          List<Integer> expected = new ArrayList<>();
          List<Integer> actual = new ArrayList<>();
          boolean isFound = matcher.find();
          assertThat(outcome == Outcome.FOUND)
              .as("%s in '%s'", expression, line)
              .isEqualTo(isFound);
          for (int group = 1; isFound && group <= plain.groupCount(); group++) {
            expected.addAll(
                range(inBytes(line, matcher.start(group)), inBytes(line, matcher.end(group))));
            actual.addAll(range(quick.start(group) - 1, quick.end(group) - 1));
          }
          assertThat(actual).as("%s in '%s'", expression, line).isEqualTo(expected);
        }
      }
    }
    assertThat(answered).isGreaterThan(15_000);
  }

  @Test
  void leavesALineThatWouldTakeTooManyStepsToRe2() {
    byte[] line = ("a".repeat(50_000) + "!ab").getBytes(UTF_8);
    for (String expression :
        List.of("(?<x>(?:a+)+)b", "(?<x>a+)b", "(?<x>(?:a|a)+)b", "(?<x>(a)+?)b")) {
      var pattern = new LinePattern(expression, Conventions.NONE);

      assertThat(BoundedMatcher.of(expression).find(line, 0, line.length))
          .isEqualTo(Outcome.GAVE_UP);
      assertThat(pattern.find(line, 0, line.length)).isTrue();
      assertThat(pattern.start(0)).isEqualTo(line.length - 2);
    }
  }

  private static int inBytes(StringBuilder line, int index) {
    return line.substring(0, Math.max(0, index)).getBytes(UTF_8).length;
  }

  /** An empty group gives no value, whether or not it took part. */
  private static List<Integer> range(int start, int end) {
    return start == end ? List.of(0, 0) : List.of(start, end);
  }

  private String alternatives(int depth) {
    var text = new StringBuilder();
    for (int parts = 1 + random.nextInt(4); parts > 0; parts--) {
      text.append(
          depth > 0 && random.nextInt(3) == 0
              ? (random.nextInt(4) == 0 ? "(?:" : "(") + alternatives(depth - 1) + ")"
              : ATOMS.get(random.nextInt(ATOMS.size())));
      text.append(REPEATS.get(random.nextInt(REPEATS.size())))
          .append(random.nextInt(8) == 0 ? "|" : "");
    }
    return text.toString();
  }
}
