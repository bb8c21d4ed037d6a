package io.termdex.web.security;

import static java.net.http.HttpRequest.BodyPublishers.noBody;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.testing.Api;
import io.termdex.testing.RawHttp;
import io.termdex.testing.Reply;
import io.termdex.testing.Service;
import io.termdex.testing.Upload;
import io.termdex.web.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApiKeysTest {
  private static Service service;
  private static Api stranger;

  @BeforeAll
  static void start(@TempDir Path storage) {
    service =
        Service.start(
            storage, "termdex.api-keys.read=old-reader,reader", "termdex.api-keys.write=writer");
    stranger = service.api();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  static List<Route> routes() {
    return Route.allIn(service.context());
  }

  @Test
  void everyRouteNeedsItsKey() {
    assertThat(routes()).hasSizeGreaterThan(10);
    for (Route route : routes()) {
      call(stranger, route).problem(401, "key_required");
      call(stranger.withKey("writerx"), route).problem(401, "key_required");
      if (route.method().equals("GET") || route.pattern().matches("/explain|/overlap|/terms")) {
        assertThat(call(stranger.withKey("reader"), route).status()).isNotIn(401, 403);
      } else {
        call(stranger.withKey("reader"), route).problem(403, "write_key_required");
      }
      assertThat(call(stranger.withKey("writer"), route).status()).isNotIn(401, 403);
    }
  }

  @Test
  void aReaderFindsWhatAWriterAdded() {
    stranger.withKey("writer").add("keyed", Upload.of("a.txt", "a;b tcp/ip"));

    assertThat(stranger.withKey("old-reader").counts("keyed", "tcp/ip")).containsOnlyKeys("a.txt");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/",
        "/page/main.js",
        "/swagger-ui/index.html",
        "/v3/api-docs",
        "/v3/api-docs/swagger-config",
        "/actuator/health/liveness",
        "/actuator/health/readiness"
      })
  void thePagesAndProbesAreOpen(String path) {
    stranger.get(path).expect(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/actuator", "/actuator/prometheus", "/actuator/metrics", "/nowhere"})
  void allElseIsClosed(String path) {
    Reply reply = stranger.get(path);

    reply.problem(401, "key_required");
    assertThat(reply.header("WWW-Authenticate")).isEqualTo("Bearer");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/page/../jobs",
        "/page/..%2Fjobs",
        "/page/%2e%2e/jobs",
        "/;/jobs",
        "/page/..%2F..%2Fapplication.yaml"
      })
  void anOpenPathLeadsNowhereElse(String path) {
    assertThat(stranger.get(path).status()).isIn(400, 401, 404);
  }

  @Test
  void curlIsRefusedBeforeItSendsAnUpload() throws IOException {
    assertThat(
            RawHttp.send(
                stranger,
                "POST /documents HTTP/1.1",
                "Host: termdex.example",
                "Content-Length: 1000000000",
                "Expect: 100-continue"))
        .startsWith("HTTP/1.1 401");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "two words", "${UNSET}"})
  void aKeyThatIsAMistakeStopsTheStart(String key) {
    assertThatThrownBy(() -> new ApiKeys(List.of(), List.of(key)))
        .hasMessageContaining("termdex.api-keys");
  }

  private static Reply call(Api api, Route route) {
    return api.send(route.method(), route.somePath(), noBody());
  }
}
