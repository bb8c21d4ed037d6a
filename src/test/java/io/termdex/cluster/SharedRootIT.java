package io.termdex.cluster;

import static io.termdex.cluster.Applications.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.storage.StorageLockedException;
import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Reply;
import io.termdex.testing.Service;
import io.termdex.testing.TestCluster;
import io.termdex.testing.Upload;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several instances on one root on HDFS. Jobs run in-process, where a pause stops them too. */
class SharedRootIT {
  private static final TestCluster CLUSTER = TestCluster.shared();
  private static final String IN_PROCESS =
      "termdex.hadoop.properties.mapreduce.framework.name=local";

  @TempDir Path folder;
  private final URI root = CLUSTER.newFolder();

  @Test
  void replicaFollowsCommitsAndNeverServesADeletedIndex() {
    try (Service writer = start();
        Service replica = start("termdex.read-only=true")) {
      Api reads = replica.api();
      writer.api().add("default", Upload.of("old.txt", "word old"));
      patiently().until(() -> reads.get("/terms/word").text().contains("old.txt"));
      reads.upload("/documents", Upload.of("b.txt", "word")).problem(403, "read_only");
      reads.awaitUp("/actuator/health/readiness");

      writer.api().delete("/indexes/default").expect(204);
      writer.api().add("default", Upload.of("new.txt", "word new"));
      patiently().until(() -> reads.get("/terms/word").text().contains("new.txt"));

      assertThat(reads.counts("default", "word")).isEqualTo(Map.of("new.txt", 1L));
      assertThat(reads.export("default")).isEqualTo(writer.api().export("default"));
      assertThat(reads.counts("default", "old")).isEmpty();
    }
  }

  @Test
  void secondWriterIsRefusedAndAPausedOneThatWakesHarmsNothing() throws Exception {
    try (PackagedService first =
        new PackagedService(folder).settings(CLUSTER.settings(root)).settings(IN_PROCESS).start()) {
      Api sleeper = first.api();
      sleeper.add("default", Upload.of("before.txt", "word"));
      assertThatThrownBy(this::start).hasRootCauseInstanceOf(StorageLockedException.class);

      Reply accepted = sleeper.upload("/documents", Upload.of("contested.txt", "word stale"));
      signal(first, "STOP");
      try (Service second = start()) {
        Api successor = second.api();
        successor.succeeded(accepted);
        successor.add("default", Upload.of("contested.txt", "word fresh"));
        String export = successor.export("default");

        signal(first, "CONT");
        assertThat(sleeper.upload("/documents", Upload.of("late.txt", "word")).status())
            .isEqualTo(503);
        assertThat(sleeper.delete("/indexes/default").status()).isEqualTo(503);
        sleeper.get("/actuator/health/readiness").expect(503);
        patiently().until(() -> sleeper.get("/actuator/health/liveness").status() == 503);
        first.stop();

        successor.awaitUp("/actuator/health/readiness");
        try (Service coldReader = start("termdex.read-only=true")) {
          assertThat(coldReader.api().export("default")).isEqualTo(export).doesNotContain("stale");
        }
      }
    }
  }

  private Service start(String... more) {
    return Service.start(
        folder,
        Stream.of(CLUSTER.settings(root), new String[] {IN_PROCESS}, more)
            .flatMap(Stream::of)
            .toArray(String[]::new));
  }

  private static void signal(PackagedService service, String signal) throws Exception {
    String command = "kill -" + signal + " " + service.pid();
    assertThat(new ProcessBuilder("bash", "-c", command).start().waitFor()).isZero();
  }
}
