package io.termdex.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Just enough of S3 and STS on 127.0.0.1 to list and read, and to refuse in the ways that Amazon
 * does and S3Proxy cannot. All buckets show the same objects.
 */
public final class MockAws implements AutoCloseable {
  /** One of Amazon's documented errors. */
  public record Refusal(int status, String code, String message) {}

  private static final String TIME = "2024-01-01T00:00:00.000Z";

  private final HttpServer server;
  private final Map<String, byte[]> objects = new ConcurrentSkipListMap<>();
  private volatile Predicate<String> isRefused = request -> false;
  private volatile Refusal refusal;
  private volatile String formOfSts = "";

  public MockAws() throws IOException {
    System.setProperty("aws.disableEc2Metadata", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  public String endpoint() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Settings for a service. */
  public String[] settings() {
    return Stream.of(
            "endpoint=" + endpoint(),
            "endpoint.region=us-east-1",
            "path.style.access=true",
            "attempts.maximum=1",
            "access.key=" + TestS3.ACCESS_KEY,
            "secret.key=" + TestS3.SECRET_KEY)
        .map(setting -> "termdex.hadoop.properties.fs.s3a." + setting)
        .toArray(String[]::new);
  }

  public void write(String key, byte[] bytes) {
    objects.put(key, bytes);
  }

  /** Refuses the requests whose method and target, such as "GET /bucket/key", match. */
  public void refuse(String requests, Refusal refusal) {
    this.refusal = refusal;
    isRefused = request -> request.matches(requests);
  }

  public void refuseNothing() {
    isRefused = request -> false;
  }

  /** What STS was last asked. */
  public String formOfSts() {
    return formOfSts;
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String method = exchange.getRequestMethod();
      String key = exchange.getRequestURI().getPath().replaceFirst("/[^/]*/?", "");
      exchange.getResponseHeaders().set("Connection", "close");
      if (isRefused.test(method + " " + exchange.getRequestURI())) {
        String error =
            "<Error><Code>%s</Code><Message>%s</Message></Error>"
                .formatted(refusal.code(), refusal.message());
        String body = method.equals("POST") ? tag("ErrorResponse", error) : error;
        send(exchange, refusal.status(), body.getBytes(UTF_8));
      } else if (method.equals("POST")) {
        assumeRole(exchange);
      } else if (key.isEmpty()) {
        list(exchange);
      } else if (objects.containsKey(key)) {
        read(exchange, objects.get(key));
      } else {
        send(exchange, 404, tag("Error", tag("Code", "NoSuchKey")).getBytes(UTF_8));
      }
    }
  }

  private void assumeRole(HttpExchange exchange) throws IOException {
    formOfSts =
        URLDecoder.decode(new String(exchange.getRequestBody().readAllBytes(), UTF_8), UTF_8);
    String keys =
        tag("AccessKeyId", TestS3.ACCESS_KEY)
            + tag("SecretAccessKey", TestS3.SECRET_KEY)
            + tag("SessionToken", "made-up-session")
            + tag("Expiration", "2099-01-01T00:00:00Z");
    String result = tag("AssumeRoleWithWebIdentityResult", tag("Credentials", keys));
    send(exchange, 200, tag("AssumeRoleWithWebIdentityResponse", result).getBytes(UTF_8));
  }

  private void list(HttpExchange exchange) throws IOException {
    Map<String, String> query = new HashMap<>();
    for (String pair : Objects.toString(exchange.getRequestURI().getQuery(), "").split("&", -1)) {
      query.put(pair.replaceFirst("=.*", ""), pair.replaceFirst("[^=]*=?", ""));
    }
    String prefix = query.getOrDefault("prefix", "");
    Map<String, String> entries = new TreeMap<>();
    for (String key : objects.keySet().stream().filter(key -> key.startsWith(prefix)).toList()) {
      String folder = key.substring(0, key.indexOf('/', prefix.length()) + 1);
      if (folder.isEmpty()) {
        String about = tag("Size", objects.get(key).length) + tag("LastModified", TIME);
        entries.put(key, tag("Contents", tag("Key", key) + tag("ETag", "1") + about));
      } else {
        entries.put(folder, tag("CommonPrefixes", tag("Prefix", folder)));
      }
    }
    String listing = tag("IsTruncated", false) + String.join("", entries.values());
    send(exchange, 200, tag("ListBucketResult", listing).getBytes(UTF_8));
  }

  private static void read(HttpExchange exchange, byte[] object) throws IOException {
    exchange.getResponseHeaders().set("ETag", "1");
    exchange.getResponseHeaders().set("Last-Modified", "Mon, 01 Jan 2024 00:00:00 GMT");
    String range = exchange.getRequestHeaders().getFirst("Range");
    if (range == null) {
      exchange.getResponseHeaders().set("Content-Length", Integer.toString(object.length));
      send(exchange, 200, object);
    } else {
      List<Integer> ends =
          Stream.of(range.split("[=-]", -1)).skip(1).map(Integer::valueOf).toList();
      send(exchange, 206, Arrays.copyOfRange(object, ends.get(0), ends.get(1) + 1));
    }
  }

  private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    boolean isHead = exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, isHead ? -1 : body.length);
    if (!isHead) {
      exchange.getResponseBody().write(body);
    }
  }

  private static String tag(String name, Object content) {
    return "<" + name + ">" + content + "</" + name + ">";
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
