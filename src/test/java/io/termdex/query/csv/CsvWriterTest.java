package io.termdex.query.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvWriterTest {
  @Test
  void onlyCellsThatNeedItAreQuoted() throws IOException {
    assertThat(written("a b", "", "1,5", "say \"é\"", "two\nlines"))
        .isEqualTo("a b,,\"1,5\",\"say \"\"é\"\"\",\"two\nlines\"\r\n");
  }

  @Test
  void aRowIsNeverABlankLine() throws IOException {
    assertThat(written("")).isEqualTo("\"\"\r\n");
    assertThat(written("", "")).isEqualTo(",\r\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "@SUM(A1)", "+A1", "-2+3", "-e5", "-1e", "-1e+", "--x", "\t=1"})
  void aFormulaIsMarkedAsText(String formula) throws IOException {
    assertThat(written(formula)).isEqualTo("'" + formula + "\r\n");
    assertThat(written(formula + ",x")).isEqualTo("\"'" + formula + ",x\"\r\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-5", "+5", "-.5", "-1.5E-30", "-2e3", "-99.5%", "-", "a=b"})
  void aNumberOrPlainTextIsLeftAlone(String text) throws IOException {
    assertThat(written(text)).isEqualTo(text + "\r\n");
  }

  @Test
  void aCellMayBeLongerThanTheBuffer() throws IOException {
    String text = "x".repeat(50_000);

    assertThat(written("a", text, text + '"' + text))
        .isEqualTo("a," + text + ",\"" + text + "\"\"" + text + "\"\r\n");
  }

  private static String written(String... cells) throws IOException {
    var out = new ByteArrayOutputStream();
    var csv = new CsvWriter(out);
    csv.row(List.of(cells));
    csv.finish();
    return out.toString(UTF_8);
  }
}
