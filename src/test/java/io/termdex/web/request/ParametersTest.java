package io.termdex.web.request;

import static io.termdex.testing.Api.encode;
import static java.net.http.HttpRequest.BodyPublishers.noBody;
import static java.net.http.HttpRequest.BodyPublishers.ofString;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.RawHttp;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import io.termdex.web.Route;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParametersTest {
  private static final Api api = SharedService.api();
  private static String index;

  @BeforeAll
  static void addWords() {
    index = SharedService.newIndex("whitespace");
    api.add(
        index,
        Upload.of(
            "a,b.txt",
            "tcp/ip node.js a;b 100% %2F C:\\dir http://x/../y a+b a[1] a?b#c ../x a.json"),
        Upload.of("a", "a b tcp node"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tcp/ip",
        "node.js",
        "a;b",
        "100%",
        "%2F",
        "C:\\dir",
        "http://x/../y",
        "a+b",
        "a?b#c",
        "../x",
        "a.json"
      })
  void anyWordReachesTheLookupWhole(String word) {
    assertThat(api.counts(index, word)).isEqualTo(Map.of("a,b.txt", 1L));
  }

  @Test
  void aHeaderIsNeverTakenForAParameter() {
    Api withHeaders = api.withHeader("Limit", "0").withHeader("Charset", "UTF-8");
    Upload latin = Upload.of("latin.txt", "café".getBytes(ISO_8859_1));

    assertThat(withHeaders.get("/terms/tcp?index=" + index).json().path("postings")).hasSize(1);
    assertThat(
            api.finished(withHeaders.upload("/documents?index=" + index, latin))
                .at("/skipped/0/code")
                .asString())
        .isEqualTo("undecodable");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a;b", "C:\\dir", "a+b", "a[1]"})
  void soDoesOneThatCurlSendsUnencoded(String word) throws IOException {
    assertThat(
            RawHttp.send(
                api, "GET /terms/" + word + "?index=" + index + " HTTP/1.0", "Host: localhost"))
        .contains("\"document\":\"a,b.txt\"");
  }

  @Test
  void aValueIsNotSplitAtItsCommas() {
    assertThat(
            api.get("/documents?index=" + index + "&sourcePrefix=" + encode("a,b"))
                .json()
                .findValuesAsString("id"))
        .containsExactly("a,b.txt");
  }

  @Test
  void everyRouteRefusesAnUnknownParameter() {
    for (Route route : Route.allIn(SharedService.context())) {
      assertThat(
              api.withHeader("Content-Type", "application/json")
                  .send(route.method(), route.somePath() + "?idnex=a", ofString("{}"))
                  .problem(400, "unknown_parameter"))
          .contains("'idnex'");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /jobs?Index=a         | unknown_parameter  | It takes index, state
          /jobs?index=          | empty_parameter    | 'index' is empty
          /jobs?index           | empty_parameter    | 'index' is empty
          /jobs?state=%20       | empty_parameter    | 'state' is empty
          /jobs?limit=1&limit=2 | repeated_parameter | Give it once
          /jobs?limit=many      | invalid_parameter  | whole number
          /jobs?limit=10001     | invalid_parameter  | 10000
          /jobs?state=done      | invalid_parameter  | queued, running
          /jobs?index=%FF       | malformed_query    | UTF-8
          /terms/a?sort=best    | invalid_parameter  | index, count
          /terms/a?limit=many   | invalid_parameter  | whole number
          /terms/a?limit=0      | invalid_parameter  | 10000
          /search?q=a&k1=high   | invalid_parameter  | 'k1' cannot be 'high'
          """,
      quoteCharacter = '"')
  void aBadParameterIsNamed(String target, String code, String advice) {
    assertThat(api.get(target).problem(400, code)).contains(advice);
  }

  @Test
  void aReplyThatCannotBeAcceptedIsRefusedBeforeTheWrite() {
    Api picky = api.withHeader("Content-Type", "application/json").withHeader("Accept", "text/xml");

    for (Route route : Route.allIn(SharedService.context())) {
      boolean hasNoReply = route.equals(new Route("DELETE", "/indexes/{name}"));
      if (!route.method().equals("GET") && !hasNoReply) {
        picky.send(route.method(), route.somePath(), ofString("{}")).problem(406, "not_acceptable");
      }
    }
    api.get("/indexes/nothing").expect(404);
  }

  @Test
  void aWrongMethodIsToldTheRightOnes() {
    var reply = api.send("PATCH", "/jobs", noBody());

    assertThat(reply.problem(405, "method_not_allowed")).contains("GET");
    assertThat(reply.header("Allow")).isEqualTo("GET");
  }
}
