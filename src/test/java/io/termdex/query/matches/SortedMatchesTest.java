package io.termdex.query.matches;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.query.Pages;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** {@code sortBy} on {@code /matches} and {@code /documents}, held to a plain sort. */
class SortedMatchesTest {
  private record Row(String file, int line, @Nullable Integer rank, int needles) {
    String id() {
      return file + "#L" + line;
    }

    String text() {
      return "hay" + " needle".repeat(needles);
    }
  }

  private static final Api API = SharedService.api();
  private static final String INDEX = SharedService.newIndex();
  private static final List<Row> ROWS = new ArrayList<>();

  @BeforeAll
  static void fill() {
    Random random = new Random(7);
    for (String file : List.of("a.jsonl", "b.jsonl")) {
      var lines = new StringBuilder();
      for (int line = 1; line <= 3500; line++) {
        Integer rank = random.nextInt(20) == 0 ? null : random.nextInt(500);
        var row = new Row(file, line, rank, random.nextInt(4));
        ROWS.add(row);
        lines.append("{\"m\": \"%s\", \"rank\": %s}\n".formatted(row.text(), rank));
      }
      API.add(INDEX, Upload.of(file, lines.toString()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rank", "-rank"})
  void documentsComeInOrderAcrossPages(String sortBy) {
    assertThat(all("/documents?limit=997&sortBy=" + sortBy, "documents"))
        .map(document -> document.path("id").asString())
        .isEqualTo(sorted(sortBy).map(Row::id).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"rank", "-rank"})
  void aPageOfMatchesMayEndWithinADocument(String sortBy) {
    assertThat(all("/matches?word=needle&filter=rank:%3C30&limit=41&sortBy=" + sortBy, "matches"))
        .map(match -> match.path("document").asString() + " " + match.path("before").asString())
        .isEqualTo(
            sorted(sortBy)
                .filter(row -> row.rank != null && row.rank < 30)
                .flatMap(
                    row ->
                        IntStream.range(0, row.needles)
                            .mapToObj(before -> row.id() + " hay " + "needle ".repeat(before)))
                .toList());
  }

  @Test
  void textHasAllLinesInOrder() {
    assertThat(
            text("word=needle&sortBy=-rank", INDEX)
                .lines()
                .map(line -> line.replaceAll(":hay.*", "")))
        .hasSizeGreaterThan(5000)
        .isEqualTo(
            sorted("-rank")
                .filter(row -> row.needles > 0)
                .map(row -> row.file + ":" + row.line)
                .toList());
  }

  @Test
  void aLineThatComesAfterALaterOneHasItsOwnContext() {
    String index = SharedService.newIndex();
    API.succeeded(
        API.upload(
            "/documents?wait=true&unit=record&index=" + index,
            Upload.of("a.csv", "n,m\n1,x\n2,needle\n3,y\n4,needle\n5,z\n")));

    assertThat(text("word=needle&context=1&sortBy=-n", index).replace('\t', ' ').lines())
        .containsExactly(
            "a.csv-4-3 y",
            "a.csv:5:4 needle",
            "a.csv-6-5 z",
            "--",
            "a.csv-2-1 x",
            "a.csv:3:2 needle",
            "a.csv-4-3 y");
  }

  @Test
  void aCursorHoldsOnlyForItsOrder() {
    for (String route : List.of("/documents?", "/matches?word=needle&")) {
      String target = route + "index=" + INDEX;
      String cursor = API.get(target + "&sortBy=rank").json().path("next").asString();

      API.get(target + "&cursor=" + cursor).problem(400, "invalid_cursor");
      API.get(target + "&sortBy=absent").problem(400, "no_such_field");
    }
  }

  private static Stream<Row> sorted(String sortBy) {
    Comparator<Integer> ranks =
        sortBy.startsWith("-") ? Comparator.reverseOrder() : Comparator.naturalOrder();
    return ROWS.stream().sorted(Comparator.comparing(Row::rank, Comparator.nullsLast(ranks)));
  }

  private static String text(String parameters, String index) {
    return API.get("/matches?format=text&index=" + index + "&" + parameters).expect(200).text();
  }

  private static List<JsonNode> all(String target, String list) {
    return Pages.entries(Pages.all(API, target + "&index=" + INDEX), list);
  }
}
