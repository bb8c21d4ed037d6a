package io.termdex.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.Service;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.examples.Expander;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Adds segments of format 3 to the indexes that earlier releases wrote, and compacts them. */
class MixedFormatsIT {
  private static final String TEXT = "word a_b a::b C++ running Haus user=admin second";

  private static final List<String> PHRASES =
      List.of(
          "word",
          "a_b",
          "a::b",
          "a b",
          "C++",
          "c",
          "user=admin",
          "user admin",
          "0.0.0.0",
          "索引",
          "long word",
          "runs",
          "Häuser",
          "second");

  private static Service service;
  private static Api api;

  @BeforeAll
  static void start(@TempDir Path root) throws IOException {
    new Expander().expand(Path.of("src/test/resources/stored-format-2.zip"), root);
    service = Service.start(root);
    api = service.api();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  /**
   * Deleted documents weigh in scores until they are compacted away, so those scores may change.
   */
  @ParameterizedTest
  @CsvSource({
    "default, 1 2 3, false",
    "files, 2 3, false",
    "english, 1 3, true",
    "german, 2 3, true",
    "records, 2 3, true"
  })
  void aCompactionChangesNoAnswer(String index, String formats, boolean withScores)
      throws IOException {
    api.add(index, Upload.of("new/joined.txt", TEXT), Upload.of("new/apart.txt", "a b c word"));
    api.add(index, Upload.of("new/rows.jsonl", "{\"price\": 3, \"note\": \"a_b a.b C++\"}\n"));
    assertThat(formatsOf(index)).isEqualTo(formats);
    Map<String, Object> before = answers(index, withScores);
    assertThat(api.counts(index, "word")).containsKeys("new/joined.txt", "new/apart.txt");

    api.succeeded(api.post("/indexes/" + index + "/compact"));

    assertThat(formatsOf(index)).isEqualTo("3");
    assertThat(answers(index, withScores)).containsExactlyEntriesOf(before);
    if (index.equals("files")) {
      assertThat(api.counts(index, "C++"))
          .containsOnlyKeys("a.txt", "new/joined.txt", "new/rows.jsonl#L1");
      assertThat(api.counts(index, "a::b")).containsOnlyKeys("new/joined.txt");
      assertThat(api.counts(index, "user=admin")).containsOnlyKeys("a.txt", "new/joined.txt");
    }
  }

  @Test
  void aLoneSegmentOfAnOlderFormatIsWrittenAnew() throws IOException {
    assertThat(formatsOf("logs")).isEqualTo("2");
    String before = api.export("logs");

    api.succeeded(api.post("/indexes/logs/compact"));

    assertThat(formatsOf("logs")).isEqualTo("3");
    assertThat(api.export("logs")).isEqualTo(before);
  }

  private static Map<String, Object> answers(String index, boolean withScores) {
    Map<String, Object> answers = new LinkedHashMap<>();
    String of = "index=" + index;
    boolean storesText = !index.equals("english");
    answers.put("export", api.export(index));
    for (String phrase : PHRASES) {
      String lookup =
          "/terms/" + Api.encode(phrase) + "?positions=true&snippets=" + storesText + "&" + of;
      answers.put(lookup, api.get(lookup).json().required("postings"));
      String search = "/search?" + of + "&q=" + Api.encode('"' + phrase + '"');
      JsonNode hits = api.get(search).json().required("hits");
      answers.put(search, withScores ? hits : Set.copyOf(hits.findValuesAsString("document")));
    }
    if (index.equals("files")) {
      for (String open : List.of("*ser=adm*", "*=admin", "*_b", "0.0.0*")) {
        JsonNode matches = api.get("/matches?" + of + "&q=" + Api.encode(open)).json();
        answers.put(open, matches.required("matches"));
      }
      assertThat(answers.get("*ser=adm*").toString()).contains("\"a.txt\"");
    }
    if (storesText) {
      for (String id : api.get("/documents?" + of).json().findValuesAsString("id")) {
        answers.put(
            "text of " + id, api.get("/documents/text?" + of + "&id=" + Api.encode(id)).text());
      }
      assertThat(answers).containsEntry("text of new/joined.txt", TEXT);
      String rows = api.get("/rows?" + of).expect(200).text();
      assertThat(rows.lines())
          .hasSameSizeAs(api.get("/documents?" + of).json().required("documents"))
          .contains("{\"_id\":\"new/rows.jsonl#L1\",\"price\":3,\"note\":\"a_b a.b C++\"}");
      answers.put("rows", rows);
      answers.put("table", api.get("/rows?format=csv&" + of).expect(200).text());
    }
    // Documents of 1.0.0 have no fields.
    String withFields =
        index.equals("default") || index.equals("english") ? "&sourcePrefix=new/" : "";
    for (String field : List.of("file.name", "price", "note")) {
      answers.put(
          field, api.get("/counts?" + of + withFields + "&by=" + field).json().required("groups"));
    }
    return answers;
  }

  private static String formatsOf(String index) throws IOException {
    return service.segmentFormats(index).stream()
        .map(String::valueOf)
        .distinct()
        .collect(Collectors.joining(" "));
  }
}
