package io.termdex.web.limit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Reply;
import io.termdex.testing.Upload;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Many clients at once, against a heap of 512 MiB. No timeout comes to the service's help. */
class OverloadIT {
  private static final int MEBIBYTE = 1 << 20;
  private static final String LONG_PAGE = "/documents?index=long&limit=10000";

  @TempDir static Path folder;
  private static PackagedService service;
  private static Api api;

  private final List<RawClient> stalled = new ArrayList<>();

  @BeforeAll
  static void start() throws IOException {
    service = new PackagedService(folder.resolve("service")).jvmFlags("-Xmx512m");
    service.settings("server.tomcat.connection-timeout=1h", "termdex.limits.line-size=1GB");
    api = service.start().api();
    addDocuments("long", 2000);
    addDocuments("short", 20);
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @AfterEach
  void allComesBackWhenTheClientsLeave() throws IOException {
    for (RawClient client : stalled) {
      client.close();
    }
    await().until(() -> metric("admitted") == 0 && metric("memory") == 0);
    assertThat(api.get(LONG_PAGE).json().path("documents")).hasSize(10_000);
  }

  @Test
  void largePagesThatAreNeverReadAreRefusedPastTheBound() throws IOException {
    List<String> replies = new ArrayList<>();
    for (RawClient client : stall(120, RawClient.get(LONG_PAGE))) {
      replies.add(client.peek().substring(0, 12));
    }

    assertThat(replies).containsOnly("HTTP/1.1 200", "HTTP/1.1 503");
    assertThat(metric("memory")).isLessThanOrEqualTo(128 * MEBIBYTE);
    assertOverloaded(api.get(LONG_PAGE));
    assertLookupsAndProbesAnswer();
    assertThat(api.get("/search?index=short&q=word").json().path("total").asInt())
        .isEqualTo(10_000);
  }

  @Test
  void stalledTransfersLeaveLookupsAndARunningBuildBe() throws IOException {
    Reply build = api.upload("/documents?index=built", Upload.of("a", "word ".repeat(2_000_000)));
    stall(200, RawClient.upload("/documents", MEBIBYTE));
    stall(200, RawClient.get("/export?index=long"));
    await().until(() -> metric("admitted") == 100 + 80);

    assertOverloaded(api.post("/documents", Map.of("paths", List.of("/a"))));
    assertOverloaded(api.get("/export?index=short"));
    assertOverloaded(api.get("/rows?index=short"));
    assertLookupsAndProbesAnswer();
    api.succeeded(build);
    assertThat(api.counts("built", "word")).isEqualTo(Map.of("a", 2_000_000L));
  }

  @Test
  void refusedBodiesThatNeverComeCannotTakeAllThreads() throws IOException {
    for (RawClient client : stall(450, RawClient.upload("/no-such-route", MEBIBYTE))) {
      assertThat(client.peek()).startsWith("HTTP/1.1 404");
    }

    assertLookupsAndProbesAnswer();
  }

  @Test
  void stalledHeadersCannotTakeAllConnections() throws IOException {
    stall(800, "GET /indexes HTTP/1.1\r\nHost: local");

    try (var newcomer = new RawClient(api, RawClient.get("/terms/word?index=short"))) {
      assertThat(newcomer.readToEnd()).startsWith("HTTP/1.1 200");
    }
  }

  @Test
  void twelveFullJsonBodiesAtOnceAreAllRead() {
    // The field at the end makes no job of them, which would take long to run.
    byte[] body =
        ("{\"documents\":[{\"id\":\"a\",\"text\":\""
                + "x".repeat(60 * MEBIBYTE)
                + "\"}],\"end\":1}")
            .getBytes(UTF_8);
    Api json = api.withHeader("Content-Type", "application/json");

    atOnce(
            12,
            n ->
                json.send(
                    "POST",
                    "/documents",
                    BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))))
        .forEach(reply -> reply.problem(400, "unknown_field"));
  }

  @Test
  void namesThatOutgrowTheMemoryOfAllRequestsAreRefused() {
    List<Upload> files =
        IntStream.range(0, 2500).mapToObj(n -> Upload.of(n + "x".repeat(15_000), "")).toList();

    assertThat(api.upload("/documents", files).problem(413, "too_many_files")).contains("heap");
  }

  @Test
  void dozensOfOrdinaryClientsAreAllServed() {
    List<String> targets =
        List.of(
            "/documents?limit=10000&", "/terms/word?limit=10000&", "/search?q=word&", "/export?");

    atOnce(48, n -> api.get(targets.get(n % targets.size()) + "index=short"))
        .forEach(reply -> reply.expect(200));
  }

  @Test
  void aTaskThatRunsOutOfHeapFailsOnlyItsJob() throws IOException {
    Path line = folder.resolve("line.gz");
    byte[] words = "word ".repeat(MEBIBYTE).getBytes(UTF_8);
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(line))) {
      for (int written = 0; written < 520 * MEBIBYTE; written += words.length) {
        out.write(words);
      }
    }

    JsonNode job =
        api.finished(api.upload("/documents?index=line&unit=line", Upload.of("line.gz", line)));

    assertThat(job.at("/error/detail").asString("")).as("%s", job).contains("OutOfMemoryError");
    assertLookupsAndProbesAnswer();
  }

  @Test
  void theProcessExitsWhenARequestRunsOutOfHeap() throws IOException {
    try (var doomed = new PackagedService(folder.resolve("doomed")).jvmFlags("-Xmx128m")) {
      // Tomcat allocates a buffer of this size for the first request.
      Api doomedApi = doomed.settings("server.max-http-request-header-size=1GB").start().api();

      assertThatThrownBy(() -> doomedApi.get("/indexes")).isInstanceOf(UncheckedIOException.class);

      await().until(() -> ProcessHandle.of(doomed.pid()).isEmpty());
      assertThat(doomed.log()).contains("ran out of memory", "Java heap space");
    }
  }

  private List<RawClient> stall(int count, String request) throws IOException {
    int first = stalled.size();
    while (stalled.size() < first + count) {
      stalled.add(new RawClient(api, request));
    }
    return List.copyOf(stalled.subList(first, first + count));
  }

  private static List<Reply> atOnce(int count, IntFunction<Reply> request) {
    List<CompletableFuture<Reply>> replies =
        IntStream.range(0, count)
            .mapToObj(
                n ->
                    CompletableFuture.supplyAsync(
                        () -> request.apply(n), task -> new Thread(task).start()))
            .toList();
    return replies.stream().map(CompletableFuture::join).toList();
  }

  private static void assertOverloaded(Reply reply) {
    reply.problem(503, "overloaded");
    assertThat(reply.header("Retry-After")).isNotNull();
  }

  private static void assertLookupsAndProbesAnswer() {
    assertThat(api.get("/terms/word?index=long").json().path("postings")).hasSize(100);
    api.get("/actuator/health/liveness").expect(200);
  }

  private static long metric(String name) {
    JsonNode metric = api.get("/actuator/metrics/termdex.requests." + name).json();
    return metric.at("/measurements/0/value").asLong();
  }

  private static void addDocuments(String index, int idLength) {
    String body =
        IntStream.range(0, 10_000)
            .mapToObj(n -> "{\"id\":\"%s%d\",\"text\":\"word\"}".formatted("x".repeat(idLength), n))
            .collect(joining(",", "{\"documents\":[", "]}"));
    api.succeeded(api.post("/documents?index=" + index, body));
  }
}
