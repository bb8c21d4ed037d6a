package io.termdex.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.model.Bind;
import io.termdex.testing.TestCluster;
import io.termdex.testing.Upload;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.BindMode;
import tools.jackson.databind.JsonNode;

class ContainerIT {
  private static final Upload FILE = Upload.of("报告.txt", "map reduce map");
  private static final Map<String, Long> MAP_COUNTS = Map.of("报告.txt", 2L);

  @BeforeEach
  void needsAnEngine() {
    TermdexContainer.assumeEngine();
  }

  @Test
  void keepsItsIndexesOnAVolume() throws Exception {
    DockerClient engine = DockerClientFactory.instance().client();
    String volume = engine.createVolumeCmd().exec().getName();
    try {
      try (var first = onVolume(volume)) {
        first.start();
        assertThat(first.execInContainer("id", "-u").getStdout()).isEqualTo("10001\n");
        assertThat(runHealthCheck(first)).isZero();
        first.stranger().get("/indexes").expect(401);
        first.api().add("default", FILE);
      }
      try (var second = onVolume(volume)) {
        second.start();
        assertThat(second.api().counts("default", "map")).isEqualTo(MAP_COUNTS);
      }
    } finally {
      engine.removeVolumeCmd(volume).exec();
    }
  }

  /** As the chart runs it on OpenShift. */
  @Test
  void runsJobsUnderANamelessUserOnAReadOnlyRoot(@TempDir Path folder) throws Exception {
    // Podman would add a name for the user to a file that is not mounted.
    Path users = Files.writeString(folder.resolve("passwd"), "root:x:0:0::/root:/bin/sh\n");
    try (var container = new TermdexContainer()) {
      container
          .withFileSystemBind(users.toString(), "/etc/passwd", BindMode.READ_ONLY)
          .withTmpFs(Map.of("/tmp", "rw,exec,mode=1777"))
          .withCreateContainerCmdModifier(
              create -> create.withUser("1000650000:0").getHostConfig().withReadonlyRootfs(true))
          .start();
      assertThat(container.execInContainer("whoami").getStderr()).contains("1000650000");

      container.api().add("default", FILE, Upload.of("page.html", "<p>shuffle</p>"));

      assertThat(container.api().counts("default", "map")).isEqualTo(MAP_COUNTS);
      assertThat(container.api().counts("default", "shuffle")).containsOnlyKeys("page.html");
      assertThat(runChartTest(container, TermdexContainer.KEY)).isZero();
      assertThat(runChartTest(container, "not-the-key")).isNotZero();
    }
  }

  @Test
  void submitsToACluster() throws Exception {
    TestCluster cluster = TestCluster.shared();
    URI input = cluster.newFolder();
    String file = cluster.write(input, "a.txt", "map reduce map");
    try (var container = new TermdexContainer()) {
      container
          .withFileSystemBind(cluster.confDir().toString(), "/conf", BindMode.READ_ONLY)
          .withEnv("HADOOP_USER_NAME", System.getProperty("user.name"))
          .withEnv("TERMDEX_HADOOP_CONFDIR", "/conf")
          .withEnv("TERMDEX_STORAGEROOT", cluster.newFolder().toString())
          .withEnv("TERMDEX_ALLOWEDPATHS", input.toString())
          .start();

      JsonNode job = container.api().importPaths("default", input.toString());

      assertThat(job.path("hadoop").path("jobId").asString()).matches("job_\\d+_\\d+");
      assertThat(container.api().counts("default", "map")).isEqualTo(Map.of(file, 2L));
    }
  }

  private static TermdexContainer onVolume(String volume) {
    return new TermdexContainer()
        .withCreateContainerCmdModifier(
            create -> create.getHostConfig().withBinds(Bind.parse(volume + ":/data")));
  }

  private static int runHealthCheck(TermdexContainer container) throws Exception {
    List<String> check = container.getContainerInfo().getConfig().getHealthcheck().getTest();
    return container.execInContainer("sh", "-c", check.get(1)).getExitCode();
  }

  private static int runChartTest(TermdexContainer container, String key) throws Exception {
    String port = String.valueOf(container.api().base().getPort());
    return container
        .execInContainer("/app/probe", "127.0.0.1", port, "/indexes", key)
        .getExitCode();
  }
}
