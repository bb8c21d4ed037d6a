package io.termdex.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.termdex.index.Indexes;
import io.termdex.index.Snapshot;
import io.termdex.index.manifest.ImportLog;
import io.termdex.index.manifest.IndexName;
import io.termdex.input.Fingerprints;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.InputFile;
import io.termdex.storage.checksum.Json;
import io.termdex.testing.Api;
import io.termdex.testing.Service;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.commons.compress.archivers.examples.Expander;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Opens a storage root that version 1.0.0 wrote. Never write the fixture anew: it stands for what
 * users have on their disks.
 */
class StoredFormat1IT {
  static final Path FIXTURE = Path.of("src/test/resources/stored-format-1.zip");

  private static Service service;
  private static Api api;

  @BeforeAll
  static void start(@TempDir Path home) throws IOException {
    service = Service.start(unpack(home), "termdex.jobs.retention=36500d");
    api = service.api();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  /** The index has a compacted segment, a newer one, two partitions in each, and deletions. */
  @Test
  void everyKindOfDocumentIsThere() {
    assertThat(api.export("default"))
        .isEqualTo(
            """
            again\treplaced.txt:1;
            first\tapp.log#L1:1;
            imported\tfile:/srv/corpus/a.txt:1;
            long\tlong.txt:20000;
            record\tr1:1;
            third\tapp.log#L3:1;
            word\tapp.log#L1:1;app.log#L3:1;docs.zip!/in/z.txt:1;long.txt:1;r1:1;\
            file:/srv/corpus/a.txt:1;replaced.txt:2;
            zipped\tdocs.zip!/in/z.txt:1;
            引\tr1:1;
            索\tr1:1;
            """);
    assertThat(api.counts("default", "索引")).containsOnlyKeys("r1");
    assertThat(api.get("/terms/word?sourcePrefix=docs.zip").json().path("totalCount").asInt())
        .isEqualTo(1);
    assertThat(api.get("/terms/word?sourcePrefix=app.log").json().path("totalCount").asInt())
        .isEqualTo(2);
    assertThat(api.get("/search?q=word").json().at("/hits/0/document").asString())
        .isEqualTo("replaced.txt");
  }

  @Test
  void textAndPositionsAreThere() {
    JsonNode posting =
        api.get("/terms/word?sourcePrefix=long&positions=true&snippets=true")
            .json()
            .at("/postings/0");

    assertThat(posting.at("/positions/0").asInt()).isEqualTo(20_000);
    assertThat(posting.at("/snippets/0/match").asString()).isEqualTo("WORD");
    assertThat(posting.at("/snippets/0/line").asInt()).isEqualTo(20_001);
    assertThat(api.get("/documents/text?id=long.txt").text())
        .isEqualTo("long\n".repeat(20_000) + "WORD");
  }

  @Test
  void anIndexKeepsItsAnalyzerAndTakesMore() {
    assertThat(api.counts("english", "runs")).containsExactly(entry("e.txt", 2L));

    api.succeeded(
        api.post(
            "/documents?wait=true&index=english",
            "{\"documents\": [{\"id\": \"f.txt\", \"text\": \"run\"}]}"));
    api.succeeded(api.post("/indexes/english/compact?wait=true"));

    assertThat(api.export("english")).isEqualTo("run\te.txt:2;f.txt:1;\n");
  }

  @Test
  void anIndexOf100AnswersAsItDid() {
    api.add("mixed", Upload.of("later.txt", "zero zero"));

    assertThat(api.get("/indexes/mixed").json().path("analyzerVersion").asInt()).isEqualTo(1);
    assertThat(api.lookUp("mixed", "zero.zero").path("match").asString()).isEqualTo("tokens");
    assertThat(api.counts("mixed", "zero.zero")).containsOnlyKeys("later.txt");
  }

  @Test
  void documentsOf100HaveNoFieldsAlsoAfterACompaction(@TempDir Path home) throws IOException {
    try (Service own = Service.start(unpack(home))) {
      Api ownApi = own.api();
      ownApi.get("/fields").problem(409, "fields_not_stored");
      ownApi.add("default", Upload.of("new/a.txt", "word"));
      for (int round = 0; round < 2; round++) {
        ownApi.get("/counts?by=file.name").problem(409, "fields_not_stored");
        assertThat(
                ownApi
                    .get("/counts?by=file.name&sourcePrefix=new/")
                    .json()
                    .findValuesAsString("value"))
            .containsExactly("a.txt");
        ownApi.succeeded(ownApi.post("/indexes/default/compact"));
      }
    }
  }

  @Test
  void anImportedFileIsStillKnown() throws IOException {
    String source = "file:/srv/corpus/a.txt";
    var file =
        new InputFile(InputFile.Kind.LISTED, source, URI.create(source), 0, 13, 1000, Set.of());
    var index = service.context().getBean(Indexes.class).get(IndexName.DEFAULT);

    try (ImportLog log = ImportLog.open(index.folder(), index.manifest().importLog())) {
      assertThat(new Fingerprints(ReadOptions.DEFAULTS).isUnchanged(file, log.take(source)))
          .isTrue();
    }
  }

  @Test
  void endedJobsAreListed() {
    assertThat(jobs("default").valueStream().map(job -> job.path("type").asString()))
        .containsExactly("delete", "add", "add", "compact", "add", "add");
  }

  @Test
  void aPartialJobCanBeRetried() {
    String id = jobs("mixed").at("/0/id").asString();
    assertThat(api.get("/jobs/" + id + "/skipped").json().at("/skipped/0/document").asString())
        .isEqualTo("latin.txt");

    api.succeeded(api.post("/jobs/" + id + "/retry?wait=true&charset=ISO-8859-1"));

    assertThat(api.counts("mixed", "café")).containsOnlyKeys("utf8.txt", "latin.txt");
  }

  @Test
  void jobsThatWereWaitingRun() {
    api.finished(jobs("waiting").at("/0/id").asString());

    assertThat(api.export("waiting")).isEqualTo("waited\tw.txt:1;inline:1;\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"manifests", "queue"})
  void aLaterFormatIsRefused(String folder, @TempDir Path home) throws IOException {
    try (Stream<Path> files = Files.walk(unpack(home))) {
      for (Path file : files.filter(file -> file.getParent().endsWith(folder)).toList()) {
        String start = "{\"format\":4,\"value\":{}";
        CRC32C checksum = new CRC32C();
        checksum.update(start.getBytes(UTF_8));
        Files.writeString(file, start + ",\"crc32c\":\"%08x\"}\n".formatted(checksum.getValue()));
      }
    }

    assertThatThrownBy(() -> new Rig(home).close())
        .hasMessageContaining(folder)
        .hasMessageContaining("stored format 4")
        .hasMessageContaining("Run the version that wrote it");
  }

  @Test
  void aBuildThatWasUnderWayIsStartedAfresh(@TempDir Path home) throws IOException {
    Path record = StoredFiles.find(unpack(home), "queue/.*343046.*");
    String build =
        """
        "build":{"jobs":["20261231-114115-343046"],"folder":"gone","planCount":1,\
        "segments":["20261231-114115-343046.1"],"crashes":0}""";
    Files.writeString(record, Files.readString(record).replace("\"build\":null", build));

    try (Rig rig = new Rig(home)) {
      JobView job = rig.await(rig.history.job(new JobId("20261231-114115-343046")));
      assertThat(job.state()).isEqualTo(JobState.SUCCEEDED);
    }
  }

  private static JsonNode jobs(String index) {
    return api.get("/jobs?index=" + index).json().path("jobs");
  }

  private static Path unpack(Path home) throws IOException {
    Path root = home.resolve("data");
    new Expander().expand(FIXTURE, root);
    return root;
  }

  @Test
  void anImportThatWasWaitingStillReplacesById(@TempDir Path home) throws IOException {
    Path record = StoredFiles.find(unpack(home), "queue/.*343046.*");
    Path inputs = Files.createDirectories(home.resolve("inputs")).toRealPath();
    Files.writeString(inputs.resolve("a.jsonl"), "{\"id\":7,\"t\":\"update\"}\n{\"t\":\"plain\"}");
    JsonNode job = Json.MAPPER.readTree(Files.readString(record));
    ((ObjectNode) job.path("request"))
        .put("kind", "LISTED")
        .putArray("paths")
        .add("file:" + inputs);
    Files.writeString(record, job.toString());

    try (Rig rig = new Rig(home)) {
      rig.await(rig.history.job(new JobId("20261231-114115-343046")));
      try (Snapshot index = rig.indexes.acquire(new IndexName("waiting"))) {
        assertThat(Contents.counts(index))
            .containsEntry("update", Map.of("7", 1))
            .containsKey("plain");
      }
    }
  }
}
