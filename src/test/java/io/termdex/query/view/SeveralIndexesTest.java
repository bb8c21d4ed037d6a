package io.termdex.query.view;

import static io.termdex.testing.Api.encode;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.query.Pages;
import io.termdex.query.Records;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Several indexes answer as one that held all their documents. */
class SeveralIndexesTest {
  private static final Api API = SharedService.api();
  private static final String WHOLE = SharedService.newIndex();
  private static final String PART = SharedService.newIndex() + "-";
  private static final List<String> CHOICES =
      List.of("index=" + PART + "*", "index=%1$sc&index=%1$sa&index=%1$sb".formatted(PART));

  @BeforeAll
  static void fill() {
    Random random = new Random(21);
    for (String letter : List.of("a", "b", "c")) {
      StringBuilder lines = new StringBuilder();
      for (int line = 0; line < 40; line++) {
        lines.append(
            random
                .ints(1 + random.nextInt(8), 0, 6 + letter.charAt(0) - 'a')
                .mapToObj(n -> "w" + n)
                .collect(Collectors.joining(" ", random.nextInt(9) + " ", "\n")));
      }
      for (String index : List.of(WHOLE, PART + letter)) {
        API.succeeded(
            API.upload(
                "/documents?wait=true&index=" + index + "&pattern=" + encode("^(?<n>\\d+)"),
                Upload.of(letter + ".txt", lines.toString())));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "/terms/w1?positions=true&snippets=true, postings",
    "/terms/w1%20w2?sort=count, postings",
    "/terms/w1?sort=count&filter=n:%3E3&field=n, postings",
    "/terms?sort=term, terms",
    "/terms?sort=count&filter=n:%3C5, terms",
    "/documents?field=n&filter=n:!=3, documents",
    "/search?q=w1+w7+%22w2+w3%22, hits",
    "/search?q=w7~1&sourcePrefix=b, hits",
    "/search?q=w*&sortBy=-n, hits",
    "/matches?word=w3&context=2, matches",
    "/counts?by=n&word=w2, groups",
    "/fields?, fields",
    "/documents/terms?id=b.txt%23L3, terms"
  })
  void aListIsThatOfOneIndex(String route, String list) {
    String target = route + "&limit=7&";
    List<JsonNode> expected = Pages.all(API, target + "index=" + WHOLE);
    assertThat(Pages.entries(expected, list)).isNotEmpty();
    for (String choice : CHOICES) {
      List<JsonNode> pages = Pages.all(API, target + choice);
      for (JsonNode entry : Pages.entries(pages, list)) {
        JsonNode id = entry.has("document") ? entry.get("document") : entry.get("id");
        if (id != null) {
          assertThat(((ObjectNode) entry).remove("index").asString())
              .isEqualTo(PART + id.asString().charAt(0));
        }
      }
      assertThat(withoutOrigin(pages)).isEqualTo(withoutOrigin(expected));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "/export?format=text",
    "/matches?word=w3&context=1&format=text",
    "/documents/text?id=c.txt%23L2",
    "/terms?word=w1&word=w7"
  })
  void aTextIsThatOfOneIndex(String route) {
    String expected = API.get(route + "&index=" + WHOLE).expect(200).text();
    for (String choice : CHOICES) {
      assertThat(API.get(route + "&" + choice).expect(200).text()).isEqualTo(expected);
    }
  }

  @Test
  void ciffDiffersOnlyInItsHeader() {
    assertThat(ciffAfterHeader(CHOICES.get(0))).isEqualTo(ciffAfterHeader("index=" + WHOLE));
  }

  @Test
  void aWalkKeepsItsIndexesOrEnds() {
    String start = SharedService.newIndex() + "-";
    new Records(start + "b").add(List.of("{'id':'1','t':'x'}", "{'id':'2','t':'x'}"));
    Records last = new Records(start + "c").add(List.of("{'id':'3','t':'x'}"));
    String target = "/documents?limit=1&index=" + start + "*";
    JsonNode first = API.get(target).json();
    new Records(start + "a").add(List.of("{'id':'0','t':'x'}"));
    last.add(List.of("{'id':'4','t':'x'}"));
    assertThat(Pages.values(Pages.from(first, API, target), "documents", "id"))
        .containsExactly("1", "2", "3");
    assertThat(API.delete("/indexes/" + last.index()).status()).isBetween(200, 299);
    API.get(target + "&cursor=" + first.path("next").asString()).expect(410);
  }

  @Test
  void onlyWordsNeedOneAnalyzerAndOnlyAnIdOneIndex() {
    String both = "";
    for (String analyzer : List.of("standard", "english")) {
      Records records = new Records(SharedService.newIndex(analyzer));
      both += "&index=" + records.add(List.of("{'id':'a','n':5,'t':'pumps'}")).index();
    }
    for (String route :
        List.of(
            "/terms/pumps?",
            "/terms?",
            "/search?q=pumps",
            "/matches?word=pumps",
            "/documents?filter=t:pumps",
            "/export?")) {
      API.get(route + both).problem(409, "settings_conflict");
    }
    for (String route :
        List.of(
            "/documents?filter=n:5",
            "/documents?filter=t:=pumps",
            "/counts?by=t",
            "/fields?",
            "/search?q=n:%3E1")) {
      API.get(route + both).expect(200);
    }
    API.get("/documents/text?id=a" + both).problem(409, "ambiguous_id");
  }

  private static List<ObjectNode> withoutOrigin(List<JsonNode> pages) {
    return pages.stream()
        .map(page -> ((ObjectNode) page.deepCopy()).remove(List.of("index", "generation", "next")))
        .toList();
  }

  /** The header names the index, and starts with its length as a varint. */
  private static byte[] ciffAfterHeader(String choice) {
    byte[] ciff = API.get("/export?format=ciff&" + choice).expect(200).bytes();
    int end = ciff[0] >= 0 ? 1 + ciff[0] : 2 + (ciff[0] & 0x7f) + (ciff[1] << 7);
    return Arrays.copyOfRange(ciff, end, ciff.length);
  }
}
