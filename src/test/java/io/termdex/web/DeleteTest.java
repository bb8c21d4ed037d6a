package io.termdex.web;

import static io.termdex.testing.Api.encode;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.Reply;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeleteTest {
  private static final List<String> NAMES =
      List.of("a.log", "a.log.1", "d1/a.log", "d1/x/b.log", "d2", "d[1]/a.log");
  private static final Api api = SharedService.api();
  private static final String UNCHANGED = SharedService.newIndex();

  @BeforeAll
  static void fillTheSharedIndex() {
    fill(UNCHANGED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "id; a.log; 1",
        "source; d2; 1",
        "sourcePrefix; a.log; 2",
        "sourcePrefix; d[1]; 1",
        "sourcePrefix; C:\\none; 0",
        "sourceGlob; *.log; 1",
        "sourceGlob; d?; 3",
        "sourceGlob; d?/; 2",
        "sourceGlob; d1/; 2",
        "sourceGlob; d; 0",
        "sourceGlob; d[1]/*.log; 1",
        "sourceGlob; d\\[1\\]; 1",
        "sourceGlob; {d1/x,d\\[1\\]/a.log,d2}; 3",
        "filter; word; 6"
      })
  void aDryRunCountsAndMakesNoJob(String parameter, String value, int count) {
    Reply reply = delete(UNCHANGED, "dryRun=true&" + parameter + "=" + encode(value));

    assertThat(reply.expect(200).json()).hasToString("{\"documentCount\":" + count + "}");
    assertThatNothingWasDone();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "sourcePrefix=*.log; sourceGlob=*.log",
        "sourcePrefix=d1&sourcePrefix=d*&id=a.log; sourceGlob=d*",
        "sourceGlob=d%5B; not a valid glob",
        "sourceGlob=%7Bd1/x; not a valid glob",
        "id=a.log&values=whole; filter="
      })
  void aSlipIsRefusedAtOnce(String query, String advice) {
    for (String dryRun : List.of("&dryRun=true", "")) {
      assertThat(delete(UNCHANGED, query + dryRun).problem(400, "invalid_parameter"))
          .contains(advice);
    }
    assertThatNothingWasDone();
  }

  @Test
  void aDeleteRemovesWhatItsDryRunCountedAndNothingWhenSentAgain() {
    String index = SharedService.newIndex();
    fill(index);
    String query = "id=a.log&source=d2&sourceGlob=d?&sourcePrefix=d1/x&filter=log";

    assertThat(delete(index, query + "&dryRun=true").json().path("documentCount").asInt())
        .isEqualTo(3);
    assertThat(api.succeeded(delete(index, query)).at("/result/deleted").asInt()).isEqualTo(3);
    assertThat(api.succeeded(delete(index, query)).at("/result/deleted").asInt()).isZero();
    assertThat(api.counts(index, "word")).containsOnlyKeys("a.log.1", "d2", "d[1]/a.log");
  }

  @Test
  void aPathSelectsWhatWasImportedFromIt() throws IOException {
    String index = SharedService.newIndex();
    Path folder = SharedService.newInputFolder();
    Files.writeString(folder.resolve("run[1].txt"), "word");
    Files.writeString(folder.resolve("run1.txt"), "word");
    Files.writeString(folder.resolve("run2.txt"), "word");
    api.importPaths(index, folder.toString());

    api.succeeded(delete(index, "sourcePrefix=" + encode(folder + "/run[1]")));
    api.succeeded(delete(index, "sourceGlob=" + encode(folder + "/*2.txt")));

    assertThat(api.counts(index, "word").keySet()).singleElement().asString().endsWith("run1.txt");
  }

  private static void assertThatNothingWasDone() {
    assertThat(api.get("/jobs?index=" + UNCHANGED).json().path("jobs")).hasSize(1);
    assertThat(api.counts(UNCHANGED, "word")).hasSameSizeAs(NAMES);
  }

  private static void fill(String index) {
    api.add(
        index,
        NAMES.stream()
            .map(name -> Upload.of(name, name.endsWith(".log") ? "word log" : "word"))
            .toArray(Upload[]::new));
  }

  private static Reply delete(String index, String query) {
    return api.delete("/documents?index=" + index + "&" + query);
  }
}
