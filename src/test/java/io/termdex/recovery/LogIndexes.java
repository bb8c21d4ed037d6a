package io.termdex.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Sets;
import io.termdex.testing.Api;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The indexes that follow a {@link LogFolder}: a mirror for each way to read it, and one index that
 * gets plain imports. Each is held to a fresh import.
 */
final class LogIndexes {
  private record Mirrored(String index, Map<String, String> options) {
    String mirror() {
      return "/indexes/" + index + "/mirrors/logs";
    }
  }

  private final LogFolder folder;
  private final String imported;
  private final List<Mirrored> mirrors;

  LogIndexes(Api api, LogFolder folder, String every) {
    this.folder = folder;
    imported = "logs-" + UUID.randomUUID();
    mirrors =
        List.of(
            new Mirrored(imported + "-events", Map.of()),
            new Mirrored(imported + "-ids", Map.of("idField", "id")),
            new Mirrored(imported + "-lines", Map.of("unit", "line")));
    for (Mirrored mirrored : mirrors) {
      Map<String, Object> settings = new HashMap<>(mirrored.options());
      settings.put("paths", List.of(folder.uri()));
      settings.put("every", every);
      api.put(mirrored.mirror(), settings).expect(201);
    }
  }

  /** Starts a pass of each mirror and an import, and waits for none. */
  void startReading(Api api) {
    mirrors.forEach(mirrored -> api.post(mirrored.mirror() + "/run").expect(202));
    api.post("/documents?index=" + imported, paths()).expect(202);
  }

  /** The same, but it waits. The folder may change meanwhile. */
  void read(Api api) {
    mirrors.forEach(mirrored -> api.post(mirrored.mirror() + "/run?wait=true").expect(200));
    api.finished(api.post("/documents?wait=true&index=" + imported, paths()));
  }

  /** Checks each index after one pass or import of a folder that is at rest. */
  void readAndCheck(Api api) {
    String fresh = imported + "-fresh";
    for (Mirrored mirrored : mirrors) {
      JsonNode state = api.post(mirrored.mirror() + "/run?wait=true").expect(200).json();
      String what = "%s, after\n%s\n".formatted(mirrored, folder);
      assertThat(state.path("error").isNull()).as("%s of %s", state, what).isTrue();
      importInto(api, fresh, mirrored.options());
      assertSame("rows of " + what, rows(api, mirrored.index()), rows(api, fresh));
      Multiset<String> expected = postings(api, fresh);
      assertSame("postings of " + what, postings(api, mirrored.index()), expected);
      if (mirrored.options().isEmpty()) {
        checkEachEventCountsOnce(api, serials(expected));
      }
      api.delete("/indexes/" + fresh).expect(204);
    }
  }

  /** So that a test in which no file was taken for a log does not pass. */
  void checkEventsHaveFields(Api api) {
    assertThat(rows(api, mirrors.get(0).index()))
        .anyMatch(row -> row.contains("\"time\":") && row.contains("IOException"))
        .anyMatch(row -> row.contains("\"level\":") && row.contains("Worker: "));
  }

  String aMirror() {
    return mirrors.get(0).mirror();
  }

  void delete(Api api) {
    mirrors.forEach(mirrored -> api.delete("/indexes/" + mirrored.index()).expect(204));
    api.delete("/indexes/" + imported).expect(204);
  }

  /** An import keeps the files that have gone, so only the events that are left are compared. */
  private void checkEachEventCountsOnce(Api api, Multiset<String> fresh) {
    assertThat(Sets.difference(folder.serials(), fresh.elementSet()))
        .as("lost by a fresh import, after\n%s\n", folder)
        .isEmpty();
    importInto(api, imported, Map.of());
    Multiset<String> found = serials(postings(api, imported));
    for (String serial : fresh.elementSet()) {
      assertThat(found.count(serial))
          .as(() -> "%s in %s, after\n%s\n".formatted(serial, api.counts(imported, serial), folder))
          .isEqualTo(fresh.count(serial));
    }
  }

  private void importInto(Api api, String index, Map<String, String> options) {
    StringBuilder target = new StringBuilder("/documents?wait=true&index=" + index);
    options.forEach((name, value) -> target.append('&').append(name).append('=').append(value));
    JsonNode job = api.finished(api.post(target.toString(), paths()));
    // Half a line may be skipped.
    assertThat(job.path("state").asString()).as("%s", job).isIn("succeeded", "partial");
  }

  private Map<String, List<String>> paths() {
    return Map.of("paths", List.of(folder.uri()));
  }

  /** Shows only what differs, where AssertJ would print both whole. */
  private static void assertSame(String what, Multiset<String> found, Multiset<String> expected) {
    assertThat(
            Stream.concat(
                Multisets.difference(found, expected).stream().map(item -> "\ntoo many: " + item),
                Multisets.difference(expected, found).stream().map(item -> "\nmissing: " + item)))
        .as(what)
        .isEmpty();
  }

  /**
   * Each document with its text and fields. Their order depends on the history, and so does {@code
   * file.modified}, which a document keeps while its file grows.
   */
  private static Multiset<String> rows(Api api, String index) {
    String rows = api.get("/rows?index=" + index).expect(200).text();
    return HashMultiset.create(
        rows.replaceAll("\"file.modified\":\"[^\"]*\",?", "").lines().toList());
  }

  /** Each term with each of its documents and counts. */
  private static Multiset<String> postings(Api api, String index) {
    Multiset<String> postings = HashMultiset.create();
    for (String line : api.export(index).lines().toList()) {
      String[] termAndPostings = line.split("\t", 2);
      for (String posting : Splitter.on(';').omitEmptyStrings().split(termAndPostings[1])) {
        postings.add(termAndPostings[0] + " " + posting);
      }
    }
    return postings;
  }

  private static Multiset<String> serials(Multiset<String> postings) {
    return postings.stream()
        .map(posting -> posting.substring(0, posting.indexOf(' ')))
        .filter(LogKind.SERIAL.asMatchPredicate())
        .collect(Collectors.toCollection(HashMultiset::create));
  }
}
