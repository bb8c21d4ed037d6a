package io.termdex.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import io.termdex.storage.Storage;
import io.termdex.storage.roots.Roots;
import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.S3Relay;
import io.termdex.testing.S3Relay.Fate;
import io.termdex.testing.Service;
import io.termdex.testing.TestMinio;
import io.termdex.testing.TestS3;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.s3a.impl.AWSClientConfig;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The whole service, with its root on a real S3 server behind a relay. */
class RootOnS3IT {
  @TempDir Path folder;
  private TestMinio server;
  private S3Relay relay;
  private URI root;

  @BeforeEach
  void makeRoot() throws IOException {
    server = TestMinio.shared();
    relay = new S3Relay(server.port());
    root = server.newRoot();
  }

  @AfterEach
  void closeRelay() throws IOException {
    IOUtils.close(relay);
  }

  @Test
  void aReplicaFollowsTheWriterAndAsksOnlyWhatItMust() {
    try (Service replica = start("termdex.read-only=true")) {
      Api reads = replica.api();
      try (Service writer = start()) {
        Api writes = writer.api();
        writes.add("other", Upload.of("other.txt", "word"));
        writes.add("default", Upload.of("old.txt", "word old"));
        await().until(() -> reads.get("/terms/word").text().contains("old.txt"));
        writes.delete("/indexes/default").expect(204);
        writes.add("default", Upload.of("a.txt", "word word"), Upload.of("b.txt", "word"));
        await().until(() -> reads.get("/terms/word").text().contains("b.txt"));
        writes.add("default", Upload.of("b.txt", "gone"), Upload.of("c.txt", "word"));
        await().until(() -> reads.get("/terms/word").text().contains("c.txt"));
        writes.get("/actuator/health/readiness").expect(200);
        assertThat(reads.export("default")).isEqualTo(writes.export("default"));
        assertThat(reads.get("/search?q=word").json().findValuesAsString("document"))
            .containsExactly("a.txt", "c.txt");
        assertThat(reads.get("/counts?by=file.name").json().findValuesAsString("value"))
            .containsExactly("a.txt", "b.txt", "c.txt");
        assertThat(reads.get("/jobs").json().path("jobs").findValuesAsString("state"))
            .hasSize(4)
            .containsOnly("succeeded");
      }
      assertThat(reads.counts("default", "word")).isEqualTo(Map.of("a.txt", 2L, "c.txt", 1L));
      await().until(() -> targetsOverTwoLooks().stream().allMatch(RootOnS3IT::isLease));

      assertThat(reads.counts("default", "word")).hasSize(2);

      assertThat(targetsOverTwoLooks()).allMatch(RootOnS3IT::isLease);
    }
  }

  @Test
  void nothingIsLostOrDoubledWhenRequestsFail() throws Exception {
    AWSClientConfig.setMinimumOperationDuration(Duration.ZERO);
    Map<Fate, Integer> met = new ConcurrentHashMap<>();
    Map<String, Long> model = new TreeMap<>();
    try (Service writer =
        start(
            "termdex.cleanup.grace=0s",
            "termdex.cleanup.interval=1s",
            "termdex.hadoop.properties.fs.s3a.connection.timeout="
                + S3Relay.CLIENT_TIMEOUT.toMillis())) {
      Api api = writer.api();
      api.add("default", Upload.of("first.txt", "other"));
      var faults = new Random(Long.getLong("faults.seed", 1));
      relay.decide(
          call -> {
            int draw = faults.nextInt(200);
            Fate fate =
                draw == 0
                    ? Fate.LATE
                    : draw < 6
                        ? Fate.REFUSED
                        : draw < 12 ? Fate.REPLY_LOST : draw < 18 ? Fate.REPLY_CUT : Fate.ANSWERED;
            met.merge(fate, 1, Integer::sum);
            return fate;
          });
      var random = new Random(1);
      for (int step = 1;
          step <= Integer.getInteger("faults.steps", 6) || met.size() < Fate.values().length;
          step++) {
        String name = "doc" + random.nextInt(4);
        JsonNode result = api.add("default", Upload.of(name, "word ".repeat(step))).path("result");
        assertThat(result.path("replaced").asInt())
            .isEqualTo(model.put(name, (long) step) == null ? 0 : 1);
        if (step % 3 == 0) {
          assertThat(
                  api.succeeded(api.delete("/documents?id=" + name)).at("/result/deleted").asInt())
              .isOne();
          model.remove(name);
          api.succeeded(api.post("/indexes/default/compact"));
        }
        assertThat(api.counts("default", "word")).isEqualTo(model);
      }
      relay.decide(call -> Fate.ANSWERED);

      int segments = api.get("/indexes/default").json().path("segmentCount").asInt();
      await()
          .untilAsserted(
              () -> {
                assertThat(server.unfinished(root)).isEmpty();
                Set<String> paths = server.objects(root).keySet();
                assertThat(paths)
                    .noneMatch(path -> path.matches("(queue|receiving)/.*|.*/(build|reports)/.*"));
                assertThat(
                        paths.stream()
                            .filter(path -> path.contains("/segments/"))
                            .map(path -> path.split("/", -1)[3])
                            .distinct())
                    .hasSize(segments);
              });
    }
    try (var tool = new PackagedService(folder).jvmFlags(TestS3.NO_METADATA).settings(settings())) {
      assertThat(tool.check()).contains("Indexes: 1.", "Damaged files: 0.");
    }
  }

  @Test
  void aStoreThatIgnoresConditionsIsRefusedAtTheStart() throws IOException {
    HttpServer careless =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    careless.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    careless.start();
    try {
      Storage storage = Roots.open(root, TestMinio.configuration(careless.getAddress().getPort()));
      assertThatThrownBy(storage::lock).hasMessageContaining("does not honour conditional writes");
    } finally {
      careless.stop(0);
    }
  }

  private List<String> targetsOverTwoLooks() {
    List<String> targets = new ArrayList<>();
    await()
        .until(
            () -> {
              relay.takeAnswered().forEach(answered -> targets.add(answered.call().target()));
              return targets.stream().filter(RootOnS3IT::isLease).count() >= 2;
            });
    return targets;
  }

  private static boolean isLease(String target) {
    return target.endsWith("/writer/lease");
  }

  private Service start(String... more) {
    return Service.start(folder, settings(more));
  }

  private String[] settings(String... more) {
    return Stream.of(
            TestMinio.settings(relay.port()), new String[] {"termdex.storage-root=" + root}, more)
        .flatMap(Stream::of)
        .toArray(String[]::new);
  }
}
