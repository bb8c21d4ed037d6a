package io.termdex.query.neighbours;

import static io.termdex.testing.Api.encode;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.analysis.Analysis;
import io.termdex.analysis.Token;
import io.termdex.query.Pages;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class NeighboursTest {
  private static final String NO_TERM = "*";
  private static final List<String> WORDS =
      List.of(
          "cat",
          "cat",
          "Cats",
          "dog",
          "dog,",
          "the",
          "of",
          "Éclair",
          "tcp/ip",
          "c++",
          "\n",
          "\u001b[1mdog",
          "日本。語",
          "x".repeat(300));

  private final Api api = SharedService.api();
  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(strings = {"standard", "english"})
  void answersAreThoseOfAScan(String analyzer) {
    String index = SharedService.newIndex(analyzer);
    Analysis analysis = analyzer.equals("english") ? Analysis.ENGLISH : Analysis.STANDARD;
    // The rare word has whole chunks between its occurrences.
    String book = text(3000) + " rare " + text(4000) + " rare " + text(9);
    List<String> values = new ArrayList<>(List.of(text(2000), "rare"));
    Stream.generate(() -> text(random.nextInt(12))).limit(118).forEach(values::add);
    StringBuilder records = new StringBuilder();
    for (int at = 0; at < values.size(); at += 3) {
      Map<String, String> record =
          new TreeMap<>(
              Map.of("a", values.get(at), "b", values.get(at + 1), "c", values.get(at + 2)));
      records.append(JsonMapper.shared().writeValueAsString(record)).append('\n');
    }
    api.add(index, Upload.of("book.txt", text(50)), Upload.of("r.jsonl", records.toString()));
    api.add(index, Upload.of("book.txt", book));
    var filtered = new Scan(values.stream().map(value -> termsOf(value, analysis)).toList());
    values.add(book);
    var all = new Scan(values.stream().map(value -> termsOf(value, analysis)).toList());

    for (String word : List.of("cat", "rare", "cat cat", "dog cat dog")) {
      List<String> phrase = List.of(word.split(" "));
      for (Scan scan : List.of(all, filtered)) {
        String target =
            "/neighbours?index=%s&word=%s%s&"
                .formatted(
                    index, encode(word), scan.equals(all) ? "" : "&filter=file.name:=r.jsonl");
        int width = 1 + random.nextInt(5);
        int window = random.nextBoolean() ? 100 : width;

        assertThat(rows(target + "width=" + width)).isEqualTo(scan.beside(phrase, 0, width));
        assertThat(rows(target + "side=before&width=" + width))
            .isEqualTo(scan.beside(phrase, width, 0));
        assertThat(rows(target + "window=" + window)).isEqualTo(scan.around(phrase, window, false));
        assertThat(rows(target + "sort=logDice&window=" + window))
            .isEqualTo(scan.around(phrase, window, true));
      }
    }
  }

  @Test
  void aNeighbourIsShorterAtAnEdgeAndHasAStarForAStopWord() {
    String index = SharedService.newIndex("english");
    api.add(
        index,
        Upload.of("a.txt", "Cats sat on mats. A cat sat on"),
        Upload.of("b.jsonl", "{\"a\": \"cat sat\", \"b\": \"dogs\"}"));
    String target = "/neighbours?word=cat%20sat&index=" + index;

    assertThat(api.get(target + "&width=2&format=csv").text().lines())
        .containsExactly("text,count", ",1", "*,1", "* mat,1");
    assertThat(api.get(target + "&window=2&format=csv").text().lines())
        .containsExactly("text,count,logDice", "mat,2,14.0");
    assertThat(api.get(target).json().required("totalCount").asInt()).isEqualTo(3);
    assertThat(rows("/neighbours?word=bird&index=" + index)).isEmpty();

    api.get("/neighbours?word=the&index=" + index).problem(400, "no_token");
    api.get("/neighbours?index=" + index).problem(400, "missing_parameter");
    for (String wrong : List.of("width=0", "width=6", "window=101", "sort=text", "side=left")) {
      api.get(target + "&" + wrong).problem(400, "invalid_parameter");
    }
    for (String wrong : List.of("sort=logDice", "window=2&side=after", "format=csv&limit=1")) {
      api.get(target + "&" + wrong).problem(400, "conflicting_options");
    }
  }

  @Test
  void anIndexWithNoTextIsRefused() {
    String index = SharedService.newIndex();
    api.put("/indexes/" + index, Map.of("storeText", false)).json();

    api.get("/neighbours?word=cat&index=" + index).problem(409, "text_not_stored");
  }

  private List<String> rows(String target) {
    return Pages.entries(Pages.all(api, target + "&limit=400"), "neighbours").stream()
        .map(entry -> entry.valueStream().map(JsonNode::asString).collect(joining("|")))
        .toList();
  }

  private String text(int words) {
    return random.ints(words, 0, WORDS.size()).mapToObj(WORDS::get).collect(joining(" "));
  }

  /** The term at each position. A last word is added, to show the stop words before it. */
  private static List<String> termsOf(String text, Analysis analysis) {
    List<String> terms = new ArrayList<>();
    for (Token token : analysis.tokens(text + " end")) {
      terms.addAll(Collections.nCopies(token.position() - terms.size(), NO_TERM));
      terms.add(token.isTooLong() ? NO_TERM : token.term());
    }
    return terms.subList(0, terms.size() - 1);
  }

  private record Scan(List<List<String>> texts) {
    List<String> beside(List<String> phrase, int before, int after) {
      Map<String, Integer> counts = new TreeMap<>();
      contexts(phrase, before, after)
          .forEach(context -> counts.merge(String.join(" ", context), 1, Integer::sum));
      return counts.keySet().stream()
          .sorted(Comparator.comparing(text -> -counts.get(text)))
          .map(text -> text + "|" + counts.get(text))
          .toList();
    }

    List<String> around(List<String> phrase, int window, boolean isByLogDice) {
      List<List<String>> contexts = contexts(phrase, window, window);
      Map<String, Integer> counts = new TreeMap<>();
      contexts.forEach(context -> context.forEach(word -> counts.merge(word, 1, Integer::sum)));
      counts.remove(NO_TERM);
      Map<String, Double> scores = new TreeMap<>();
      counts.forEach(
          (word, count) -> {
            int alone = texts.stream().mapToInt(text -> Collections.frequency(text, word)).sum();
            scores.put(word, 14 + Math.log(2.0 * count / (contexts.size() + alone)) / Math.log(2));
          });
      return counts.keySet().stream()
          .sorted(
              Comparator.comparing((String word) -> isByLogDice ? -scores.get(word) : 0)
                  .thenComparing(word -> -counts.get(word)))
          .map(
              word ->
                  word + "|" + counts.get(word) + "|" + Math.round(scores.get(word) * 1e3) / 1e3)
          .toList();
    }

    private List<List<String>> contexts(List<String> phrase, int before, int after) {
      List<List<String>> contexts = new ArrayList<>();
      for (List<String> text : texts) {
        for (int start = 0, end = phrase.size(); end <= text.size(); start++, end++) {
          if (text.subList(start, end).equals(phrase)) {
            var context = new ArrayList<>(text.subList(Math.max(0, start - before), start));
            context.addAll(text.subList(end, Math.min(text.size(), end + after)));
            contexts.add(context);
          }
        }
      }
      return contexts;
    }
  }
}
