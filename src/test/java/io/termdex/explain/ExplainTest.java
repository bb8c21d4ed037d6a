package io.termdex.explain;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.analysis.Analysis;
import io.termdex.analysis.AnalyzerName;
import io.termdex.segment.postings.Partitions;
import io.termdex.storage.ScratchFolder;
import io.termdex.testing.Api;
import io.termdex.testing.Service;
import io.termdex.testing.SharedService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ExplainTest {
  private static final String CLASSIC =
      body(
          "MapReduce is simple",
          "MapReduce is powerfull is simple",
          "Hello MapReduce bye MapReduce");

  private final Api api = SharedService.api();

  @Test
  void theClassicFilesGoThroughEveryStep() throws IOException {
    JsonNode steps = api.post("/explain", CLASSIC).json();

    assertThat(steps.path("map").findValuesAsString("term"))
        .containsExactly(
            "mapreduce is simple mapreduce is powerfull is simple hello mapreduce bye mapreduce"
                .split(" ", -1));
    assertThat(steps.path("combine")).hasSize(10);
    assertThat(steps.at("/combine/3"))
        .hasToString(
            """
            {"split":1,"term":"is","postings":[{"document":"1.txt","count":2,"positions":[1,3]}]}""");
    assertThat(steps.path("partition"))
        .hasSize(6)
        .allSatisfy(
            entry ->
                assertThat(entry.path("partition").asInt())
                    .isEqualTo(Partitions.of(new BytesRef(entry.path("term").asString()), 2)));
    assertThat(steps.path("combining")).hasToString("{\"pairs\":12,\"records\":10,\"saved\":2}");
    assertThat(steps.path("shuffle"))
        .map(
            entry ->
                entry.path("partition")
                    + " "
                    + entry.path("term").asString()
                    + " "
                    + entry.path("split"))
        .containsExactly(
            "0 bye 2",
            "1 hello 2",
            "1 is 0",
            "1 is 1",
            "1 mapreduce 0",
            "1 mapreduce 1",
            "1 mapreduce 2",
            "1 powerfull 1",
            "1 simple 0",
            "1 simple 1");
    assertThat(steps.at("/shuffle/3/postings")).isEqualTo(steps.at("/combine/3/postings"));
    assertThat(steps.path("reduce"))
        .hasSize(6)
        .filteredOn(entry -> entry.path("term").asString().equals("mapreduce"))
        .singleElement()
        .satisfies(
            entry ->
                assertThat(entry.path("postings").findValuesAsString("count"))
                    .containsExactly("1", "1", "2"));
    try (Stream<Path> left =
        Files.list(SharedService.context().getBean(ScratchFolder.class).path())) {
      assertThat(left).noneMatch(path -> path.getFileName().toString().startsWith("explain"));
    }
  }

  @ParameterizedTest
  @CsvSource({"STANDARD, 8", "WHITESPACE, 1", "ENGLISH, 4"})
  void theMapStepHasTheAnalyzersTokens(AnalyzerName analyzer, int partitions) {
    String text = "The Pumps, at 12:30: Straße 倒排 ${x} pumps";

    JsonNode steps =
        api.post(
                "/explain?analyzer=%s&partitions=%d".formatted(analyzer, partitions),
                body("", text))
            .json();

    assertThat(steps.path("map"))
        .map(entry -> entry.path("term").asString() + "@" + entry.path("position").asInt())
        .containsExactlyElementsOf(
            new Analysis(analyzer, Analysis.NEWEST_VERSION)
                .tokens(text).stream()
                    .map(token -> token.term() + "@" + token.position())
                    .toList());
    assertThat(steps.path("reduce").findValuesAsString("document")).containsOnly("1.txt");
  }

  @Test
  void theLargestInputIsExplainedAndNoMore() {
    String most = "a ".repeat(SmallInput.MAX_TEXT_BYTES / 2);

    JsonNode steps = api.post("/explain", body(most)).json();

    assertThat(steps.path("map")).hasSize(SmallInput.MAX_TEXT_BYTES / 2);
    assertThat(steps.path("combine")).hasSize(1);
    assertThat(api.post("/explain", body(most, "a")).problem(413, "too_much_to_explain"))
        .contains("4096");
    api.post("/explain", body("a".repeat(SmallInput.MAX_DOCUMENTS + 1).split("", 0)))
        .problem(413, "too_much_to_explain");
  }

  @Test
  void mistakesAreNamed() {
    api.post("/explain?partitions=3", CLASSIC).problem(400, "invalid_parameter");
    api.post("/explain", body()).problem(400, "no_files");
    api.post("/explain", Map.of("paths", List.of("/logs"))).problem(400, "invalid_json");
    api.post("/explain", CLASSIC.replace("1.txt", "0.txt")).problem(400, "repeated_id");
    api.post("/explain", CLASSIC.replace("1.txt", "\\ud800")).problem(400, "unreadable_document");
  }

  @Test
  void aReplicaExplainsToAReaderAndStoresNothing(@TempDir Path root) {
    try (Service replica =
        Service.start(root, "termdex.read-only=true", "termdex.api-keys.read=reader")) {
      assertThat(replica.api().withKey("reader").post("/explain", CLASSIC).json().path("reduce"))
          .hasSize(6);
      assertThat(root).isEmptyDirectory();
    }
  }

  private static String body(String... texts) {
    return JsonMapper.shared()
        .writeValueAsString(
            Map.of(
                "documents",
                IntStream.range(0, texts.length)
                    .mapToObj(number -> Map.of("id", number + ".txt", "text", texts[number]))
                    .toList()));
  }
}
