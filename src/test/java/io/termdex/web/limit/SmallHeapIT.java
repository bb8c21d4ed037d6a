package io.termdex.web.limit;

import static io.termdex.testing.Api.encode;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Reply;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/**
 * The heaviest form of every reading route, against a heap of 256 MiB. Each request is answered or
 * refused, and the service lives.
 */
class SmallHeapIT {
  private static final int URLS = 20_000;
  private static final int SHORT_URLS = 500;

  /** The refusals that a well-formed request may get, each as its status and code. */
  private static final List<String> REFUSALS =
      List.of(
          "400 question_too_large",
          "400 page_too_large",
          "400 too_many_groups",
          "400 too_many_clauses",
          "503 overloaded",
          "503 query_timed_out");

  @TempDir static Path folder;
  private static PackagedService service;
  private static Api api;

  @BeforeAll
  static void start() throws IOException {
    service = new PackagedService(folder.resolve("service"));
    service.jvmFlags("-Xmx256m", "-XX:+ExitOnOutOfMemoryError");
    api = service.settings("termdex.limits.query.time=10s").start().api();

    String path = "/segment".repeat(33);
    String body = ("w".repeat(99) + " ").repeat(310);
    List<Reply> jobs =
        List.of(
            add("bodies", "a.jsonl", 10_000, n -> "{\"body\":\"word %d %s\"}".formatted(n, body)),
            add(
                "urls",
                "a.jsonl",
                URLS + SHORT_URLS,
                n ->
                    "{\"url\":\"%s\",\"n\":%d,\"text\":\"word t%dx\"}"
                        .formatted(n < URLS ? "http://h/" + n + path : "p" + 2 * (n - URLS), n, n)),
            add(
                "wide",
                "a.jsonl",
                300,
                n -> "{" + joined(999, ",", f -> "\"f%d\":\"word v%d\"".formatted(f, n)) + "}"),
            add("lines", "a.txt", 20_000, n -> "word %d %s".formatted(n, "filler ".repeat(40))));
    jobs.forEach(api::succeeded);
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @AfterEach
  void theServiceLivesAndAllMemoryIsBack() throws IOException {
    assertThat(service.log()).doesNotContain("OutOfMemoryError");
    await().until(() -> gauge("requests.memory") == 0 && gauge("questions.memory") == 0);
    assertThat(api.get("/search?index=urls&q=t7x").expect(200).json().path("total").asInt())
        .isOne();
  }

  @Test
  void aListOfAThousandValuesIsAnswered() {
    Reply reply = api.get("/search?index=urls&q=word&filter=" + anyOf(1000, n -> "url:=p" + n));

    assertThat(reply.expect(200).json().path("total").asInt()).isEqualTo(SHORT_URLS);
  }

  @Test
  void aCrowdOfFilteredSearchesIsMostlyAnswered() {
    List<Reply> replies =
        atOnce(
            IntStream.range(0, 130)
                .mapToObj(n -> "GET /search?index=urls&q=word&filter=url:=p" + 2 * n)
                .toList());

    assertThat(replies)
        .filteredOn(reply -> reply.status() == 200)
        .hasSizeGreaterThan(100)
        .allSatisfy(reply -> assertThat(reply.json().path("total").asInt()).isOne());
  }

  @Test
  void aCrowdThatDecompressesLongValuesIsAnsweredOrRefused() {
    atOnce(nCopies(130, "GET /search?index=bodies&q=word&filter=body:=none"));
  }

  @Test
  void sortingByLongValuesIsAnsweredOrRefused() {
    atOnce(nCopies(4, "GET /search?index=bodies&q=word&sortBy=body&limit=10000"));
  }

  @Test
  void moreRowsThanAQuestionMayHoldAreSorted() {

    List<String> urls =
        api.get("/rows?index=urls&sortBy=-url")
            .expect(200)
            .text()
            .lines()
            .map(row -> JsonMapper.shared().readTree(row).path("url").asString())
            .toList();
    assertThat(urls).hasSize(URLS + SHORT_URLS).isSortedAccordingTo(Comparator.reverseOrder());

    List<String> numbers =
        api.get("/rows?index=bodies&sortBy=body&limit=3000&format=csv&field=body")
            .expect(200)
            .text()
            .lines()
            .skip(1)
            .map(row -> row.split(" ", 3)[1])
            .toList();
    assertThat(numbers)
        .isEqualTo(IntStream.range(0, 10_000).mapToObj(n -> "" + n).sorted().limit(3000).toList());
  }

  /**
   * Alone, a request gets further than in a crowd, and only its own size can be held against it.
   */
  @Test
  void noHeavyRequestIsOverloadedAlone() {
    for (String request : heaviestRequests()) {
      assertThat(outcomeOf(send(request))).as(nameOf(request)).isNotEqualTo("503 overloaded");
    }
  }

  @Test
  void allHeavyRequestsAtOnceAreAnsweredOrRefused() {
    List<String> requests = new ArrayList<>();
    nCopies(4, heaviestRequests()).forEach(requests::addAll);
    Collections.shuffle(requests, new Random(1));

    assertThat(atOnce(requests)).anyMatch(reply -> reply.status() == 200);
  }

  @Test
  void theLongestListsAreAnsweredOrRefused() {
    List<String> words =
        IntStream.range(0, 100_000).mapToObj(n -> "word t" + n + "x word").toList();
    List<Map<String, String>> texts =
        words.stream().map(text -> Map.of("id", text, "text", text)).toList();

    assertThat(
            List.of(
                api.post("/terms?index=urls", Map.of("words", words)),
                api.post("/overlap?index=urls", Map.of("texts", texts, "n", 2))))
        .allSatisfy(
            reply ->
                assertThat(outcomeOf(reply))
                    .matches("200.*|400 question_too_large|413 too_many_texts"));
  }

  private static List<String> heaviestRequests() {
    String values = anyOf(1000, n -> "url:=p" + n);
    String fields = anyOf(999, n -> "f" + n + ":=x");
    String shown = joined(900, "&", n -> "field=f" + n);
    Stream<String> questions =
        Stream.of(
            "/search?index=urls&q=word&limit=10000&filter=" + values,
            "/search?index=urls&q=" + anyOf(1000, n -> "t" + n + "*"),
            "/search?index=urls&limit=10000&q=" + anyOf(100, n -> "t" + n + "*"),
            "/search?index=urls&q=" + anyOf(100, n -> "*" + n + "*x"),
            "/search?index=urls&q=" + anyOf(1000, n -> "t" + n + "x"),
            "/search?index=urls&q=" + anyOf(20, n -> "t100" + n + "x~"),
            "/search?index=urls&q=word&filter=" + anyOf(100, n -> "url:*" + n + "/*"),
            "/search?index=urls&q=word&filter=" + anyOf(1000, n -> "n:>" + n),
            "/search?index=wide&q=word&filter=" + fields,
            "/search?index=wide&q=word&limit=10000&" + shown,
            "/search?index=bodies&q=word&limit=10000",
            "/search?index=bodies&q=word&limit=10000&snippets=false&sortBy=-body",
            "/search?index=bodies&q=word&limit=100&field=body",
            "/search?index=bodies&q=word&filter=body:=none",
            "/search?index=*&q=word&limit=10000",
            "/terms/word?index=bodies&limit=10000&snippets=true",
            "/terms/word?index=bodies&limit=500&field=body",
            "/terms/word?index=lines&positions=true&snippets=true",
            "/terms/word?index=urls&limit=10000&sort=count&field=url",
            "/terms/word?index=*&sort=count",
            "/terms?index=urls&limit=10000&sort=count&filter=" + values,
            "/terms?index=*&limit=10000&sort=count",
            "/documents?index=bodies&limit=10000&field=body",
            "/documents?index=*&limit=10000",
            "/documents/text?index=lines&id=a.txt.gz",
            "/documents/terms?index=lines&id=a.txt.gz&limit=10000",
            "/documents/lines?index=lines&id=a.txt.gz&line=1000&context=100",
            "/fields?index=*&limit=10000",
            "/counts?index=urls&by=url&limit=10000",
            "/counts?index=bodies&by=body&word=word&limit=10000",
            "/matches?index=lines&q=word&context=100&limit=10000",
            "/matches?index=bodies&q=word&context=100&limit=10000",
            "/matches?index=lines&q=word&context=100&format=text",
            "/matches?index=urls&sortBy=-n&q=" + anyOf(40, n -> "*" + n + "/t*"),
            "/neighbours?index=urls&word=word&width=5&limit=10000",
            "/neighbours?index=lines&word=word&window=100&sort=logDice&format=csv",
            "/export?index=urls",
            "/export?index=urls&format=ciff",
            "/export?index=*");
    Stream<String> deletes =
        Stream.of(
            "index=urls&filter=" + values,
            "index=wide&filter=" + fields,
            "index=bodies&filter=body:=none");
    return Stream.concat(
            questions.map(target -> "GET " + target),
            deletes.map(selector -> "DELETE /documents?dryRun=true&" + selector))
        .toList();
  }

  private static List<Reply> atOnce(List<String> requests) {
    List<CompletableFuture<Reply>> replies =
        requests.stream()
            .map(
                request ->
                    CompletableFuture.supplyAsync(
                        () -> send(request), task -> new Thread(task).start()))
            .toList();
    return replies.stream().map(CompletableFuture::join).toList();
  }

  /** Sends a method and a target, and checks that the reply is an answer or a known refusal. */
  private static Reply send(String request) {
    String target = request.substring(request.indexOf(' ') + 1);
    Reply reply = request.startsWith("DELETE") ? api.delete(target) : api.get(target);
    if (reply.status() != 200) {
      assertThat(outcomeOf(reply)).as("%s: %s", nameOf(request), reply.text()).isIn(REFUSALS);
    }
    return reply;
  }

  private static String outcomeOf(Reply reply) {
    return reply.status() == 200
        ? "200"
        : reply.status() + " " + JsonMapper.shared().readTree(reply.text()).path("code").asString();
  }

  private static String nameOf(String request) {
    return request.substring(0, Math.min(100, request.length()));
  }

  private static String anyOf(int count, IntFunction<String> clause) {
    return encode(joined(count, " OR ", clause));
  }

  private static String joined(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(separator));
  }

  private static Reply add(String index, String name, int lines, IntFunction<String> line)
      throws IOException {
    Path file = folder.resolve(index + ".gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file), 1 << 16)) {
      for (int n = 0; n < lines; n++) {
        out.write((line.apply(n) + "\n").getBytes(UTF_8));
      }
    }
    return api.upload("/documents?index=" + index, Upload.of(name + ".gz", file));
  }

  private static long gauge(String name) {
    return api.get("/actuator/metrics/termdex." + name).json().at("/measurements/0/value").asLong();
  }
}
