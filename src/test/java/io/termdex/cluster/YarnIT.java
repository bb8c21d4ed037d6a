package io.termdex.cluster;

import static io.termdex.cluster.Applications.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.RichFiles;
import io.termdex.source.blocks.AvroFileTest;
import io.termdex.source.lake.Tables;
import io.termdex.table.RemoteLake;
import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Reply;
import io.termdex.testing.Service;
import io.termdex.testing.TestCluster;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.orc.CompressionKind;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The packaged jar, with its tasks in containers of their own. */
class YarnIT {
  private static final TestCluster CLUSTER = TestCluster.shared();
  private static final URI INPUTS = CLUSTER.newFolder();
  private static final URI ROOT = CLUSTER.newFolder();
  private static final int LINES = 12_000;

  @TempDir static java.nio.file.Path folder;
  private static PackagedService service;
  private static Api api;

  @BeforeAll
  static void start() throws IOException {
    service =
        new PackagedService(folder.resolve("service"))
            .settings(CLUSTER.settings(ROOT))
            .settings(
                "termdex.allowed-paths=" + INPUTS,
                "termdex.yarn.queue=indexing",
                "termdex.yarn.task-memory=1536MB",
                "termdex.yarn.reducers=2",
                "termdex.hadoop.properties.mapreduce.input.fileinputformat.split.maxsize=100000")
            .start();
    api = service.api();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @Test
  void importWhoseTasksAreKilledEqualsTheInProcessRunAndCompacts() throws Exception {
    URI logs = URI.create(INPUTS + "/logs");
    String log = CLUSTER.write(logs, "app.log", numberedLines());
    CLUSTER.write(logs, "a,b[1] ${x}.txt", "Straße 12:30\n倒排索引 common\n");
    String target = "/documents?unit=line&index=logs";
    Map<String, Object> request = Map.of("paths", List.of(logs.toString()));

    Reply accepted = api.post(target, request);
    String attempt =
        Applications.submitted(api, accepted)
            .at("/hadoop/jobId")
            .asString()
            .replace("job", "attempt");
    killContainer(attempt + "_m_000001_0");
    killContainer(attempt + "_r_000001_0");
    JsonNode job = api.succeeded(accepted);

    assertThat(api.export("logs")).isEqualTo(exportInProcess(target, request));
    for (int line : List.of(1, LINES / 2, LINES)) {
      assertThat(api.counts("logs", "line" + line)).containsOnlyKeys(log + "#L" + line);
    }
    ApplicationReport application = Applications.of(job);
    assertThat(application.getQueue()).endsWith("indexing");
    assertThat(job.at("/hadoop/trackingUrl").asString())
        .contains(application.getApplicationId().toString());
    assertThat(job.at("/hadoop/counters/Termdex/DOCUMENTS").asLong()).isEqualTo(LINES + 2);
    Counters counters = countersOf(job);
    assertThat(counters.findCounter(JobCounter.TOTAL_LAUNCHED_MAPS).getValue()).isGreaterThan(3);
    assertThat(counters.findCounter(JobCounter.TOTAL_LAUNCHED_REDUCES).getValue()).isGreaterThan(2);
    assertThat(counters.findCounter(JobCounter.DATA_LOCAL_MAPS).getValue()).isPositive();

    api.succeeded(api.delete("/documents?index=logs&id=" + Api.encode(log + "#L7")));
    String beforeCompaction = api.export("logs");
    JsonNode compaction = api.succeeded(api.post("/indexes/logs/compact"));
    assertThat(Applications.allFor(compaction)).hasSize(1);
    assertThat(api.export("logs")).isEqualTo(beforeCompaction).doesNotContain("line7\t");
    assertThat(CLUSTER.hdfs().listStatus(new Path(ROOT + "/jars"))).hasSize(1);
  }

  @Test
  void extractsTextInAContainerAndReadsFilesAsTheyWereListed() throws Exception {
    URI mixed = URI.create(INPUTS + "/mixed");
    String pdf = CLUSTER.write(mixed, "a.pdf", RichFiles.pdf(List.of("portable word")));
    String docx = CLUSTER.write(mixed, "b.docx", RichFiles.docx("office word"));
    String grows = CLUSTER.write(mixed, "grows.txt", "half a wo");
    String vanishes = CLUSTER.write(mixed, "vanishes.txt", "word");

    Reply accepted = api.post("/documents?index=mixed", Map.of("paths", List.of(mixed.toString())));
    Applications.submitted(api, accepted);
    try (OutputStream more = CLUSTER.hdfs().append(new Path(grows))) {
      more.write(new byte[] {'r', 'd'});
    }
    CLUSTER.hdfs().delete(new Path(vanishes), false);
    JsonNode job = api.finished(accepted);

    assertThat(job.path("state").asString()).as("%s", job).isEqualTo("partial");
    assertThat(job.path("skipped").findValuesAsString("document")).containsOnly(vanishes);
    assertThat(api.counts("mixed", "word")).containsOnlyKeys(pdf, docx);
    assertThat(api.counts("mixed", "wo")).containsOnlyKeys(grows);
  }

  @Test
  void mappersShareACsvFileWhoseCellsSpanLines() throws Exception {
    URI tables = URI.create(INPUTS + "/tables");
    String row = "common,\"one\ntwo,three\"\n";
    String csv = CLUSTER.write(tables, "a.csv", "word,note\n" + row.repeat(LINES) + "last,row\n");

    JsonNode job =
        api.succeeded(api.post("/documents?unit=record&index=csv", Map.of("paths", List.of(csv))));

    assertThat(job.at("/hadoop/counters/TaskCounter/MAP_INPUT_RECORDS").asLong()).isGreaterThan(2);
    assertThat(job.at("/result/documents").asLong()).isEqualTo(LINES + 1);
    assertThat(api.counts("csv", "last")).containsOnlyKeys(csv + "#L" + (2 * LINES + 2));
  }

  @Test
  void readsTablesAndACrawlInOneJob() throws Exception {
    URI lake = URI.create(INPUTS + "/lake");
    byte[] word = "word".getBytes(UTF_8);
    String parquet =
        CLUSTER.write(
            lake,
            "a.parquet",
            Tables.parquet(
                folder,
                "required binary text (STRING);",
                2,
                options -> options.withCompressionCodec(CompressionCodecName.ZSTD),
                (row, number) -> row.add("text", "word")));
    String orc =
        CLUSTER.write(
            lake,
            "b.orc",
            Tables.orc(
                folder,
                "text:string",
                2,
                CompressionKind.ZSTD,
                (columns, number) ->
                    ((BytesColumnVector) columns[0]).setRef(0, word, 0, word.length)));
    String avro =
        CLUSTER.write(
            lake,
            "c.avro",
            AvroFileTest.avro(
                "deflate", "{'name':'text','type':'string'}", List.of("{'text':'word'}")));
    String warc =
        CLUSTER.write(
            lake,
            "d.warc",
            "WARC/1.0\r\nWARC-Type: conversion\r\nWARC-Target-URI: http://a.test/\r\nContent-Type: text/plain\r\nContent-Length: 4\r\n\r\nword\r\n\r\n");

    api.succeeded(api.post("/documents?index=lake", Map.of("paths", List.of(lake.toString()))));

    assertThat(api.counts("lake", "word"))
        .containsOnlyKeys(
            parquet + "#R1", parquet + "#R2", orc + "#R1", orc + "#R2", avro + "#R1", warc + "#R1");
  }

  @Test
  void followsTablesOfDeltaLakeAndIcebergOverTwoVersions() throws Exception {
    String path = INPUTS + "/versioned";
    var lake = new RemoteLake(path, CLUSTER.configuration());
    assertThat(Applications.allFor(api.importPaths("versioned", path))).hasSize(1);
    lake.assertFirstVersionIn(api, "versioned");

    lake.writeSecondVersion();
    JsonNode job = api.importPaths("versioned", path);

    lake.assertSecondVersionIn(api, "versioned");
    assertThat(Applications.allFor(job)).hasSize(1);
    assertThat(job.at("/hadoop/counters/Termdex/DOCUMENTS").asLong()).isEqualTo(2);
    assertThat(Applications.allFor(api.importPaths("versioned", path))).isEmpty();
  }

  @Test
  void cancelKillsTheApplicationAndPublishesNothing() throws Exception {
    Reply accepted = api.upload("/documents?index=cancelled", Upload.of("a.txt", "one"));
    JsonNode job = Applications.submitted(api, accepted);

    JsonNode cancelled = api.post("/jobs/" + job.path("id").asString() + "/cancel").json();

    assertThat(cancelled.path("state").asString()).isEqualTo("cancelled");
    patiently()
        .until(() -> Applications.of(job).getYarnApplicationState() == YarnApplicationState.KILLED);
    String staging = "/user/*/.staging/" + job.at("/hadoop/jobId").asString();
    patiently().until(() -> CLUSTER.hdfs().globStatus(new Path(staging)).length == 0);
    assertThat(api.counts("cancelled", "one")).isEmpty();
  }

  @Test
  void replicaShowsARunningJobAndItsApplication() throws Exception {
    try (Service replica = startBeside(ROOT, "termdex.read-only=true")) {
      Reply accepted = api.upload("/documents?index=watched", Upload.of("a.txt", "one"));

      JsonNode seen = Applications.submitted(replica.api(), accepted);

      assertThat(seen.path("state").asString()).isEqualTo("running");
      assertThat(seen.path("hadoop"))
          .isEqualTo(Applications.submitted(api, accepted).get("hadoop"));
      api.delete("/indexes/watched").expect(204);
    }
  }

  @Test
  void unknownQueueFailsTheJobByName() {
    try (Service other = startBeside(CLUSTER.newFolder(), "termdex.yarn.queue=misspelt")) {
      JsonNode job = other.api().finished(other.api().upload("/documents", Upload.of("a", "b")));
      assertThat(job.at("/error/detail").asString()).contains("unknown queue: misspelt");
    }
  }

  @Test
  void noPathOrGlobLeavesTheAllowedFolder() throws IOException {
    String outside =
        new Path(CLUSTER.write(CLUSTER.newFolder(), "secret.txt", "secret")).getParent().getName();
    CLUSTER.write(URI.create(INPUTS + "-sibling"), "secret.txt", "secret");
    CLUSTER.write(INPUTS, "open.txt", "open");

    for (String path :
        List.of(
            INPUTS + "/../" + outside,
            INPUTS + "/{../" + outside + ",open.txt}",
            INPUTS + "/\\.\\./" + outside + "/*",
            INPUTS + "-sibling",
            INPUTS + "*",
            INPUTS.getPath() + "/..",
            "/.reserved/raw/test/" + outside,
            ROOT.toString())) {
      Reply reply = api.post("/documents?index=guarded", Map.of("paths", List.of(path)));
      assertThat(reply.status()).as("%s: %s", path, reply).isBetween(400, 404);
    }
    assertThat(api.get("/jobs?index=guarded").json().path("jobs")).isEmpty();
  }

  private static Service startBeside(URI root, String setting) {
    return Service.start(folder.resolve("beside"), ArrayUtils.add(CLUSTER.settings(root), setting));
  }

  private static String numberedLines() {
    return IntStream.rangeClosed(1, LINES)
        .mapToObj(
            line -> "line%d common w%d%s".formatted(line, line % 97, line % 3 == 0 ? "\r\n" : "\n"))
        .collect(Collectors.joining());
  }

  private static void killContainer(String attempt) {
    patiently()
        .until(() -> CLUSTER.containers(attempt), found -> !found.isEmpty())
        .forEach(ProcessHandle::destroyForcibly);
  }

  private static String exportInProcess(String target, Object request) {
    try (Service local =
        Service.start(
            folder.resolve("local"),
            "termdex.hadoop.conf-dir=" + CLUSTER.confDir(),
            "termdex.hadoop.properties.mapreduce.framework.name=local",
            "termdex.allowed-paths=" + INPUTS)) {
      JsonNode job = local.api().succeeded(local.api().post(target, request));
      assertThat(job.at("/hadoop/jobId").asString()).startsWith("job_local");
      return local.api().export("logs");
    }
  }

  /** As the history server has them. */
  private static Counters countersOf(JsonNode job) throws Exception {
    JobID id = JobID.forName(job.at("/hadoop/jobId").asString());
    return new Cluster(CLUSTER.configuration()).getJob(id).getCounters();
  }
}
