package io.termdex.job;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.index.Indexes;
import io.termdex.index.manifest.ImportLog;
import io.termdex.index.manifest.IndexName;
import io.termdex.input.Fingerprints;
import io.termdex.source.fs.InputFile;
import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Service;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.compress.archivers.examples.Expander;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Opens a storage root of format 2: that of {@link StoredFormat1IT}, to which more was added until
 * a kill. Never write the fixture anew: it stands for what users have on their disks.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StoredFormat2IT extends Format2Answers {
  private static final Path FIXTURE = Path.of("src/test/resources/stored-format-2.zip");
  private static PackagedService packaged;
  private static Service service;
  private static Api api;

  @BeforeAll
  static void start(@TempDir Path home) throws Exception {
    packaged = new PackagedService(home);
    new Expander().expand(FIXTURE, packaged.storageRoot());
    assertThat(packaged.check()).contains("Indexes: 11.", "Damaged files: 0.");
    service =
        Service.start(
            packaged.storageRoot(),
            "termdex.jobs.retention=36500d",
            "termdex.cleanup.grace=0s",
            "termdex.cleanup.interval=200ms");
    api = service.api();
  }

  @Override
  Api api() {
    return api;
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @Test
  void aPrefixThatWasDeletedAsTypedIsStillNoGlob() {
    api.delete("/documents?index=files&sourcePrefix=" + Api.encode("run[1]/"))
        .problem(400, "invalid_parameter");

    assertThat(api.counts("files", "kept")).containsOnlyKeys("run1/x.txt");
  }

  @Test
  void anImportedFileIsStillKnown() throws IOException {
    long length = "ERROR disk lost\n".length();
    long modifiedAt = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();
    var file =
        new InputFile(
            InputFile.Kind.LISTED, DAY_2, URI.create(DAY_2), 0, length, modifiedAt, Set.of());
    var logs = new IndexName("logs");
    var index = service.context().getBean(Indexes.class).get(logs);
    var mirror = service.context().getBean(MirrorService.class).get(logs, "app");

    try (ImportLog log = ImportLog.open(index.folder(), index.manifest().importLog())) {
      assertThat(new Fingerprints(mirror.settings().options()).isUnchanged(file, log.take(DAY_2)))
          .isTrue();
    }
  }

  @Test
  void aMirrorKeepsItsSettingsAndState() {
    JsonNode mirror = api.get("/indexes/logs/mirrors/app").json();

    assertThat(mirror.at("/paths/0").asString()).isEqualTo(INPUTS + "logs");
    assertThat(mirror.path("every").asString()).isEqualTo("36500d");
    assertThat(mirror.path("maxAge").asString()).isEqualTo("36000d");
    assertThat(mirror.path("pattern").asString()).isEqualTo("^(?<level>\\S+)");
    assertThat(mirror.at("/skipped/0/document").asString()).isEqualTo(INPUTS + "logs/day=2/core");
    JsonNode pass = api.get("/jobs/" + mirror.path("lastJob").asString()).json();
    assertThat(pass.at("/input/mirror").asString()).isEqualTo("app");
    assertThat(pass.at("/result/deleted").asInt()).isOne();
  }

  @Test
  void endedJobsAreListedWithWhatTheySkipped() {
    assertThat(jobs("index=files").valueStream().map(job -> job.path("type").asString()))
        .endsWith("delete", "add", "compact", "add", "add");
    assertThat(jobs("index=german&state=failed").at("/0/error/code").asString())
        .isEqualTo("all_skipped");
    JsonNode skipped =
        api.get("/jobs/" + newestJob("index=files&state=partial") + "/skipped").json();
    assertThat(skipped.findValuesAsString("document")).containsExactly("latin.txt");
    assertThat(skipped.findValuesAsString("code")).containsExactly("undecodable");
  }

  /** An upload, two texts and the deletion of one were waiting, and another upload was cut off. */
  @Test
  void jobsThatWereWaitingRun() {
    api.finished(newestJob("index=queued"));

    assertThat(jobs("index=queued").findValuesAsString("state"))
        .containsExactly("succeeded", "succeeded", "succeeded");
    assertThat(api.export("queued")).isEqualTo("waited\tu.txt:1;inline:2;\n");
    assertThat(packaged.storageRoot().resolve("receiving")).isEmptyDirectory();
  }

  @Test
  void aJobThatWasRunningStartsAfresh() {
    assertThat(api.finished(newestJob("index=interrupted")).path("state").asString())
        .isEqualTo("succeeded");
    assertThat(api.export("interrupted")).isEqualTo("busy\tbusy.txt.gz:2;\n");
  }

  @Test
  void aDeletedIndexStaysSoAndItsFilesGo() {
    api.get("/indexes/removed").problem(404, "index_not_found");

    Path root = packaged.storageRoot();
    await().untilAsserted(() -> assertThat(root.resolve("deleted")).isEmptyDirectory());
    assertThat(root.resolve("indexes").toFile().list()).hasSize(11);
  }

  @Test
  @Order(Integer.MAX_VALUE) // It changes the indexes.
  void everyIndexTakesChangesAndACompaction() throws Exception {
    assertThat(service.segmentFormats("default")).containsExactly(1, 1, 1, 2);
    List<String> indexes = List.of("default", "files", "german", "logs", "rows", "records");
    for (String index : indexes) {
      api.add(index, Upload.of("extra.txt", "xylo xylo"));
      assertThat(api.counts(index, "xylo")).isEqualTo(Map.of("extra.txt", 2L));
      api.succeeded(api.delete("/documents?id=extra.txt&index=" + index));
      compact(index);
    }

    segmentsOfBothFormatsAnswerTogether();
    filesHaveTheirTermsPositionsAndText();
    punctuationIsThere();
    anIndexKeepsItsLanguage();
    linesHaveTheirNumbersAndFields();
    manyRecordsWithNoStoredTextHaveTheirColumns();
    recordsHaveTheirIdsAndEveryKindOfValue();
    anImportedFileIsStillKnown();

    api.succeeded(
        api.post("/jobs/" + newestJob("index=files&state=partial") + "/retry?charset=ISO-8859-1"));
    for (String index : List.of("default", "files")) {
      api.add(index, Upload.of("replaced.txt", "word word word"));
      api.succeeded(api.delete("/documents?id=long.txt&source=docs.zip&index=" + index));
      compact(index);
    }
    assertThat(api.counts("files", "café")).containsOnlyKeys("latin.txt");
    assertThat(api.counts("files", "word")).isEqualTo(Map.of("replaced.txt", 3L));
    assertThat(api.counts("default", "word"))
        .containsExactly(
            entry("app.log#L1", 1L),
            entry("r1", 1L),
            entry("file:/srv/corpus/a.txt", 1L),
            entry("new/later.txt", 2L),
            entry("replaced.txt", 3L));
    service.close();
    assertThat(packaged.check()).contains("Indexes: 11.", "Damaged files: 0.");
  }

  private static void compact(String index) {
    api.succeeded(api.post("/indexes/" + index + "/compact"));
    assertThat(api.get("/indexes/" + index).json().path("segmentCount").asInt()).as(index).isOne();
  }

  private static JsonNode jobs(String query) {
    return api.get("/jobs?" + query).json().path("jobs");
  }

  private static String newestJob(String query) {
    return jobs(query).at("/0/id").asString();
  }
}
