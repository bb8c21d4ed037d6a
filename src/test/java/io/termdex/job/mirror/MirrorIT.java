package io.termdex.job.mirror;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.testing.Api;
import io.termdex.testing.Reply;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class MirrorIT {
  private final Api api = SharedService.api();
  private final String index = SharedService.newIndex();
  private final String mirror = "/indexes/" + index + "/mirrors/app";
  private Path folder;

  @BeforeEach
  void makeFolder() throws IOException {
    folder = SharedService.newInputFolder();
  }

  @AfterEach
  void endMirror() {
    api.delete("/indexes/" + index);
  }

  @Test
  void aPassAddsReplacesAndRemovesInOneCommitAndSparesWhatIsNotItsOwn() throws IOException {
    Path outside = Files.writeString(SharedService.newInputFolder().resolve("other"), "word");
    write("a", "word");
    write("b", "word word");
    write("shadowed", "word word word");
    put(Map.of()).expect(201);
    api.importPaths(index, outside.toString());
    api.add(index, Upload.of("upload", "word"), Upload.of("file:" + folder + "/shadowed", "word"));
    long generation = api.lookUp(index, "word").path("generation").asLong();

    Files.delete(outside);
    Files.delete(folder.resolve("a"));
    Files.delete(folder.resolve("shadowed"));
    write("b", "word word word word");
    write("merged", "word, word");
    JsonNode result = api.get("/jobs/" + run().path("lastJob").asString()).json().path("result");

    assertThat(counts())
        .isEqualTo(Map.of("b", 4L, "merged", 2L, "other", 1L, "upload", 1L, "shadowed", 1L));
    assertThat(result.path("deleted").asInt()).isOne();
    assertThat(result.path("generation").asLong()).isEqualTo(generation + 1);
  }

  @Test
  void aPassThatChangesNothingLeavesNoJob() throws IOException {
    write("a", "word");
    put(Map.of());
    write("picture", "\0\1\2\3\0\4".repeat(100));
    JsonNode refused = run();
    assertThat(refused.at("/skipped/0/code").asString()).isEqualTo("binary");
    long generation = api.lookUp(index, "word").path("generation").asLong();

    JsonNode idle = run();

    assertThat(idle.path("lastGoodPass")).isNotEqualTo(refused.path("lastGoodPass"));
    assertThat(api.get("/jobs?index=" + index).json().path("jobs")).hasSize(1);
    assertThat(api.lookUp(index, "word").path("generation").asLong()).isEqualTo(generation);
  }

  @Test
  void aSkippedLineIsShownUntilItIsReadAgainOrItsFileGoes() throws IOException {
    String good = "{\"t\": \"word\"}\n";
    write("a.jsonl", good);
    write("b.jsonl", good + "{broken\n");
    put(Map.of());

    append("a.jsonl", "{broken\n");
    String job = run().path("lastJob").asString();
    assertThat(api.get("/jobs/" + job).json().at("/skipped/0/document").asString())
        .endsWith("a.jsonl#L2");

    append("a.jsonl", good + "{\"t\": \"wo");
    assertThat(skippedIn(run())).containsExactly("a.jsonl#L4", "a.jsonl#L2", "b.jsonl#L2");
    append("a.jsonl", "rd\"}\n");
    assertThat(skippedIn(run())).containsExactly("a.jsonl#L2", "b.jsonl#L2");
    Files.delete(folder.resolve("b.jsonl"));
    assertThat(skippedIn(run())).containsExactly("a.jsonl#L2");
    write("a.jsonl", good + good);
    assertThat(skippedIn(run())).isEmpty();
  }

  @Test
  void aFileThatRegainsTheNameWhereItLeftAMendedLineKeepsItsOtherLines() throws IOException {
    String lines = "{\"t\": \"word\"}\n{\"t\": \"word café\"}\n";
    Path first = Files.writeString(folder.resolve("a.jsonl"), lines, ISO_8859_1);
    retryInLatin1(importFolder().path("id").asString());
    Path second = Files.move(first, folder.resolve("b.jsonl"));
    importFolder();
    Files.move(second, first);

    JsonNode state = put(Map.of()).json();

    assertThat(counts()).containsOnlyKeys("a.jsonl#L1");
    assertThat(skippedIn(state)).containsExactly("a.jsonl#L2");
    retryInLatin1(state.path("lastJob").asString());
    run();
    assertThat(counts()).containsOnlyKeys("a.jsonl#L1", "a.jsonl#L2");
  }

  @CanIgnoreReturnValue
  private JsonNode importFolder() {
    return api.finished(
        api.post("/documents?index=" + index, Map.of("paths", List.of(folder.toString()))));
  }

  private void retryInLatin1(String job) {
    api.succeeded(api.post("/jobs/" + job + "/retry?charset=ISO-8859-1"));
  }

  private void append(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text, StandardOpenOption.APPEND);
  }

  private static List<String> skippedIn(JsonNode state) {
    return state.path("skipped").findValuesAsString("document").stream()
        .map(id -> id.substring(id.lastIndexOf('/') + 1))
        .toList();
  }

  @Test
  void aPathThatIsEmptyOrMissingRemovesNothingWhileTheOthersGoOn() throws IOException {
    write("disk1/a", "word");
    write("disk2/b", "word");
    api.put(mirror + "?wait=true", Map.of("paths", List.of(folder + "/disk1", folder + "/disk2")))
        .expect(201);

    Files.delete(folder.resolve("disk1/a"));
    write("disk2/c", "word");
    assertThat(run().at("/error/code").asString()).isEqualTo("no_files");
    Files.delete(folder.resolve("disk1"));
    JsonNode failed = run();
    assertThat(failed.at("/error/code").asString()).isEqualTo("path_not_found");
    assertThat(failed.path("lastGoodPass")).isNotEqualTo(failed.path("lastPass"));
    assertThat(counts()).containsOnlyKeys("a", "b", "c");

    write("disk1/d", "word word");
    assertThat(run().path("error").isNull()).isTrue();
    assertThat(counts()).containsOnlyKeys("b", "c", "d");
  }

  @ParameterizedTest
  @ValueSource(strings = {"disk", "dis?"})
  void anEmptyPathWithinAnotherRemovesNothing(String inner) throws IOException {
    write("a", "word");
    write("disk.txt", "word");
    write("disk/b", "word");
    api.put(
            mirror + "?wait=true",
            Map.of("paths", List.of(folder.toString(), folder + "/" + inner)))
        .expect(201);

    Files.delete(folder.resolve("disk/b"));
    Files.delete(folder.resolve("disk.txt"));

    assertThat(run().at("/error/code").asString()).isEqualTo("no_files");
    assertThat(counts()).containsOnlyKeys("a", "b");
  }

  @Test
  void aDeletionByFilterHasOnlyTheFilesThatLostSomethingReadAgain() throws IOException {
    // These two names have the same hash code.
    write("Aa", "word drop");
    write("BB", "word");
    write("partly", "word\nword drop");
    put(Map.of("unit", "line"));

    api.succeeded(api.delete("/documents?wait=true&filter=drop&index=" + index));
    assertThat(counts()).containsOnlyKeys("BB#L1", "partly#L1");
    JsonNode result = api.get("/jobs/" + run().path("lastJob").asString()).json().path("result");

    assertThat(result.path("unchanged").asInt()).isOne();
    assertThat(counts()).containsOnlyKeys("Aa#L1", "BB#L1", "partly#L1", "partly#L2");
  }

  @Test
  void anUploadOutlivesAnUnreadableFileOfItsName() throws IOException {
    write("a", "word");
    write("b", "other");
    put(Map.of());
    api.add(index, Upload.of("file:" + folder + "/a", "word word"));

    write("a", "\0\1\2\3\0\4".repeat(100));
    run();
    Files.delete(folder.resolve("a"));
    run();

    assertThat(counts()).isEqualTo(Map.of("a", 2L));
  }

  @Test
  void aRetryDoesNotBringBackWhatHasAgedOut() throws IOException {
    write("a", "word");
    Path old = write("old", "\0\1\2\3\0\4".repeat(100));
    String partial =
        api.finished(
                api.post("/documents?index=" + index, Map.of("paths", List.of(folder.toString()))))
            .path("id")
            .asString();
    Files.setLastModifiedTime(
        Files.writeString(old, "word"), FileTime.from(Instant.now().minus(Duration.ofDays(5))));
    put(Map.of());
    put(Map.of("maxAge", "2d"));

    JsonNode retry = api.finished(api.post("/jobs/" + partial + "/retry"));

    assertThat(retry.at("/error/code").asString()).as("%s", retry).isEqualTo("not_retryable");
    assertThat(counts()).containsOnlyKeys("a");
  }

  @Test
  void aFileThatCanNoLongerBeReadLosesItsTextAndIsNamedUntilItGoes() throws IOException {
    write("a", "word");
    write("b", "other");
    assertThat(put(Map.of()).json().path("state").asString()).isEqualTo("current");
    write("a", "\0\1\2\3\0\4".repeat(100));
    run();
    assertThat(counts()).isEmpty();

    write("b", "another");
    JsonNode later = run();
    assertThat(later.path("state").asString()).isEqualTo("incomplete");
    assertThat(later.path("skipped").findValuesAsString("code")).containsExactly("binary");

    Files.delete(folder.resolve("a"));
    JsonNode mended = run();
    assertThat(mended.path("state").asString()).isEqualTo("current");
    assertThat(mended.path("skipped")).isEmpty();
  }

  @Test
  void whatALinkHasReplacedIsRemoved() throws IOException {
    for (String name : List.of("kept", "file", "sub/a", "sub/deep/b", "sub.txt")) {
      write(name, "word");
    }
    put(Map.of());
    Path elsewhere = SharedService.newInputFolder();
    for (String name : List.of("file", "sub")) {
      Files.createSymbolicLink(
          folder.resolve(name + "~"), Files.move(folder.resolve(name), elsewhere.resolve(name)));
      Files.move(folder.resolve(name + "~"), folder.resolve(name));
    }

    JsonNode mirrored = run();

    assertThat(counts()).containsOnlyKeys("kept", "sub.txt");
    assertThat(mirrored.path("skipped").findValuesAsString("code")).containsExactly("link", "link");
    assertThat(mirrored.path("state").asString()).isEqualTo("incomplete");
  }

  @Test
  void hiddenFilesGoOnceTheyAreNoLongerAskedFor() throws IOException {
    write("a", "word");
    write("_tmp.1/b", "word");
    put(Map.of("hidden", "true"));
    assertThat(counts()).containsOnlyKeys("a", "b");
    put(Map.of());
    assertThat(counts()).containsOnlyKeys("a");
  }

  @Test
  void filesAgeOutOfAPathThatIsEmpty() throws IOException {
    for (int days : new int[] {1, 5}) {
      Files.setLastModifiedTime(
          write("day" + days, "word"), FileTime.from(Instant.now().minus(Duration.ofDays(days))));
    }
    put(Map.of());
    Files.delete(folder.resolve("day1"));
    Files.delete(folder.resolve("day5"));

    assertThat(put(Map.of("maxAge", "2d")).json().path("state").asString()).isEqualTo("failing");
    assertThat(counts()).containsOnlyKeys("day1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run[1]", "ru*]", "run[1]/b"})
  void aDroppedPathTakesItsDocumentsWithIt(String dropped) throws IOException {
    write("kept/a", "word");
    write("run[1]/b", "word");
    api.importPaths(index, write("run1/b", "word word").toString());
    api.put(
        mirror + "?wait=true", Map.of("paths", List.of(folder + "/kept", folder + "/" + dropped)));
    assertThat(api.counts(index, "word")).hasSize(3);

    api.put(mirror + "?wait=true", Map.of("paths", List.of(folder + "/kept")));
    assertThat(counts()).isEqualTo(Map.of("a", 1L, "b", 2L));

    api.importPaths(index, folder + "/run[1]");
    run();
    assertThat(api.counts(index, "word")).hasSize(3);
  }

  /** Whatever order files come, change and go in, the last name that has an id holds it. */
  @Test
  void recordsWithOneIdEndAsInAFreshImport() throws IOException {
    Random random = new Random(24);
    Map<String, Map<String, Long>> files = new TreeMap<>();
    write("anchor", "other");
    put(Map.of("idField", "id"));
    Files.delete(folder.resolve("anchor"));
    for (int step = 0; step < 25; step++) {
      String name = "f" + random.nextInt(4) + ".jsonl";
      int action = random.nextInt(3);
      if (action == 0 && files.size() > 1) {
        files.remove(name);
        Files.deleteIfExists(folder.resolve(name));
      } else {
        if (action == 1) {
          files.remove(name);
          Files.deleteIfExists(folder.resolve(name));
        }
        String id = "r" + random.nextInt(3);
        files.computeIfAbsent(name, absent -> new HashMap<>()).put(id, step + 1L);
        Files.writeString(
            folder.resolve(name),
            "{\"id\":\"%s\",\"t\":\"%s\"}\n".formatted(id, "word ".repeat(step + 1)),
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      }
      if (step % 5 == 4) {
        api.finished(
            api.post(
                "/documents?idField=id&force=true&index=" + index,
                Map.of("paths", List.of(folder + "/" + files.keySet().iterator().next()))));
      }
      run();

      Map<String, Long> expected = new HashMap<>();
      files.values().forEach(expected::putAll);
      assertThat(counts()).as("step %d", step).isEqualTo(expected);
    }
  }

  @Test
  void filesPastTheAgeAreRemovedAndNotRead() throws IOException {
    for (int days : new int[] {1, 5, 40}) {
      Files.setLastModifiedTime(
          write("day" + days, "word"), FileTime.from(Instant.now().minus(Duration.ofDays(days))));
    }
    put(Map.of("maxAge", "30d"));
    assertThat(counts()).containsOnlyKeys("day1", "day5");
    put(Map.of("maxAge", "2d")).expect(200);
    assertThat(counts()).containsOnlyKeys("day1");
  }

  @Test
  void itRunsByItselfUntilItIsEnded() throws IOException {
    assertThat(put(Map.of("every", "1s", "unit", "line")).json().at("/error/code").asString())
        .isEqualTo("no_files");
    write("a", "word");
    await().untilAsserted(() -> assertThat(counts()).containsOnlyKeys("a#L1"));
    assertThat(api.get("/actuator/prometheus").text())
        .contains("termdex_mirror_age_seconds{index=\"" + index + "\",mirror=\"app\"}");

    api.delete(mirror).expect(204);

    api.get(mirror).problem(404, "mirror_not_found");
    assertThat(counts()).containsOnlyKeys("a#L1");
    assertThat(api.get("/actuator/prometheus").text()).doesNotContain("index=\"" + index + "\"");
  }

  @Test
  void mistakesAreRefusedBeforeAnIndexIsMade() {
    put(Map.of("every", "10")).problem(400, "invalid_parameter");
    put(Map.of("maxAge", "0d")).problem(400, "invalid_parameter");
    put(Map.of("charset", "nope")).problem(400, "unknown_charset");
    api.put(mirror, Map.of("paths", List.of("/etc"))).problem(403, "path_not_allowed");
    api.put(mirror, "{}").problem(400, "no_files");
    api.get("/indexes/" + index).problem(404, "index_not_found");

    put(Map.of()).expect(201);
    api.put(mirror + "2", Map.of("paths", List.of(folder + "/inner")))
        .problem(409, "mirror_overlaps");
  }

  @Test
  void mirrorsWhoseGlobsCouldMeanOneFileAreRefused() {
    api.put(mirror, Map.of("paths", List.of(folder + "/*.log"))).expect(201);

    api.put(mirror + "2", Map.of("paths", List.of(folder + "/app-*")))
        .problem(409, "mirror_overlaps");
    api.put(mirror + "2", Map.of("paths", List.of(folder + "/*.json"))).expect(201);
  }

  @Test
  void aDamagedRecordIsNamedAndCanBeReplaced() throws IOException {
    write("a", "word");
    put(Map.of("idPrefix", index + "!"));
    try (Stream<Path> records = Files.list(SharedService.storageRoot().resolve("mirrors"))) {
      for (Path record : records.toList()) {
        if (Files.readString(record).contains(index + "!")) {
          Files.writeString(record, Files.readString(record).replace("10m", "11m"));
        }
      }
    }
    api.get(mirror).problem(500, "index_damaged");
    assertThat(api.get("/indexes/" + index + "/mirrors").json().at("/unreadable/0").asString())
        .isEqualTo("app");
    assertThat(put(Map.of()).json().path("every").asString()).isEqualTo("10m");
  }

  private Reply put(Map<String, String> settings) {
    Map<String, Object> body = new HashMap<>(settings);
    body.put("paths", List.of(folder.toString()));
    return api.put(mirror + "?wait=true", body);
  }

  @CanIgnoreReturnValue
  private JsonNode run() {
    return api.post(mirror + "/run?wait=true").expect(200).json();
  }

  @CanIgnoreReturnValue
  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private Map<String, Long> counts() {
    Map<String, Long> byName = new HashMap<>();
    api.counts(index, "word")
        .forEach((id, count) -> byName.put(id.substring(id.lastIndexOf('/') + 1), count));
    return byName;
  }
}
