package io.termdex.query.matches;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A log that is read by events has the same words on the same lines as one that is read whole. */
class EventLinesTest {
  private static final String LOG =
      """
      Shop 1.4
      2025-03-04 05:06:07 INFO opened
      2025-03-04 05:06:08 ERROR failed
      java.io.IOException: gone

      \tat shop.Store.save
      2025-03-04 05:06:09 INFO gone again
      """;

  private final Api api = SharedService.api();

  @Test
  void matchesHaveTheLinesOfTheFileAlsoAfterACompaction() {
    var random = new Random(3);
    var text = new StringBuilder("a banner with a needle\n");
    for (int event = 0; event < 300; event++) {
      text.append("2025-03-04 05:06:07 INFO event ").append(event % 7 == 0 ? "needle\n" : "hay\n");
      // One event is longer than a chunk of stored text.
      for (int more = event == 150 ? 4000 : random.nextInt(4); more > 0; more--) {
        text.append(random.nextInt(9) == 0 ? "\n" : "")
            .append(
                random.nextInt(20) == 0
                    ? "\tat a needle, a needle\r\n"
                    : "\tat some frame of the stack\n");
      }
    }
    String whole = indexOf("unit=file", text.toString());
    String events = indexOf("", text.toString());
    api.succeeded(api.upload("/documents?index=" + events, Upload.of("other.txt", "hay")));
    for (int round = 0; round < 2; round++) {
      for (int context : List.of(0, 3)) {
        String target = "/matches?word=needle&format=text&context=" + context + "&index=";
        assertThat(api.get(target + events).text()).isEqualTo(api.get(target + whole).text());
      }
      assertThat(matches(events)).hasSizeGreaterThan(100).isEqualTo(matches(whole));
      api.succeeded(api.post("/indexes/" + events + "/compact"));
    }
  }

  @Test
  void anEventIsFoundShownAndDeletedByTheIdOfItsFirstLine() {
    String index = indexOf("", LOG);
    String id = "&id=" + Api.encode("app.log#L3");

    JsonNode hit =
        api.get("/search?q=IOException+AND+level:ERROR&index=" + index).json().path("hits").path(0);
    assertThat(hit.path("document").asString()).isEqualTo("app.log#L3");
    assertThat(hit.path("snippets").path(0).path("line").asInt()).isEqualTo(4);
    assertThat(
            api.get("/documents/lines?line=6&context=1&index=" + index + id).json().path("lines"))
        .map(line -> line.path("document").asString() + " " + line.path("line"))
        .containsExactly("app.log#L3 5", "app.log#L3 6", "app.log#L7 7");
    assertThat(api.get("/rows?filter=level:ERROR&index=" + index).text())
        .isEqualTo(
            """
            {"_id":"app.log#L3","file.name":"app.log","level":"ERROR","time":"2025-03-04 05:06:08","text":"2025-03-04 05:06:08 ERROR failed\\njava.io.IOException: gone\\n\\n\\tat shop.Store.save"}
            """);
    assertThat(api.get("/fields?index=" + index).text()).doesNotContain("lines");

    api.succeeded(api.delete("/documents?index=" + index + id));

    assertThat(api.get("/matches?word=gone&format=text&context=5&index=" + index).text())
        .isEqualTo(
            "app.log-2-2025-03-04 05:06:07 INFO opened\napp.log:7:2025-03-04 05:06:09 INFO gone again\n");
  }

  @Test
  void contextReachesOverThePartsOfAFileThatGrew() throws IOException {
    Path folder = SharedService.newInputFolder();
    String grown = SharedService.newIndex();
    for (int from = 0; from < LOG.length(); from += 25) {
      for (String name : List.of("a.log", "b.log")) {
        String part = LOG.substring(from, Math.min(LOG.length(), from + 25));
        Files.writeString(
            folder.resolve(name),
            from == 0 ? name + part : part,
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      }
      api.importPaths(grown, folder.toString());
    }
    String fresh = SharedService.newIndex();
    api.importPaths(fresh, folder.toString());

    for (String word : List.of("opened", "Store", "again")) {
      String target = "/matches?format=text&context=9&word=" + word + "&index=";
      assertThat(api.get(target + grown).text())
          .hasLineCount(15)
          .isEqualTo(api.get(target + fresh).text());
    }
  }

  @Test
  void aJobCountsItsFilesByTheWayTheyWereRead() {
    JsonNode job =
        api.succeeded(
            api.upload(
                "/documents?index=" + SharedService.newIndex(),
                Upload.of("a.log", LOG),
                Upload.of("b.log", LOG),
                Upload.of("c.log", "{\"a\":1}\n{\"a\":2}\n"),
                Upload.of("d.txt", "words")));

    assertThat(job.path("result").path("readAs"))
        .hasToString("{\"JSON Lines\":1,\"log\":2,\"text\":1}");
  }

  @Test
  void inlineTextIsReadByEventsOnlyIfAskedTo() {
    var body = Map.of("documents", List.of(Map.of("id", "a.log", "text", LOG)));
    String index = SharedService.newIndex();

    api.succeeded(api.post("/documents?index=" + index, body));
    assertThat(api.counts(index, "gone")).containsOnlyKeys("a.log");

    api.succeeded(api.post("/documents?unit=event&index=" + index, body));
    assertThat(api.counts(index, "gone")).containsOnlyKeys("a.log#L3", "a.log#L7");
  }

  private List<String> matches(String index) {
    return api.get("/matches?word=needle&limit=1000&index=" + index)
        .json()
        .path("matches")
        .valueStream()
        .map(
            match ->
                List.of(match.path("line"), match.path("before"), match.path("after")).toString())
        .toList();
  }

  private String indexOf(String options, String text) {
    String index = SharedService.newIndex();
    api.succeeded(
        api.upload("/documents?index=" + index + "&" + options, Upload.of("app.log", text)));
    return index;
  }
}
