package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.record.CsvSplitter.Ending;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

class CsvSplitterTest {
  @Provide
  Arbitrary<String> rows() {
    return Arbitraries.of(
            "a", "b", "§", "§", "\"", "\"", "\"", " ", "\t", "\n", "é", "\u3000", "\u2003", "あ")
        .list()
        .ofMinSize(1)
        .ofMaxSize(10)
        .map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<Character> delimiters() {
    return Arbitraries.of(',', '\t', '§');
  }

  @Property(tries = 20_000, seed = "14")
  void aRowHasTheCellsThatCommonsCsvFinds(
      @ForAll("rows") String text, @ForAll("delimiters") char delimiter) {
    var splitter = new CsvSplitter(delimiter);
    List<String> read = new ArrayList<>();
    Ending ending = Ending.IN_QUOTES;
    for (String line : ("x§" + text).replace('§', delimiter).split("\n", -1)) {
      if (ending == Ending.IN_QUOTES) {
        byte[] utf8 = line.getBytes(UTF_8);
        ending =
            read.isEmpty()
                ? splitter.start(utf8, 0, utf8.length)
                : splitter.resume(utf8, 0, utf8.length);
        read.add(line);
      }
    }
    assertThat(ending == Ending.WHOLE ? splitter.cells().texts() : List.of())
        .isEqualTo(byLibrary(String.join("\n", read), delimiter));
  }

  /** Returns no cells for a broken row. */
  private static List<String> byLibrary(String row, char delimiter) {
    CSVFormat format =
        CSVFormat.RFC4180.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true).get();
    try (CSVParser parser = CSVParser.parse(row + "\n", format)) {
      return parser.getRecords().get(0).toList();
    } catch (IOException | UncheckedIOException e) {
      return List.of();
    }
  }
}
