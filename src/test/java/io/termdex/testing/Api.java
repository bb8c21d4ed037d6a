package io.termdex.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A client of the HTTP API. A target is a path with its query, sent as written; {@link #encode}
 * makes any text fit into one. A connection that fails is an {@link UncheckedIOException}.
 *
 * <pre>{@code
 * api.add(index, Upload.of("a.txt", "one two"));
 * assertThat(api.counts(index, "two")).isEqualTo(Map.of("a.txt", 1L));
 * api.get("/search?q=(").problem(400, "query_syntax");
 * }</pre>
 */
public final class Api {
  static {
    // Less than Tomcat's minute, so that no request goes down a connection as Tomcat closes it.
    System.setProperty("jdk.httpclient.keepalive.timeout", "20");
  }

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static final Set<String> UNFINISHED = Set.of("queued", "running");

  private final URI base;
  private final Map<String, String> headers;

  public Api(URI base) {
    this(base, Map.of());
  }

  private Api(URI base, Map<String, String> headers) {
    this.base = base;
    this.headers = headers;
  }

  public static String encode(String text) {
    return UriUtils.encode(text, UTF_8);
  }

  /** The service's address, with no slash at the end. */
  public URI base() {
    return base;
  }

  public Api withKey(String key) {
    return withHeader("Authorization", "Bearer " + key);
  }

  public Api withHeader(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(headers);
    more.put(name, value);
    return new Api(base, more);
  }

  public Reply get(String target) {
    return send("GET", target, BodyPublishers.noBody());
  }

  public Reply delete(String target) {
    return send("DELETE", target, BodyPublishers.noBody());
  }

  public Reply post(String target) {
    return send("POST", target, BodyPublishers.noBody());
  }

  /** Posts JSON: a string as it stands, anything else through Jackson. */
  public Reply post(String target, Object json) {
    return sendJson("POST", target, json);
  }

  public Reply put(String target, Object json) {
    return sendJson("PUT", target, json);
  }

  public Reply upload(String target, Upload... files) {
    return upload(target, List.of(files));
  }

  public Reply upload(String target, List<Upload> files) {
    return withHeader("Content-Type", Upload.CONTENT_TYPE)
        .send("POST", target, Upload.body("files", files));
  }

  /** Uploads files and returns their job, which must succeed. */
  @CanIgnoreReturnValue
  public JsonNode add(String index, Upload... files) {
    return succeeded(upload("/documents?wait=true&index=" + index, files));
  }

  /** Imports paths and returns their job, which must succeed. */
  @CanIgnoreReturnValue
  public JsonNode importPaths(String index, String... paths) {
    return succeeded(post("/documents?wait=true&index=" + index, Map.of("paths", paths)));
  }

  /** Waits for the job that a write answered with, which must succeed. */
  @CanIgnoreReturnValue
  public JsonNode succeeded(Reply accepted) {
    JsonNode job = finished(accepted);
    assertThat(job.path("state").asString()).as("%s", job).isEqualTo("succeeded");
    return job;
  }

  /** Waits for the job that a write answered with, however it ends. */
  @CanIgnoreReturnValue
  public JsonNode finished(Reply accepted) {
    JsonNode job = accepted.json();
    return hasEnded(job) ? job : finished(job.path("id").asString());
  }

  @CanIgnoreReturnValue
  public JsonNode finished(String jobId) {
    return await()
        .atMost(Patience.LIMIT)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(25))
        .until(() -> get("/jobs/" + jobId).json(), Api::hasEnded);
  }

  /** Waits for a health route to say "up". It says "down" whenever its check takes two seconds. */
  public void awaitUp(String target) {
    await().pollInSameThread().untilAsserted(() -> get(target).expect(200));
  }

  public JsonNode lookUp(String index, String word) {
    return get("/terms/" + encode(word) + "?limit=10000&index=" + index).json();
  }

  /** A word's count in each of its first 10,000 documents, in index order. */
  public Map<String, Long> counts(String index, String word) {
    Map<String, Long> counts = new LinkedHashMap<>();
    for (JsonNode posting : lookUp(index, word).path("postings")) {
      String document = posting.path("document").asString();
      assertThat(counts.put(document, posting.path("count").asLong())).as(document).isNull();
    }
    return counts;
  }

  /** How many documents each value has, by {@code GET /counts} with these parameters. */
  public Map<String, Integer> groups(String parameters) {
    return get("/counts?" + parameters)
        .json()
        .path("groups")
        .valueStream()
        .collect(
            Collectors.toMap(
                group -> group.path("value").asString(),
                group -> group.path("documentCount").asInt()));
  }

  /** The classic text listing. */
  public String export(String index) {
    return get("/export?format=text&index=" + index).expect(200).text();
  }

  public Reply send(String method, String target, BodyPublisher body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(base + target))
            .method(method, body)
            .timeout(Patience.LIMIT);
    headers.forEach(request::header);
    try {
      return new Reply(HTTP.send(request.build(), BodyHandlers.ofByteArray()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private Reply sendJson(String method, String target, Object json) {
    String body = json instanceof String text ? text : JsonMapper.shared().writeValueAsString(json);
    return withHeader("Content-Type", "application/json")
        .send(method, target, BodyPublishers.ofString(body));
  }

  private static boolean hasEnded(JsonNode job) {
    return !UNFINISHED.contains(job.path("state").asString());
  }
}
