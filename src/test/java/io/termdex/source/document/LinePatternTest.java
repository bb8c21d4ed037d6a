package io.termdex.source.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.RefusedException;
import io.termdex.source.Collected;
import io.termdex.source.Reading;
import io.termdex.value.Conventions;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinePatternTest {
  private static ReadOptions pattern(ReadOptions.Unit unit, String pattern) {
    return new ReadOptions(
        unit, null, null, List.of(), "", null, List.of(), pattern, null, null, Conventions.NONE);
  }

  @Test
  void namedGroupsAreFieldsOfTheLinesThatFit() throws IOException {
    try (var reading = new Reading()) {
      Collected read =
          reading.read(
              "a.log",
              "é 索引 WARN 7\nunfit\nb c INFO",
              pattern(null, "(?<host>\\S+) (?P<level>[A-Z]+)( (?<n>\\d+))?"));
      assertThat(read.clean()).hasSize(3).contains("a.log#L2=unfit");
      assertThat(read.fields)
          .containsExactly("host=索引", "level=WARN", "n=7", "host=c", "level=INFO");
      assertThat(
              reading.read("a.log", "a".repeat(5000), pattern(null, "(?<a>(a*)*)(a?){300}b"))
                  .fields)
          .isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "(a)",
        "(?<a>",
        "(?<a>x)(?<a>y)",
        "(?<a>x)\\1",
        "(?<=x)(?<a>y)",
        "(?<a>((x{1000}){1000}){1000})",
        "(?<a>(x{100}){100})"
      })
  void aPatternThatCannotBeUsedIsRefused(String expression) {
    assertThatThrownBy(pattern(null, expression)::validate)
        .isInstanceOf(RefusedException.class)
        .hasMessageStartingWith("The pattern ");
  }

  @Test
  void aPatternNeedsLines() {
    assertThatThrownBy(pattern(ReadOptions.Unit.RECORD, "(?<a>x)")::validate)
        .hasMessageContaining("lines and events only");
  }
}
