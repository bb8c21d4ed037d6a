package io.termdex.benchmark.sides;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A server in a JVM of its own that speaks JSON over HTTP on loopback. */
public final class Server implements AutoCloseable {
  private static final Duration START_TIME = Duration.ofMinutes(2);

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process process;
  private final String url;

  private Server(Process process, int port) {
    this.process = process;
    this.url = "http://127.0.0.1:" + port;
  }

  /** Returns once {@code probe} is answered. */
  public static Server start(Jvm jvm, IntFunction<List<String>> argumentsForPort, String probe)
      throws IOException, InterruptedException {
    int port = freePort();
    Server server = new Server(jvm.start(argumentsForPort.apply(port), Redirect.INHERIT), port);
    Instant deadline = Instant.now().plus(START_TIME);
    while (server.process.isAlive()) {
      try {
        server.get(probe);
        return server;
      } catch (IOException notReady) { // Solr listens before it has loaded its core.
        if (Instant.now().isAfter(deadline)) {
          server.close();
          throw notReady;
        }
        Thread.sleep(100);
      }
    }
    throw new IOException("The server exited with status " + server.process.exitValue());
  }

  public static String encode(String parameter) {
    return URLEncoder.encode(parameter, UTF_8);
  }

  public String url() {
    return url;
  }

  /** Starts to read an answer. A refusal is thrown with its text. */
  public InputStream open(String target) throws IOException {
    var connection = (HttpURLConnection) URI.create(url + target).toURL().openConnection();
    InputStream refusal = connection.getResponseCode() < 400 ? null : connection.getErrorStream();
    if (refusal != null) {
      try (refusal) {
        throw new IOException(target + " got " + new String(refusal.readAllBytes(), UTF_8));
      }
    }
    return connection.getInputStream();
  }

  /** Reads an answer without parsing it, through a client that adds less time than {@link #get}. */
  public byte[] read(String target) throws IOException {
    try (InputStream answer = open(target)) {
      return answer.readAllBytes();
    }
  }

  /** Reads an answer of any length without keeping it, and returns its length. */
  public long drain(String target) throws IOException {
    try (InputStream answer = open(target)) {
      return answer.transferTo(OutputStream.nullOutputStream());
    }
  }

  /** Writes an answer to a file, and returns its length. */
  public long save(String target, Path file) throws IOException {
    try (InputStream answer = open(target);
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
      return answer.transferTo(out);
    }
  }

  public JsonNode get(String target) throws IOException, InterruptedException {
    return send("GET", target, "application/json", "");
  }

  JsonNode send(String method, String target, Object body)
      throws IOException, InterruptedException {
    return send(method, target, "application/json", JsonMapper.shared().writeValueAsString(body));
  }

  JsonNode send(String method, String target, String contentType, String body)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + target))
            .header("Content-Type", contentType)
            .method(method, BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> response = client.send(request, BodyHandlers.ofString());
    if (response.statusCode() >= 300) {
      throw new IOException(request + " got " + response.statusCode() + ": " + response.body());
    }
    return JsonMapper.shared().readTree(response.body());
  }

  @Override
  public void close() {
    Jvm.stop(process);
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
