package io.termdex.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.table.RemoteLake;
import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Reply;
import io.termdex.testing.TestCluster;
import io.termdex.testing.TestMinio;
import io.termdex.testing.TestS3;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;
import tools.jackson.databind.JsonNode;

/** Imports from S3, WebHDFS and a mount table, with the packaged jar. */
class SourcesIT {
  private static final String[] NO_METADATA_IN_CONTAINERS =
      Stream.of(
              MRJobConfig.MAP_JAVA_OPTS,
              MRJobConfig.REDUCE_JAVA_OPTS,
              MRJobConfig.MR_AM_COMMAND_OPTS)
          .map(options -> "termdex.hadoop.properties." + options + "=" + TestS3.NO_METADATA)
          .toArray(String[]::new);

  @TempDir static Path folder;
  private static TestS3 s3;
  private static Configuration tableWriter;
  private static PackagedService local;

  @BeforeAll
  static void start() throws IOException {
    s3 = new TestS3(folder.resolve("s3"));
    // Most writers of tables call S3 "s3:", a scheme that the service's Hadoop does not know.
    tableWriter = s3.configuration();
    tableWriter.set("fs.s3.impl", S3AFileSystem.class.getName());
    local =
        service("local")
            .settings("termdex.allowed-paths=s3a://corpus/in,s3a://corpus/lake")
            .start();
  }

  @AfterAll
  static void stop() throws IOException {
    local.close();
    FileSystem.get(URI.create("s3://corpus"), tableWriter).close();
    s3.close();
  }

  @Test
  void readsS3InProcessAndKeepsNoKey() throws IOException {
    String first = s3.write("in/a b.txt", "word word");
    String second = s3.write("in/16:00/c.txt", "word");
    String outside = s3.write("other/d.txt", "word");
    Api api = local.api();
    api.importPaths("s3", "s3a://corpus/in");
    assertThat(api.counts("s3", "word")).isEqualTo(Map.of(first, 2L, second, 1L));
    assertThat(api.importPaths("s3", "s3a://corpus/in/*").at("/result/unchanged").asInt())
        .isEqualTo(2);
    ask(api, outside).problem(403, "path_not_allowed");
    ask(api, "s3a://corpus/in/none").problem(400, "path_not_found");
    Reply refused =
        ask(api, "s3a://%s:%s@corpus/in".formatted(TestS3.ACCESS_KEY, TestS3.SECRET_KEY));
    refused.problem(400, "invalid_path");
    assertNoKey("the reply", refused.bytes());
    assertNoKeyUnder(folder.resolve("local"));
  }

  @Test
  void aMirrorFollowsTablesOnS3WhoseMetadataSaysS3() throws IOException {
    var lake = new RemoteLake("s3://corpus/lake", tableWriter);
    String dataFile = lake.iceberg().files().get(0).file().location();
    assertThat(dataFile).startsWith("s3://");
    String mirror = "/indexes/lake/mirrors/s3";
    Api api = local.api();
    api.put(mirror + "?wait=true", Map.of("paths", List.of("s3a://corpus/lake"))).expect(201);
    lake.assertFirstVersionIn(api, "lake");

    lake.writeSecondVersion();
    JsonNode passed = api.post(mirror + "/run?wait=true").expect(200).json();

    assertThat(passed.path("state").asString()).as("%s", passed).isEqualTo("current");
    lake.assertSecondVersionIn(api, "lake");
    assertThat(api.counts("lake", "kim"))
        .containsOnlyKeys(dataFile.replace("s3://", "s3a://") + "#R3");
    JsonNode again = api.importPaths("lake", "s3a://corpus/lake").path("result");
    assertThat(again.path("unchanged").asInt()).as("%s", again).isEqualTo(4);
  }

  @Test
  void readsEachFileSystemOnYarnAndLeavesNoKeyInTheHistory() throws IOException {
    TestCluster cluster = TestCluster.shared();
    URI inputs = cluster.newFolder();
    URI root = URI.create(inputs + "/root");
    String web =
        "webhdfs://" + cluster.configuration().get("dfs.namenode.http-address") + inputs.getPath();
    cluster.write(inputs, "a.txt", "word");
    String object = s3.write("yarn/b.txt", "word word");
    try (var service =
        service("yarn")
            .settings(cluster.settings(root))
            .settings(
                "termdex.allowed-paths=s3a://corpus/yarn,viewfs://all/," + web,
                "termdex.hadoop.properties[fs.viewfs.mounttable.all.link./data]=" + inputs)
            .settings(NO_METADATA_IN_CONTAINERS)
            .start()) {
      Api api = service.api();
      JsonNode job = api.importPaths("all", object, web, "viewfs://all/");
      assertThat(api.counts("all", "word"))
          .isEqualTo(Map.of(object, 2L, web + "/a.txt", 1L, "viewfs://all/data/a.txt", 1L));
      ask(api, web + "/root").problem(403, "path_not_allowed");
      ask(api, "viewfs://all/data/root").problem(403, "path_not_allowed");

      assertNoKeyInTheHistoryOf(job, cluster);
      assertThat(keylessFiles(cluster.hdfs(), root.getPath())).isNotEmpty();
      assertNoKeyUnder(folder.resolve("yarn"));
      assertNoKeyUnder(cluster.home().resolve("containers"));
    }
  }

  @Test
  void aJobOnYarnHasItsInputAndItsRootOnS3AndLeavesNoKey() throws IOException {
    TestCluster cluster = TestCluster.shared();
    TestMinio minio = TestMinio.shared();
    URI root = minio.newRoot();
    URI inputs = minio.newRoot();
    minio
        .client()
        .putObject(
            request -> request.bucket(inputs.getHost()).key(TestMinio.prefix(inputs) + "a.txt"),
            RequestBody.fromString("word other word"));
    try (var service =
        new PackagedService(folder.resolve("root"))
            .jvmFlags(TestS3.NO_METADATA)
            .settings(TestMinio.settings(minio.port()))
            .settings(cluster.settings(root))
            .settings(NO_METADATA_IN_CONTAINERS)
            .settings("termdex.allowed-paths=" + inputs)
            .start()) {
      JsonNode job = service.api().importPaths("default", inputs.toString());

      assertThat(service.api().counts("default", "word")).isEqualTo(Map.of(inputs + "/a.txt", 2L));
      assertNoKeyInTheHistoryOf(job, cluster);
    }
    assertThat(minio.objects(root).keySet())
        .isNotEmpty()
        .allSatisfy(
            path ->
                assertNoKey(
                    path,
                    minio
                        .client()
                        .getObjectAsBytes(
                            request ->
                                request.bucket(root.getHost()).key(TestMinio.prefix(root) + path))
                        .asByteArray()));
    assertNoKeyUnder(folder.resolve("root"));
    assertNoKeyUnder(cluster.home().resolve("containers"));
  }

  @Test
  void aFileThatIsStillOpenIsNotCutShortOverWebHdfs() throws IOException {
    TestCluster cluster = TestCluster.shared();
    URI inputs = cluster.newFolder();
    String web =
        "webhdfs://" + cluster.configuration().get("dfs.namenode.http-address") + inputs.getPath();
    cluster.write(inputs, "closed.log", "word\n");
    cluster.write(inputs, "empty.log", "");
    try (var open = cluster.hdfs().create(new org.apache.hadoop.fs.Path(inputs + "/open.log"));
        var service = service("web").settings("termdex.allowed-paths=" + web).start()) {
      for (int lines : List.of(10, 990)) {
        open.writeBytes("word\n".repeat(lines));
        open.hflush();
      }

      JsonNode job = service.api().finished(ask(service.api(), web));

      assertThat(job.path("skipped").findValuesAsString("code")).isEmpty();
      assertThat(service.api().counts("default", "word"))
          .isEqualTo(Map.of(web + "/closed.log", 1L, web + "/open.log", 1000L));
    }
  }

  private static PackagedService service(String name) throws IOException {
    return new PackagedService(folder.resolve(name))
        .jvmFlags(TestS3.NO_METADATA)
        .settings(s3.settings());
  }

  private static Reply ask(Api api, String path) {
    return api.post("/documents", Map.of("paths", List.of(path)));
  }

  private static void assertNoKeyInTheHistoryOf(JsonNode job, TestCluster cluster) {
    String history = job.at("/hadoop/jobId").asString() + "_conf.xml";
    await()
        .ignoreExceptions()
        .untilAsserted(
            () -> assertThat(keylessFiles(cluster.hdfs(), "/user/history")).contains(history));
  }

  /** The names of the files under a folder of HDFS, none of which may hold a key. */
  private static List<String> keylessFiles(FileSystem hdfs, String top) throws IOException {
    List<String> names = new ArrayList<>();
    for (var files = hdfs.listFiles(new org.apache.hadoop.fs.Path(top), true); files.hasNext(); ) {
      var file = files.next().getPath();
      try (InputStream bytes = hdfs.open(file)) {
        assertNoKey(file, bytes.readAllBytes());
        names.add(file.getName());
      } catch (FileNotFoundException e) {
        // The service and the history server go on tidying up.
      }
    }
    return names;
  }

  private static void assertNoKeyUnder(Path top) throws IOException {
    try (Stream<Path> files = Files.walk(top)) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(path -> !path.toString().endsWith(".jar"))
              .toList()) {
        assertNoKey(file, Files.readAllBytes(file));
      }
    }
  }

  private static void assertNoKey(Object place, byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    assertThat(text.contains(TestS3.ACCESS_KEY) || text.contains(TestS3.SECRET_KEY))
        .as("a key in %s", place)
        .isFalse();
  }
}
