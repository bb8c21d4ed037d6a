package io.termdex.query.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.engine.Termdex;
import io.termdex.index.IndexSweeper;
import io.termdex.index.Indexes;
import io.termdex.query.Pages;
import io.termdex.query.RandomCorpus;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CursorTest {
  private final Api api = SharedService.api();
  private final String index = SharedService.newIndex();

  @Test
  void aWalkAcrossACommitAndACompactionReturnsEachEntryOnce() {
    RandomCorpus corpus = new RandomCorpus(api, index, new Random(3));
    corpus.add(10, "1", "2", "3", "4");
    corpus.add(10, "5", "6");
    Map<String, List<JsonNode>> undisturbed =
        List.of(
                "/terms/a?",
                "/terms/b?sort=count&",
                "/terms?sort=count&prefix=ab&",
                "/documents?",
                "/search?q=a+b&")
            .stream()
            .map(route -> route + "limit=7&index=" + index)
            .collect(Collectors.toMap(Function.identity(), target -> Pages.all(api, target)));

    corpus.add(3, "0", "1", "5");
    assertWalksGoOn(undisturbed);
    api.succeeded(api.post("/indexes/" + index + "/compact?wait=true"));
    assertThat(api.get("/indexes/" + index).json().path("segmentCount").asInt()).isEqualTo(1);
    assertWalksGoOn(undisturbed);
  }

  @Test
  void skipsToItsPlaceInALongList() {
    String lines = "word\nother\n".repeat(5_000);
    api.succeeded(
        api.upload("/documents?wait=true&unit=line&index=" + index, Upload.of("a", lines)));

    List<JsonNode> pages = Pages.all(api, "/terms/word?limit=999&index=" + index);

    assertThat(Pages.values(pages, "postings", "document"))
        .isEqualTo(IntStream.range(0, 5_000).mapToObj(each -> "a#L" + (2 * each + 1)).toList());
  }

  @Test
  void isRefusedWhenDamagedOrUsedWithAnotherQuery() {
    String cursor = firstCursor();
    String target = "/terms/a?index=" + index + "&cursor=";

    assertThat(api.get(target + cursor + "&limit=5&positions=true").json().path("postings"))
        .hasSize(1);
    String altered = (cursor.charAt(30) == 'A' ? "B" : "A");
    for (String damaged :
        List.of(
            "x",
            "AAAA",
            "!!!",
            cursor.substring(0, cursor.length() - 2),
            cursor.substring(0, 30) + altered + cursor.substring(31))) {
      api.get(target + damaged).problem(400, "invalid_cursor");
    }
    for (String other :
        List.of(
            "/terms/b?",
            "/terms/a?sort=count&",
            "/terms/a?sourcePrefix=1&",
            "/terms?",
            "/documents?",
            "/search?q=a&")) {
      api.get(other + "index=" + index + "&cursor=" + cursor).problem(400, "invalid_cursor");
    }
  }

  @Test
  void isGoneOnceItsGenerationWasCleanedUp() throws IOException {
    String target = "/terms/a?index=" + index + "&cursor=" + firstCursor();
    api.add(index, Upload.of("3.txt", "a"));
    api.get(target).expect(200);

    var context = SharedService.context();
    new IndexSweeper(
            context.getBean(Termdex.class).storage(),
            context.getBean(Indexes.class),
            context.getBean(Termdex.class).writer().orElseThrow().lock(),
            context.getBean(Termdex.class).damage(),
            Duration.ZERO,
            owner -> true,
            index -> false,
            uuid -> false)
        .sweep(Instant.now().plusSeconds(1));

    api.get(target).problem(410, "cursor_expired");
  }

  @Test
  void isGoneOnceItsIndexWasDeletedAndBuiltAgain() {
    String cursor = firstCursor();
    api.delete("/indexes/" + index).expect(204);
    assertThat(firstCursor()).isNotEqualTo(cursor);

    api.get("/terms/a?index=" + index + "&cursor=" + cursor).problem(410, "cursor_expired");
  }

  private String firstCursor() {
    api.add(index, Upload.of("1.txt", "a b"), Upload.of("2.txt", "a b"));
    return api.get("/terms/a?limit=1&index=" + index).json().path("next").asString();
  }

  private void assertWalksGoOn(Map<String, List<JsonNode>> undisturbed) {
    undisturbed.forEach(
        (target, pages) -> {
          String list =
              List.of("postings", "terms", "documents", "hits").stream()
                  .filter(pages.get(0)::has)
                  .findFirst()
                  .orElseThrow();
          assertThat(pages).as(target).hasSizeGreaterThan(2);
          assertThat(Pages.entries(Pages.from(pages.get(0), api, target), list))
              .as(target)
              .doesNotHaveDuplicates()
              .isEqualTo(Pages.entries(pages, list));
        });
  }
}
