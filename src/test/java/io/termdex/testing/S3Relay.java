package io.termdex.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.http.Header;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.RequestBuilder;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.DefaultClientConnectionReuseStrategy;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.util.EntityUtils;

/**
 * A loopback port that leads to an S3 server. It notes each request, and can delay, hold or spoil
 * it.
 */
public final class S3Relay implements Closeable {
  private static final Set<String> OF_THE_CONNECTION =
      Set.of("content-length", "transfer-encoding", "connection", "expect");
  private static final int MOST_CONNECTIONS = 500;

  static {
    // Otherwise each small reply would wait 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  /** What becomes of a request. */
  public enum Fate {
    ANSWERED,
    /** It gets a 503, and never reaches the server. */
    REFUSED,
    /** It takes effect, and then its connection is closed with no reply. */
    REPLY_LOST,
    /** It takes effect, and only half of the reply's body arrives. */
    REPLY_CUT,
    /** It reaches the server only after {@link #CLIENT_TIMEOUT}, when its sender has given up. */
    LATE
  }

  /** What a client should have as {@code fs.s3a.connection.timeout} to meet {@link Fate#LATE}. */
  public static final Duration CLIENT_TIMEOUT = Duration.ofMillis(1500);

  /** A request, whose target is its path and its query. */
  public record Call(String method, String target, long startNanos) {}

  /** A call that has been answered. */
  public record Answered(Call call, long endNanos, long replyBytes) {}

  private final int serverPort;
  private final HttpServer listener =
      HttpServer.create(
          new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), MOST_CONNECTIONS);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CloseableHttpClient client =
      HttpClients.custom()
          .setMaxConnPerRoute(MOST_CONNECTIONS)
          .setMaxConnTotal(MOST_CONNECTIONS)
          // MinIO closes the connection after a failed condition, and does not say so.
          .setConnectionReuseStrategy(
              (reply, context) ->
                  reply.getStatusLine().getStatusCode() != 412
                      && DefaultClientConnectionReuseStrategy.INSTANCE.keepAlive(reply, context))
          .disableContentCompression()
          .disableAutomaticRetries()
          .disableRedirectHandling()
          .disableAuthCaching()
          .setDefaultRequestConfig(
              RequestConfig.custom().setNormalizeUri(false).setAuthenticationEnabled(false).build())
          .build();
  private final Queue<Answered> answered = new ConcurrentLinkedQueue<>();
  private volatile Function<Call, Fate> fates = call -> Fate.ANSWERED;

  public S3Relay(int serverPort) throws IOException {
    this.serverPort = serverPort;
    listener.setExecutor(threads);
    listener.createContext("/", this::relay);
    listener.start();
  }

  public int port() {
    return listener.getAddress().getPort();
  }

  /** Decides each request's fate from now on. The request waits for as long as that takes. */
  public void decide(Function<Call, Fate> deciding) {
    fates = deciding;
  }

  /** Has each request wait, as if the server were far away. */
  public void delay(Duration roundTrip) {
    decide(
        call -> {
          Uninterruptibles.sleepUninterruptibly(roundTrip);
          return Fate.ANSWERED;
        });
  }

  /** Returns the calls that were answered since it was last asked. */
  @CanIgnoreReturnValue
  public List<Answered> takeAnswered() {
    return Stream.generate(answered::poll).takeWhile(Objects::nonNull).toList();
  }

  /** The most calls of which each began only after the one before had ended. */
  public static int roundTrips(List<Answered> calls) {
    int count = 0;
    Answered last = null;
    for (Answered next :
        calls.stream().sorted(Comparator.comparingLong(Answered::endNanos)).toList()) {
      if (last == null || next.call.startNanos > last.endNanos) {
        count++;
        last = next;
      }
    }
    return count;
  }

  /** An exception has the JDK's server close the connection. */
  private void relay(HttpExchange exchange) throws IOException {
    var call =
        new Call(
            exchange.getRequestMethod(), exchange.getRequestURI().toString(), System.nanoTime());
    byte[] body = exchange.getRequestBody().readAllBytes();
    Fate fate = fates.apply(call);
    if (fate == Fate.REFUSED) {
      reply(
          exchange,
          503,
          "<Error><Code>ServiceUnavailable</Code><Message>Later</Message></Error>".getBytes(UTF_8));
      return;
    }
    if (fate == Fate.LATE) {
      Uninterruptibles.sleepUninterruptibly(CLIENT_TIMEOUT.plusMillis(500));
    }
    try (CloseableHttpResponse response = forward(exchange, call, body)) {
      byte[] reply =
          response.getEntity() == null
              ? new byte[0]
              : EntityUtils.toByteArray(response.getEntity());
      answered.add(new Answered(call, System.nanoTime(), reply.length));
      for (Header header : response.getAllHeaders()) {
        if (call.method.equals("HEAD")
            || !OF_THE_CONNECTION.contains(header.getName().toLowerCase(Locale.ROOT))) {
          exchange.getResponseHeaders().add(header.getName(), header.getValue());
        }
      }
      int status = response.getStatusLine().getStatusCode();
      if (fate == Fate.REPLY_CUT && reply.length > 0) {
        exchange.sendResponseHeaders(status, reply.length);
        exchange.getResponseBody().write(reply, 0, reply.length / 2);
        exchange.getResponseBody().flush();
      }
      if (fate == Fate.REPLY_CUT || fate == Fate.REPLY_LOST) {
        throw new IOException("The connection is closed on purpose");
      }
      reply(exchange, status, reply);
    }
  }

  /** The request keeps its Host, which is signed. */
  private CloseableHttpResponse forward(HttpExchange exchange, Call call, byte[] body)
      throws IOException {
    RequestBuilder request =
        RequestBuilder.create(call.method).setUri("http://127.0.0.1:" + serverPort + call.target);
    exchange
        .getRequestHeaders()
        .forEach(
            (name, values) -> {
              if (!OF_THE_CONNECTION.contains(name.toLowerCase(Locale.ROOT))) {
                values.forEach(value -> request.addHeader(name, value));
              }
            });
    if (exchange.getRequestHeaders().containsKey("Content-Length")) {
      request.setEntity(new ByteArrayEntity(body));
    }
    return client.execute(request.build());
  }

  private static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
    boolean hasBody = body.length > 0 && !exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, hasBody ? body.length : -1);
    if (hasBody) {
      exchange.getResponseBody().write(body);
    }
    exchange.close();
  }

  @Override
  public void close() throws IOException {
    listener.stop(0);
    threads.shutdownNow();
    client.close();
  }
}
