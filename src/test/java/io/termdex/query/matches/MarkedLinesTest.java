package io.termdex.query.matches;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.job.Rig;
import io.termdex.memory.MemoryBudget;
import io.termdex.query.rank.Searcher;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.View;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Lines with their matches marked, around a place in a document and at the start of a hit. */
class MarkedLinesTest {
  private final Api api = SharedService.api();
  private final String index = SharedService.newIndex();

  @Test
  void marksAndNearestMatchesAreThoseOfAPlainScan() {
    var random = new Random(1);
    List<String> lines =
        Stream.generate(
                () ->
                    Stream.generate(() -> random.nextInt(400) == 0 ? "needle" : "häy")
                        .limit(1 + random.nextInt(30))
                        .collect(joining(" ")))
            .limit(4000)
            .toList();
    api.add(index, Upload.of("a", String.join("\r\n", lines)));
    List<Integer> matching =
        IntStream.rangeClosed(1, lines.size())
            .filter(line -> lines.get(line - 1).contains("needle"))
            .boxed()
            .toList();

    for (int line :
        IntStream.concat(IntStream.of(1, 4000, matching.get(9)), random.ints(25, 1, 4000))
            .toArray()) {
      JsonNode page = around("word=needle&context=30&line=" + line);

      assertThat(marked(page))
          .isEqualTo(
              lines.subList(Math.max(0, line - 31), Math.min(4000, line + 30)).stream()
                  .map(text -> text.replace("needle", "<needle>"))
                  .toList());
      assertThat(page.path("previousMatch").asInt(0))
          .isEqualTo(matching.stream().filter(other -> other < line).reduce(0, Math::max));
      assertThat(page.path("nextMatch").asInt(0))
          .isEqualTo(matching.stream().filter(other -> other > line).findFirst().orElse(0));
    }
  }

  @Test
  void aPhraseOverLineEndsIsMarkedOnEachOfItsLines() {
    api.add(index, Upload.of("a", "one ha\n\nha ha, two\nthree"));

    assertThat(marked(around("word=ha%20ha")))
        .containsExactly("one <ha>", "", "<ha>< ha>, two", "three");
    assertThat(marked(around("word=ha%20ha&line=3&context=0"))).containsExactly("<ha>< ha>, two");
  }

  @Test
  void aVeryLongLineKeepsItsLateMatchesAndStaysShort() {
    api.add(
        index,
        Upload.of(
            "a",
            "hay ".repeat(9000)
                + "needle"
                + " hay".repeat(9000)
                + "\n"
                + "needle ".repeat(9000)
                + "\nlast needle"));

    List<String> shown = marked(around("word=needle"));

    assertThat(shown.get(0)).matches("hay .* … .*hay <needle> hay.*…").hasSizeLessThan(300);
    assertThat(shown.get(1)).endsWith("…").hasSizeLessThan(25_000);
    assertThat(shown.get(2)).isEqualTo("last <needle>");
  }

  @Test
  void eventsShowTheirFirstLinesAndDownloadWhole() {
    String failure = "2026-12-02 09:00:01 ERROR failed\n\tat Disk.read\n\tat Main.main\n";
    String start = "2026-12-02 09:00:00 INFO disk found\n";
    api.add(index, Upload.of("a.log", start + failure));

    JsonNode hits =
        api.get("/search?q=disk&sortBy=-time&lines=2&index=" + index).json().path("hits");

    assertThat(marked(hits.get(0)))
        .containsExactly("2026-12-02 09:00:01 ERROR failed", "\tat <Disk>.read");
    assertThat(marked(hits.get(1))).containsExactly("2026-12-02 09:00:00 INFO <disk> found");
    assertThat(hits.findValuesAsString("hasMoreLines")).containsExactly("true", "false");
    assertThat(api.get("/rows?format=text&sortBy=-time&index=" + index).text())
        .isEqualTo(failure + start);
    api.get("/rows?format=text&field=level&index=" + index).problem(400, "conflicting_options");
    api.get("/search?lines=101&index=" + index).problem(400, "invalid_parameter");
  }

  @Test
  void aRecordDownloadsAsOneLine() {
    api.add(index, Upload.of("a.jsonl", "{\"a\":\"x\\ny\",\"b\":\"z\"}\n{\"a\":\"w\"}\n"));

    assertThat(api.get("/rows?format=text&index=" + index).text()).isEqualTo("x\ty\tz\nw\n");
  }

  @Test
  void blankLinesDrawMemoryForTheirIds(@TempDir Path home) throws IOException {
    try (var rig = new Rig(home)) {
      rig.upload(Map.of("n".repeat(200), "\n".repeat(100) + "word"));
      try (var snapshot = rig.snapshot();
          View view =
              View.of(snapshot, Instant.now(), Deadline.never(), MemoryBudget.forQuestion())) {
        var marker =
            new LineMarker(view, new QuerySpans(new MatchAllDocsQuery(), view, new Searcher(view)));
        List<FileLines.Line> lines =
            new FileLines(view).firstLines(view.segments().get(0).address(0), 100);
        long before = view.memory().drawn();

        assertThat(marker.mark(lines)).hasSize(100);
        assertThat(view.memory().drawn() - before).isGreaterThan(100 * 200);
      }
    }
  }

  private JsonNode around(String parameters) {
    return api.get("/documents/lines?id=a&index=" + index + "&" + parameters).json();
  }

  private static List<String> marked(JsonNode page) {
    return page.required("lines").valueStream().map(MarkedLinesTest::withBrackets).toList();
  }

  private static String withBrackets(JsonNode line) {
    JsonNode parts = line.path("parts");
    return parts.isEmpty()
        ? line.required("text").asString()
        : IntStream.range(0, parts.size())
            .mapToObj(
                at -> at % 2 == 0 ? parts.get(at).asString() : "<" + parts.get(at).asString() + ">")
            .collect(joining());
  }
}
