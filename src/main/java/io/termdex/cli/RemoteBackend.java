package io.termdex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.RefusedException;
import io.termdex.api.SelectionParameters;
import io.termdex.query.Overlap;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Asks a running service over HTTP. */
final class RemoteBackend implements Backend {
  /**
   * The key is not an option of the command, since any user of a machine can read a process's
   * arguments.
   */
  static final String KEY_VARIABLE = "TERMDEX_KEY";

  private static final int MOST_PROBLEM_BYTES = 64 * 1024;

  private final String server;
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(10))
          .build();

  RemoteBackend(URI server) {
    this.server = server.toString().replaceFirst("/+$", "");
  }

  @Override
  public void ask(Route route, Parameters parameters, Reply reply) throws IOException {
    relay(request("/" + route.question(), parameters.texts()), reply);
  }

  @Override
  public void overlap(Overlap.Request request, Parameters parameters, Reply reply)
      throws IOException {
    relay(post("/overlap", parameters, request), reply);
  }

  private HttpRequest.Builder post(String path, Parameters parameters, Object body) {
    return request(path, parameters.texts())
        .header("Content-Type", "application/json")
        .POST(HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)));
  }

  private void relay(HttpRequest.Builder request, Reply reply) throws IOException {
    HttpResponse<InputStream> response = send(request);
    try (InputStream body = response.body()) {
      Long leftOut =
          response
              .headers()
              .firstValue(SelectionParameters.LEFT_OUT_HEADER)
              .map(Long::valueOf)
              .orElse(null);
      body.transferTo(
          reply.start(response.headers().firstValue("Content-Type").orElse(""), leftOut));
    }
  }

  @Override
  public JsonNode importPaths(Parameters parameters, List<String> paths) throws IOException {
    return json(post("/documents", parameters, Map.of("paths", paths)));
  }

  @Override
  public JsonNode job(String id) throws IOException {
    return json(request("/jobs/" + id, Map.of()));
  }

  @Override
  public void cancel(String job) throws IOException {
    send(request("/jobs/" + job + "/cancel", Map.of()).POST(HttpRequest.BodyPublishers.noBody()))
        .body()
        .close();
  }

  @Override
  public JsonNode skipped(String job, @Nullable String cursor) throws IOException {
    return json(
        request(
            "/jobs/" + job + "/skipped",
            cursor == null ? Map.of() : Map.of("cursor", List.of(cursor))));
  }

  @Override
  public void close() {}

  private HttpRequest.Builder request(String path, Map<String, List<String>> parameters) {
    var query = new StringJoiner("&", "?", "").setEmptyValue("");
    parameters.forEach(
        (name, values) ->
            values.forEach(value -> query.add(name + "=" + URLEncoder.encode(value, UTF_8))));
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server + path + query));
    String key = System.getenv().getOrDefault(KEY_VARIABLE, "").strip();
    if (!key.matches("[ -~]*")) {
      throw RefusedException.invalid(
          "invalid_key", KEY_VARIABLE + " has characters that no key has.");
    }
    return key.isEmpty() ? request : request.header("Authorization", "Bearer " + key);
  }

  private JsonNode json(HttpRequest.Builder request) throws IOException {
    try (InputStream body = send(request).body()) {
      return JSON.readTree(body);
    }
  }

  private HttpResponse<InputStream> send(HttpRequest.Builder request) throws IOException {
    HttpResponse<InputStream> response;
    try {
      response = client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
    } catch (ConnectException | HttpConnectTimeoutException e) {
      throw new RefusedException(
          RefusedException.Kind.UNAVAILABLE,
          "unreachable",
          "Nothing answers at " + server + ". Check --server.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Stopped while waiting for " + server);
    }
    if (response.statusCode() / 100 == 2) {
      return response;
    }
    try (InputStream body = response.body()) {
      if (!response.headers().firstValue("Content-Type").orElse("").contains("problem+json")) {
        throw RefusedException.invalid(
            "http_" + response.statusCode(),
            server + " does not answer as Termdex does. Check --server.");
      }
      JsonNode problem = JSON.readTree(body.readNBytes(MOST_PROBLEM_BYTES));
      String advice =
          response.statusCode() == HttpURLConnection.HTTP_UNAUTHORIZED
              ? " Put the key in " + KEY_VARIABLE + "."
              : "";
      throw RefusedException.invalid(
          problem.path("code").asString(""), problem.path("detail").asString("") + advice);
    }
  }
}
