package io.termdex.benchmark.sides;

import static io.termdex.benchmark.sides.Server.encode;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.benchmark.input.Unit;
import io.termdex.benchmark.measure.Build;
import io.termdex.benchmark.measure.Stopwatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** One index of a running Termdex. A write returns its job's result once the job has ended. */
public record TermdexIndex(Server server, String name) {
  private static final String BOUNDARY = "termdex-benchmark";

  public JsonNode add(Path folder, Unit unit) throws IOException, InterruptedException {
    return add(uri(folder), "&unit=" + unit);
  }

  private JsonNode add(String uri, String parameters) throws IOException, InterruptedException {
    return await(
        server.send(
            "POST", target("/documents", "wait=true" + parameters), Map.of("paths", List.of(uri))));
  }

  public Build build(Path folder, Unit unit) throws IOException, InterruptedException {
    return build(uri(folder), "&unit=" + unit);
  }

  /** Builds from a folder on any file system. Each of the parameters starts with {@code &}. */
  public Build build(String uri, String parameters) throws IOException, InterruptedException {
    Stopwatch stopwatch = Stopwatch.start();
    JsonNode result = add(uri, parameters);
    double seconds = stopwatch.seconds();
    return new Build(seconds, result.required("documents").asLong(), statistic("bytes"));
  }

  /** Builds from a table, with nothing declared. */
  public Build buildFromRows(Path table) throws IOException, InterruptedException {
    return build(uri(table), "");
  }

  /** A local file or folder, as Termdex names it. */
  public static String uri(Path path) throws IOException {
    return "file:" + path.toRealPath();
  }

  /** Builds, then deletes the index, so that rounds do not fill the disk. */
  public Build buildAndDelete(Path folder, Unit unit) throws IOException, InterruptedException {
    return buildAndDelete(uri(folder), "&unit=" + unit);
  }

  public Build buildAndDelete(String uri, String parameters)
      throws IOException, InterruptedException {
    Build build = build(uri, parameters);
    delete();
    return build;
  }

  @CanIgnoreReturnValue
  public JsonNode upload(Map<String, String> textsByName) throws IOException, InterruptedException {
    StringBuilder body = new StringBuilder();
    textsByName.forEach(
        (file, text) ->
            body.append("--" + BOUNDARY + "\r\nContent-Disposition: form-data; name=\"files\"; ")
                .append("filename=\"" + file + "\"\r\n\r\n" + text + "\r\n"));
    body.append("--" + BOUNDARY + "--\r\n");
    String type = "multipart/form-data; boundary=" + BOUNDARY;
    return await(server.send("POST", target("/documents", "wait=true"), type, body.toString()));
  }

  /** Mirrors a folder with no options, and returns after the first pass. */
  public void mirror(Path folder, String every) throws IOException, InterruptedException {
    server.send("PUT", mirrorPath(), Map.of("paths", List.of(uri(folder)), "every", every));
    pass();
  }

  /** Runs the mirror. A request waits only so long, so it asks until a pass has ended in time. */
  public void pass() throws IOException, InterruptedException {
    JsonNode before = server.get(mirrorPath()).required("lastPass");
    JsonNode mirror;
    do {
      mirror = server.send("POST", mirrorPath() + "/run?wait=true", "application/json", "");
    } while (mirror.required("lastPass").equals(before));
    if (mirror.hasNonNull("error")) {
      throw new IOException("The pass did not succeed: " + mirror);
    }
  }

  private String mirrorPath() {
    return "/indexes/" + name + "/mirrors/folder";
  }

  public void compact() throws IOException, InterruptedException {
    await(server.send("POST", "/indexes/" + name + "/compact?wait=true", "application/json", ""));
  }

  public void deleteDocument(String id) throws IOException, InterruptedException {
    deleteSelected("id=" + encode(id));
  }

  /** Returns how many documents were deleted. */
  @CanIgnoreReturnValue
  public long deleteSelected(String selector) throws IOException, InterruptedException {
    return await(sendDelete("wait=true&" + selector)).required("deleted").asLong();
  }

  public long countSelected(String selector) throws IOException, InterruptedException {
    return sendDelete("dryRun=true&" + selector).required("documentCount").asLong();
  }

  /** Lets the index's jobs end first, so that none runs on into the next side's round. */
  public void delete() throws IOException, InterruptedException {
    awaitIdle();
    server.send("DELETE", "/indexes/" + name, "application/json", "");
  }

  /** Waits for jobs that the service queued itself, which is to say compactions. */
  public void awaitIdle() throws IOException, InterruptedException {
    while (statistic("pendingJobs") > 0) {
      Thread.sleep(100);
    }
  }

  public long statistic(String field) throws IOException, InterruptedException {
    return server.get("/indexes/" + name).required(field).asLong();
  }

  /** The files that gave documents. Peers get these, so that both sides leave out the same. */
  public List<Path> files() throws IOException, InterruptedException {
    Set<String> sources = new LinkedHashSet<>();
    walk(
        "/documents", "documents", document -> sources.add(document.required("source").asString()));
    return sources.stream().map(source -> Path.of(source.substring("file:".length()))).toList();
  }

  public void walk(String route, String field, Consumer<JsonNode> visitor)
      throws IOException, InterruptedException {
    String cursor = "";
    while (true) {
      JsonNode page = server.get(target(route, "limit=10000" + cursor));
      page.required(field).forEach(visitor);
      if (!page.hasNonNull("next")) {
        return;
      }
      cursor = "&cursor=" + encode(page.required("next").asString());
    }
  }

  public JsonNode lookUp(String word) throws IOException, InterruptedException {
    return server.get(lookupTarget(word));
  }

  /** The number of documents in each group, of up to 1,000 groups. */
  public Map<String, Long> counts(String parameters) throws IOException, InterruptedException {
    Map<String, Long> counts = new TreeMap<>();
    for (JsonNode group :
        server.get(target("/counts", "limit=1000&" + parameters)).required("groups")) {
      counts.put(group.required("value").asString(), group.required("documentCount").asLong());
    }
    return counts;
  }

  public JsonNode post(String route, Object body) throws IOException, InterruptedException {
    return server.send("POST", route + "?index=" + name, body);
  }

  public String lookupTarget(String word) {
    return target("/terms/" + word, "limit=100");
  }

  public String searchTarget(String query) {
    return target("/search", "snippets=false&limit=10&q=" + encode(query));
  }

  public String target(String route, String parameters) {
    return route + "?index=" + name + "&" + parameters;
  }

  private JsonNode sendDelete(String parameters) throws IOException, InterruptedException {
    return server.send("DELETE", target("/documents", parameters), "application/json", "");
  }

  private JsonNode await(JsonNode accepted) throws IOException, InterruptedException {
    JsonNode job = accepted;
    while (!job.hasNonNull("finishedAt")) {
      Thread.sleep(50);
      job = server.get("/jobs/" + job.required("id").asString());
    }
    if (!Set.of("succeeded", "partial").contains(job.required("state").asString())) {
      throw new IOException("The job did not succeed: " + job);
    }
    return job.required("result");
  }
}
