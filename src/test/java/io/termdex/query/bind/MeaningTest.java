package io.termdex.query.bind;

import static io.termdex.testing.Api.encode;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.query.Pages;
import io.termdex.query.Records;
import io.termdex.testing.Api;
import io.termdex.testing.Reply;
import io.termdex.testing.SharedService;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A question is answered as it was meant, or refused with what to type. */
class MeaningTest {
  private static final Records REQUESTS =
      Records.of(
          "{'id':'a','status':200,'method':'GET','time':'2020-01-31T23:59:59Z','epoch':1580515199,'ip':'10.0.1.9','version':'1.10','zip':'01234','p':1e-120,'text':'red fox'}",
          "{'id':'b','status':500,'method':'POST','time':'2020-02-01T00:00:00Z','epoch':1580515200000,'ip':'10.0.1.200:443','version':'1.1','zip':'1234','p':0.5,'text':'red hen and egg'}",
          "{'id':'c','status':[200,404],'method':'get','time':'2020-12-31T23:00:00Z','epoch':1609455600000000,'ip':'10.0.10.1','text':'grey fox'}",
          "{'id':'d','status':503,'method':'GET it','time':'2021-01-01T00:00:00Z','epoch':1609459200000000000,'ip':'[2001:db8::1]:80','text':'status=500'}",
          "{'id':'e','ip':'2001:0DB8:0:0:0:0:1:0','text':'OrderService.load'}");

  private final Api api = SharedService.api();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time:2020-12 | c
          time:<=2020-12 | abc
          time:<2020-02 | a
          time:>2020-02 | cd
          time:[2020-12-15 TO 2020-12] | c
          time:(2020-01 2020-02-01T00:00:00Z) | ab
          time:!=2020-12 | abd
          time:<now-1w | abcd
          time:[now-15m TO now+1h] | ''
          epoch:<2020-02 | a
          epoch:2020-02-01 | b
          epoch:[2020-02 TO 2020-12] | bc
          epoch:>=2021-01-01T00:00:00Z | d
          epoch:<now | abcd
          ip:10.0.1.0/24 | ab
          ip:[10.0.1.0 TO 10.0.1.255] | ab
          ip:>10.0.1.9 | bc
          ip:!=10.0.1.200 | acde
          ip:2001:db8::/32 | de
          ip:2001:db8:0::1 | d
          ip:{2001:db8::1 TO 2001:db8::ffff:0] | e
          ip:(2001:db8::1 10.0.10.0/24) | cd
          status:!=200 | bd
          NOT status:200 | bde
          method:!=get | bd
          status:5e2 | b
          status:(>=500 AND <503) | b
          status:>=500 AND method:POST | b
          status:>=500 NOT method:POST | d
          STATUS:(404 503) | cd
          version:"1.10" | a
          version:1.10 | ab
          zip:01234 | a
          p:<5e-100 | a
          p:<1e999 | ab
          method:>=P | bc
          method:<"H" | ad
          "status=500" | d
          hen grey | bc
          text:(hen to grey) | bc
          """)
  void aConditionSelectsWhatItSays(String typed, String ids) {
    assertThat(String.join("", REQUESTS.ids(typed))).isEqualTo(ids);
    assertFinds(typed, "", ids);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          red fox | '' | abc
          red fox | &operator=and | a
          red fox OR hen | &operator=and | ab
          +red fox | &operator=and | a
          +red fox | '' | ab
          fox -red grey | &operator=and | c
          red -fox | &operator=and&syntax=plain | a
          red status:200 | &operator=and | a
          status=500 | '' | d
          and fox +status:500 | '' | b
          """)
  void aSearchFindsWhatItSays(String query, String options, String ids) {
    assertFinds(query, options, ids);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time:<2026-2-1 | time:<2026-02-01
          time:<2026-2-30 | time:<2026-02-01
          time:<2026-02-30 | time:<2026-02-01
          time:<yesterday | time:>now-15m
          time:yesterday | time:>now-15m
          time:<now-1y | (s, m, h, d or w)
          time:!=2020 | time:>=2026-01
          time:12 | time:>=2026-01
          epoch:>=2026 | epoch:>now-15m
          mehtod:<post | mehtod
          time:!="2020-02-30 09:00" | time:>=2026-01
          time:>=2026 | time:>=2026-01
          time:[2020-01 TO 5] | time:>=2026-01
          time:>2020-01-31 23:00 | quotation marks
          status:>10KB | status:>=10000
          status:5xx | status:[500 TO 599]
          status:500+ | status:>=10000
          status:≥500 | status:>=10000
          status:!=>500 | status:>=10000
          status:>now-1d | status:>=10000
          status:10.0.1.0/24 | status:>=10000
          status:(500 TO 599) | status:[low TO high]
          status:[500 to 599] | [low TO high]
          NOT status:[599 TO 500] | lower bound first
          time:[now TO now-1h] | lower bound first
          time:[2020-02-02 TO 2020-02-01] | lower bound first
          ip:[10.0.1.9 TO 10.0.1.1] | lower bound first
          ip:10.0.1.0/33 | ip:10.0.1.0/24
          ip:[10.0.1.0 TO ::1] | both IPv6
          method:>5 | method:>="10"
          status>=500 | status:>=500
          status!=200 | status:!=200
          status > 10 | status:>10
          status: 500 | status:500
          status:=>500 | :>=
          status:500 and method:post | write AND
          not status:500 | write NOT
          """)
  void aSlipIsRefusedEverywhere(String typed, String remedy) {
    assertRefused(REQUESTS.search(typed, ""), remedy);
    assertRefused(REQUESTS.list(typed), remedy);
    assertRefused(
        REQUESTS.delete(typed, "&dryRun=true"), typed.startsWith("method") ? "=a" : remedy);
  }

  @Test
  void aFilterLeavesLessToGuessThanASearch() {
    assertRefused(REQUESTS.list("status=500"), "status:500");
    assertRefused(REQUESTS.list("status:>=500 method:POST"), "write AND");
    assertRefused(REQUESTS.list("+status:500 method:POST"), "Write AND, OR and NOT");
    assertRefused(REQUESTS.list("status:500 AND &"), "Leave it out");
  }

  @Test
  void aPatternThatNoTermCanMatchIsRefused() {
    REQUESTS.search("/OrderService\\.load/", "").problem(400, "query_syntax");
    assertFinds("OrderService.load", "", "e");
  }

  @Test
  void nowStandsStillForAWalkOfPages() {
    Instant start = Instant.now();
    Records records = Records.of("{'id':'a','t':'2020-01-01'}", "{'id':'b','t':'2020-01-02'}");
    // One record for each 10 ms of the next half minute, so that any later "now" selects more.
    records.add(
        IntStream.range(0, 3000)
            .mapToObj(n -> "{'id':'r%d','t':'%s'}".formatted(n, start.plusMillis(10L * n)))
            .toList());
    String target =
        "/search?snippets=false&limit=7&index=" + records.index() + "&q=" + encode("t:<now");
    List<JsonNode> pages = Pages.all(api, target);
    assertThat(Pages.entries(pages, "hits")).hasSize(pages.get(0).required("total").asInt());
    assertThat(pages)
        .extracting(page -> page.required("total"))
        .containsOnly(pages.get(0).get("total"));
  }

  @Test
  void nowCountsInEachUnit() {
    Records records =
        Records.of("{'id':'a','t':'%s'}".formatted(Instant.now().minus(Duration.ofDays(10))));
    for (String range :
        List.of(
            "2w TO now-1w",
            "11d TO now-9d",
            "241h TO now-239h",
            "14460m TO now-14340m",
            "867600s TO now-860400s")) {
      assertThat(records.ids("t:[now-" + range + "]")).as(range).containsExactly("a");
    }
  }

  @Test
  void anAddressInAngleBracketsIsTextInASearch() {
    assertThat(REQUESTS.hits("from:<anna@example.com>", "")).isEmpty();
  }

  @Test
  void oddInputIsNeverAServerError() {
    String[] pieces =
        ("status: time: ip: method: epoch: x: ( ) [ ] { } \" “ \\ / * ? ~ ^ - + ! = != < >= : % _TO_ _AND_ _OR_ NOT_ _"
                + " now now+999999999w now-999999999w 0000-01 9999-12-31 1e99999999999 -0 5 ::1 ::/0 1.2.3.4 red 😀")
            .split(" ", -1);
    Random random = new Random(21);
    for (int round = 0; round < 600; round++) {
      StringBuilder typed = new StringBuilder(pieces[random.nextInt(6)]);
      typed.append(List.of("", ">", "!=", "(").get(random.nextInt(4)));
      random.ints(1 + random.nextInt(4), 0, pieces.length).forEach(at -> typed.append(pieces[at]));
      String query = typed.toString().replace('_', ' ');
      Reply reply = round % 3 == 0 ? REQUESTS.list(query) : REQUESTS.search(query, "");
      assertThat(reply.status()).as("%s", reply).isIn(200, 400);
      if (reply.status() == 200 && round % 3 != 0) {
        assertFinds(query, "", String.join("", REQUESTS.hits(query, "")));
      }
    }
  }

  /** The query's {@code parsed} must find the same. */
  private static void assertFinds(String query, String options, String ids) {
    List<String> expected = Arrays.stream(ids.split("")).filter(id -> !id.isEmpty()).toList();
    assertThat(REQUESTS.hits(query, options)).containsExactlyInAnyOrderElementsOf(expected);
    String parsed = REQUESTS.search(query, options).json().required("parsed").asString();
    assertThat(REQUESTS.hits(parsed, ""))
        .as("%s, parsed as %s", query, parsed)
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private static void assertRefused(Reply reply, String remedy) {
    assertThat(reply.expect(400).text().replace("\\\"", "\"")).contains(remedy);
  }
}
