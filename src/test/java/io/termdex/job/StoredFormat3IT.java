package io.termdex.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Service;
import io.termdex.testing.Upload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
 * Opens a storage root of format 3: two indexes of {@link StoredFormat2IT}, to which more was added
 * until a kill. Never write the fixture anew: it stands for what users have on their disks.
 *
 * <p>The fixture also has the files that the root imported, as they were a little later. A mount
 * table gives them the names that they had then, so their checkpoints and versions must still fit.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StoredFormat3IT extends Format3Answers {
  private static final Path FIXTURE = Path.of("src/test/resources/stored-format-3.zip");
  private static final String INPUTS = "viewfs://fixture/in/";
  private static final FileTime WRITTEN_AT = FileTime.from(Instant.parse("2026-12-02T00:00:00Z"));
  private static final String MIRROR = "/indexes/live/mirrors/app";

  private static PackagedService packaged;
  private static Service service;
  private static Api api;

  @BeforeAll
  static void start(@TempDir Path home) throws Exception {
    packaged = new PackagedService(home);
    new Expander().expand(FIXTURE, home);
    Path inputs = home.resolve("inputs").toRealPath();
    try (Stream<Path> files = Files.walk(inputs)) {
      for (Path file : files.toList()) {
        Files.setLastModifiedTime(file, WRITTEN_AT);
      }
    }
    assertThat(packaged.check()).contains("Indexes: 10.", "Damaged files: 0.");
    service =
        Service.start(
            packaged.storageRoot(),
            "termdex.jobs.retention=36500d",
            "termdex.allowed-paths=" + INPUTS,
            "termdex.hadoop.properties[fs.viewfs.mounttable.fixture.link./in]=" + inputs.toUri());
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

  /**
   * Since the last pass, app.log got the rest of its last event and one more, rows.jsonl got a row,
   * and old.log was rotated and compressed. The file core was refused, and still.log is as it was.
   */
  @Test
  void aMirrorGoesOnFromItsCheckpoints() {
    assertThat(api.groups("index=live&by=level"))
        .isEqualTo(Map.of("INFO", 3, "ERROR", 1, "WARN", 1));
    assertThat(api.get(MIRROR).json().at("/skipped/0/code").asString()).isEqualTo("binary");

    JsonNode mirror = api.post(MIRROR + "/run?wait=true").expect(200).json();

    JsonNode result = api.finished(mirror.path("lastJob").asString()).path("result");
    assertThat(result.path("documents").asInt()).as("%s", result).isEqualTo(4);
    assertThat(result.path("unchanged").asInt()).as("%s", result).isOne();
    assertThat(api.groups("index=live&by=level"))
        .isEqualTo(Map.of("INFO", 4, "ERROR", 1, "WARN", 2));
    assertThat(api.counts("live", "frame")).isEqualTo(Map.of(INPUTS + "live/app.log#L2", 2L));
    assertThat(api.counts("live", "yesterday")).containsOnlyKeys(INPUTS + "live/old.log.1.gz#L1");
    // The mirror reads times in Berlin's zone.
    assertThat(
            column(
                "live",
                "level",
                "filter=" + Api.encode("time:>2026-12-01T08:00:00Z") + "&sortBy=time"))
        .containsExactly("ERROR", "INFO");
  }

  /** The file had its header and "fig;1,5", and has got "plum;2,25". */
  @Test
  void anImportReadsOnlyTheNewRowOfATable() {
    JsonNode job =
        api.succeeded(
            api.post(
                "/documents?index=sheet&unit=record", Map.of("paths", List.of(INPUTS + "sheet"))));

    assertThat(job.at("/result/documents").asInt()).isOne();
    assertThat(column("sheet", "item", "sortBy=-price")).containsExactly("plum", "fig");
  }

  /**
   * Each table had lost a row. Since then the one of Delta Lake has lost two more, and the one of
   * Iceberg has lost one and got one.
   */
  @Test
  void tablesMoveOnFromTheirVersions() {
    assertThat(column("lake", "name", "sortBy=name"))
        .containsExactly("ann", "cy", "dee", "eve", "fay", "gus", "jon", "kim");

    JsonNode result = api.importPaths("lake", INPUTS + "lake").path("result");

    assertThat(result.path("documents").asInt()).as("%s", result).isOne();
    assertThat(result.path("deleted").asInt()).as("%s", result).isEqualTo(3);
    assertThat(column("lake", "name", "sortBy=name"))
        .containsExactly("cy", "dee", "eve", "fay", "kim", "lou");
  }

  @Test
  void aSkippedUploadCanBeRetried() {
    String job = api.get("/jobs?index=skips&state=partial").json().at("/jobs/0/id").asString();
    assertThat(api.get("/jobs/" + job + "/skipped").json().findValuesAsString("document"))
        .containsExactly("latin.txt");

    api.succeeded(api.post("/jobs/" + job + "/retry?charset=ISO-8859-1"));

    assertThat(api.counts("skips", "café")).containsOnlyKeys("latin.txt");
  }

  /** An upload was running. Another, an import, a delete by a filter and a compaction waited. */
  @Test
  void jobsThatHadNotEndedRun() {
    await()
        .untilAsserted(
            () ->
                assertThat(api.get("/jobs?index=queued").json().findValuesAsString("state"))
                    .hasSize(6)
                    .containsOnly("succeeded"));
    assertThat(api.export("queued"))
        .isEqualTo("busy\tbusy.txt.gz:2;\nwaited\tu.jsonl#L1:1;" + INPUTS + "late/late.txt:1;\n");
  }

  @Test
  @Order(Integer.MAX_VALUE) // It changes the indexes.
  void everyIndexTakesChangesAndACompaction() throws Exception {
    assertThat(service.segmentFormats("default")).containsExactly(1, 1, 1, 2, 3);
    assertThat(service.segmentFormats("records")).containsExactly(2, 2, 3);
    for (String index : api.get("/indexes").json().findValuesAsString("name")) {
      String before = api.export(index);
      api.add(index, Upload.of("extra.txt", "xylo xylo"));
      assertThat(api.counts(index, "xylo")).isEqualTo(Map.of("extra.txt", 2L));
      api.succeeded(api.delete("/documents?id=extra.txt&index=" + index));
      api.succeeded(api.post("/indexes/" + index + "/compact"));
      assertThat(service.segmentFormats(index)).as(index).containsExactly(3);
      assertThat(api.export(index)).isEqualTo(before);
    }

    segmentsOfThreeFormatsAnswerTogether();
    aRecordComesBackAsItCameIn();
    columnsOfTextAndTypedColumnsAnswerTogether();
    valuesKeepTheirSpellingAndHowTheyWereRead();
    manyRecordsHaveTheirPostingsAndColumns();
    aCompactedIndexWithNoTextKeepsItsLanguage();
    service.close();
    assertThat(packaged.check()).contains("Indexes: 10.", "Damaged files: 0.");
  }
}
