package io.termdex.cluster;

import static io.termdex.cluster.Applications.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Reply;
import io.termdex.testing.TestCluster;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.client.HdfsAdmin;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What happens to a job on YARN when the service, the cluster or the disk gives out. */
class OutageIT {
  private static final TestCluster CLUSTER = TestCluster.shared();
  private static final Configuration REAL = CLUSTER.configuration();

  private final URI root = CLUSTER.newFolder();
  private PackagedService service;

  @BeforeEach
  void unpack(@TempDir java.nio.file.Path folder) throws IOException {
    service = new PackagedService(folder).settings(CLUSTER.settings(root));
  }

  @AfterEach
  void stop() {
    service.close();
  }

  @Test
  void jobIsPickedUpAfterAKillAndAShutdownAndNotSubmittedAgain() throws Exception {
    Api api = service.start().api();
    JsonNode job = Applications.submitted(api, api.upload("/documents", Upload.of("a.txt", "one")));

    service.kill();
    service.start().stop();

    assertPickedUp(job);
  }

  @Test
  void withNoHistoryServerAnEndedJobIsPickedUpAndAFullDiskIsNamed() throws Exception {
    service.settings(
        hadoop(
            "mapreduce.jobhistory.address=" + Relay.deadAddress(), "mapreduce.map.maxattempts=1"));
    Api api = service.start().api();
    JsonNode job = Applications.submitted(api, api.upload("/documents", Upload.of("a.txt", "one")));
    service.kill();
    patiently()
        .until(
            () -> Applications.of(job).getYarnApplicationState() == YarnApplicationState.FINISHED);
    assertPickedUp(job);

    api = service.api();
    new HdfsAdmin(root, REAL).setSpaceQuota(new Path(root + "/indexes"), 1);
    JsonNode failed = api.finished(api.upload("/documents", Upload.of("b.txt", "one")));

    assertThat(failed.path("state").asString()).isEqualTo("failed");
    assertThat(failed.at("/error/detail").asString()).contains("DiskSpace quota", "is exceeded");
    assertThat(api.counts("default", "one")).containsOnlyKeys("a.txt");
  }

  @Test
  void jobsWaitForAClusterThatIsDownWhileLookupsGoOn() throws Exception {
    try (Relay resourceManager = new Relay(REAL.get("yarn.resourcemanager.address"))) {
      Api api = service.settings(resourceManagerPair(resourceManager)).start().api();
      api.put("/indexes/default", "{}").expect(201);
      api.awaitUp("/actuator/health");

      resourceManager.cut();
      Reply accepted = api.upload("/documents", Upload.of("a.txt", "one"));
      String job = "/jobs/" + accepted.json().path("id").asString();
      api.get("/actuator/health/cluster").expect(503);
      api.awaitUp("/actuator/health/readiness");
      patiently()
          .during(Duration.ofSeconds(5))
          .until(() -> api.get(job).json().path("state").asString().equals("queued"));
      assertThat(api.lookUp("default", "one").path("pendingJobs").asInt()).isEqualTo(1);

      resourceManager.mend();
      api.succeeded(accepted);
      assertThat(api.counts("default", "one")).containsOnlyKeys("a.txt");
    }
  }

  @Test
  void jobsThatAreAbandonedWhileTheClusterIsDownAreKilledAfterARestart() throws Exception {
    try (Relay resourceManager = new Relay(REAL.get("yarn.resourcemanager.address"))) {
      // The ApplicationMasters hang as they start, so only a kill can end them.
      service.settings(
          hadoop(
              "yarn.app.mapreduce.am.command-opts=-XX:+UnlockDiagnosticVMOptions -XX:+PauseAtStartup",
              "yarn.resourcemanager.address=" + resourceManager.address()));
      service.settings("termdex.cleanup.grace=0s", "termdex.cleanup.interval=200ms");
      Api api = service.start().api();
      Upload file = Upload.of("a.txt", "one");
      JsonNode cancelled = Applications.submitted(api, api.upload("/documents", file));
      JsonNode deleted = Applications.submitted(api, api.upload("/documents?index=gone", file));

      resourceManager.cut();
      api.post("/jobs/" + cancelled.path("id").asString() + "/cancel").expect(200);
      api.delete("/indexes/gone").expect(204);
      service.kill();
      service.start();
      assertThat(Applications.of(cancelled).getFinishTime()).isZero();
      assertThat(Applications.of(deleted).getFinishTime()).isZero();
      resourceManager.mend();

      for (JsonNode job : List.of(cancelled, deleted)) {
        patiently()
            .until(
                () ->
                    Applications.of(job).getYarnApplicationState() == YarnApplicationState.KILLED);
        awaitNone("/user/*/.staging/" + job.at("/hadoop/jobId").asString());
      }
      awaitNone(root + "/{launched,deleted}/*");
      awaitNone(root + "/indexes/*/segments/*");
    }
  }

  private static void awaitNone(String glob) {
    patiently().until(() -> CLUSTER.hdfs().globStatus(new Path(glob)).length == 0);
  }

  /** Jobs run in-process, since the NodeManager does not know this pair's name. */
  @Test
  void readinessFollowsAHighlyAvailableHdfs() throws Exception {
    try (Relay nameNode = new Relay(REAL.get("dfs.namenode.rpc-address"))) {
      service.settings(nameNodePair(nameNode)).settings(hadoop("mapreduce.framework.name=local"));
      Api api = service.settings("termdex.storage-root=hdfs://pair" + root.getPath()).start().api();
      api.add("default", Upload.of("a.txt", "one"));

      nameNode.cut();
      api.get("/actuator/health/readiness").expect(503);
      api.get("/actuator/health/liveness").expect(200);
      nameNode.mend();
      api.awaitUp("/actuator/health");
      assertThat(api.counts("default", "one")).containsOnlyKeys("a.txt");
    }
  }

  private void assertPickedUp(JsonNode before) throws Exception {
    Api api = service.start().api();
    JsonNode after = api.finished(before.path("id").asString());

    assertThat(after.path("state").asString()).as("%s", after).isEqualTo("succeeded");
    assertThat(after.at("/hadoop/jobId")).isEqualTo(before.at("/hadoop/jobId"));
    assertThat(Applications.allFor(after)).hasSize(1);
    assertThat(api.counts("default", "one")).isEqualTo(Map.of("a.txt", 1L));
  }

  /** The first of a pair is dead, so that every client has to fail over. */
  private static String[] nameNodePair(Relay live) {
    return hadoop(
        "fs.defaultFS=hdfs://pair",
        "dfs.nameservices=pair",
        "dfs.ha.namenodes.pair=dead,live",
        "dfs.namenode.rpc-address.pair.dead=" + Relay.deadAddress(),
        "dfs.namenode.rpc-address.pair.live=" + live.address(),
        "dfs.client.failover.proxy.provider.pair="
            + "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
  }

  private static String[] resourceManagerPair(Relay live) {
    return hadoop(
        "yarn.resourcemanager.ha.enabled=true",
        "yarn.resourcemanager.ha.rm-ids=dead,live",
        "yarn.resourcemanager.hostname.dead=127.0.0.1",
        "yarn.resourcemanager.hostname.live=127.0.0.1",
        "yarn.resourcemanager.address.dead=" + Relay.deadAddress(),
        "yarn.resourcemanager.address.live=" + live.address(),
        "yarn.resourcemanager.webapp.address.dead=" + Relay.deadAddress(),
        "yarn.resourcemanager.webapp.address.live="
            + REAL.get("yarn.resourcemanager.webapp.address"),
        "yarn.resourcemanager.scheduler.address.dead=" + Relay.deadAddress(),
        "yarn.resourcemanager.scheduler.address.live="
            + REAL.get("yarn.resourcemanager.scheduler.address"));
  }

  private static String[] hadoop(String... settings) {
    return Stream.of(settings).map("termdex.hadoop.properties."::concat).toArray(String[]::new);
  }
}
