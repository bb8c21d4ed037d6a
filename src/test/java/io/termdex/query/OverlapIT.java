package io.termdex.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.query.RandomCorpus.Document;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** {@code POST /overlap} and {@code POST /terms}, held to a scan. */
class OverlapIT {
  private static final Api API = SharedService.api();
  private static final List<List<String>> TEXTS = new ArrayList<>();
  private static RandomCorpus corpus;

  @BeforeAll
  static void index() {
    var random = new Random(1);
    corpus = new RandomCorpus(API, SharedService.newIndex(), random);
    corpus.add(60, "a1", "a2", "b1");
    corpus.add(60, "a3", "b2");
    List<Document> all = corpus.documents("");
    corpus.deleteSource("a2");
    for (int text = 0; text < 150; text++) {
      List<String> words = new ArrayList<>();
      for (int pieces = 1 + random.nextInt(3); pieces > 0; pieces--) {
        List<String> line = all.get(random.nextInt(all.size())).words();
        int from = random.nextBoolean() ? 0 : random.nextInt(line.size());
        words.addAll(line.subList(from, Math.min(line.size(), from + 1 + random.nextInt(15))));
        if (random.nextInt(3) == 0) {
          words.add(random.nextInt(4) == 0 ? "absent" : corpus.word());
        }
      }
      TEXTS.add(words);
    }
    Stream.generate(() -> corpus.words(1 + random.nextInt(4))).limit(50).forEach(TEXTS::add);
  }

  @ParameterizedTest
  @CsvSource({
    "1, '', ''",
    "2, '', ''",
    "3, a, ''",
    "3, '', ''",
    "4, '', ab",
    "5, '', ''",
    "8, '', ''"
  })
  void overlapIsThatOfAScan(int n, String prefix, String filter) {
    JsonNode found = overlap(parameters(prefix, filter), n, spelled());
    List<Document> documents = documents(prefix, filter);
    assertThat(found.valueStream().map(OverlapIT::summary))
        .containsExactlyElementsOf(TEXTS.stream().map(text -> scan(text, n, documents)).toList());
  }

  @ParameterizedTest
  @CsvSource({"'', ''", "a, ''", "'', ab"})
  void countsAreThoseOfAScan(String prefix, String filter) {
    List<Document> documents = documents(prefix, filter);
    List<String> expected = new ArrayList<>();
    for (List<String> phrase : TEXTS) {
      int[] counts =
          documents.stream()
              .mapToInt(document -> occurrences(phrase, document.words()))
              .filter(count -> count > 0)
              .toArray();
      expected.add(counts.length + " " + IntStream.of(counts).sum());
    }
    assertThat(counts(parameters(prefix, filter), spelled())).isEqualTo(expected);
  }

  @Test
  void punctuationIsComparedAsInALookupButNotInAnOverlap() {
    String index = SharedService.newIndex();
    API.add(index, Upload.of("a", "e-mail e.mail e mail c++ c# c e-->mail e-mail c++-e"));
    List<String> words =
        List.of("e-mail", "e mail", "e/mail", "c++", "c# c", "e-->mail", "c++-e", "mail e-mail");
    assertThat(counts("index=" + index, words))
        .isEqualTo(words.stream().map(word -> summaryOfCounts(API.lookUp(index, word))).toList());
    assertThat(counts("match=tokens&index=" + index, List.of("e/mail", "", "?")))
        .containsExactly("1 5", "0 0", "0 0");
    assertThat(summary(overlap("index=" + index, 3, List.of("So: E/mail, C!")).get(0)))
        .isEqualTo("4 3 3 E/mail, C a");
    assertThat(API.post("/terms?format=csv&index=" + index, Map.of("words", List.of("c#"))).text())
        .isEqualTo("word,documentCount,totalCount\r\nc#,1,1\r\n");
  }

  @Test
  void aStopWordIsNoTokenButKeepsItsPlace() {
    String index = SharedService.newIndex("english");
    API.add(index, Upload.of("a", "cats sat on the mat"));
    List<String> texts = List.of("the cat sat in a mat", "cats sat mat", "cats sat", "on the");
    assertThat(overlap("index=" + index, 3, texts).valueStream().map(OverlapIT::summary))
        .containsExactly("3 3 3 cat sat in a mat a", "3 0", "2 0", "0 0");
  }

  @Test
  void aRunMayHaveMoreTokensThanThereAreCursors() {
    String index = SharedService.newIndex();
    String run = "x ".repeat(400);
    API.add(index, Upload.of("a", run + "y x"), Upload.of("b", "y x " + run + "y"));
    assertThat(counts("index=" + index, List.of(run + "y", run + "x y", run + "x x")))
        .containsExactly("2 2", "1 1", "0 0");
    assertThat(summary(overlap("index=" + index, 8, List.of(run + "x x y")).get(0)))
        .isEqualTo("403 403 402 " + run + "x y b");
  }

  @Test
  void inputPastALimitIsRefused() {
    String index = "?" + corpus.parameters("");
    assertThat(counts(corpus.parameters(""), Collections.nCopies(100_000, "absent")))
        .hasSize(100_000);
    API.post("/terms" + index, Map.of("words", Collections.nCopies(100_001, "a")))
        .problem(413, "too_many_texts");
    API.post("/terms" + index, Map.of("words", List.of("a".repeat(100_001))))
        .problem(413, "text_too_long");
    API.post("/terms" + index, Map.of("words", List.of(1))).problem(400, "invalid_json");
    API.post("/terms" + index, Map.of("word", List.of())).problem(400, "unknown_field");
    API.post("/overlap" + index, Map.of("n", 8)).problem(400, "invalid_json");
    API.post("/overlap" + index, Map.of("texts", List.of(Map.of("text", "a"))))
        .problem(400, "invalid_json");
    API.post("/overlap" + index, Map.of("texts", List.of(), "n", 1L << 40))
        .problem(400, "invalid_json");
    API.post("/overlap" + index, Map.of("texts", List.of(), "n", 0))
        .problem(400, "invalid_parameter");
  }

  private static String scan(List<String> text, int n, List<Document> documents) {
    var covered = new BitSet();
    int most = 0;
    String longest = "";
    for (int from = 0; from < text.size(); from++) {
      for (Document document : documents) {
        for (int at = 0; at < document.words().size(); at++) {
          int length = agreeing(text, from, document.words(), at);
          if (length >= n) {
            covered.set(from, from + length);
            if (length > most) {
              most = length;
              String run = String.join(" ", text.subList(from, from + length));
              longest = " " + length + " " + run + " " + document.id();
            }
          }
        }
      }
    }
    return text.size() + " " + covered.cardinality() + longest;
  }

  private static int agreeing(List<String> text, int from, List<String> words, int at) {
    int length = 0;
    while (from + length < text.size()
        && at + length < words.size()
        && text.get(from + length).equals(words.get(at + length))) {
      length++;
    }
    return length;
  }

  private static int occurrences(List<String> phrase, List<String> words) {
    return (int)
        IntStream.range(0, words.size())
            .filter(at -> agreeing(phrase, 0, words, at) == phrase.size())
            .count();
  }

  private static List<Document> documents(String prefix, String filter) {
    return corpus.documents(prefix).stream()
        .filter(document -> filter.isEmpty() || document.words().contains(filter))
        .toList();
  }

  private static String parameters(String prefix, String filter) {
    return corpus.parameters(prefix) + (filter.isEmpty() ? "" : "&filter=" + filter);
  }

  private static List<String> spelled() {
    return TEXTS.stream().map(words -> String.join(" ", words)).toList();
  }

  private static JsonNode overlap(String parameters, int n, List<String> texts) {
    var entries = texts.stream().map(text -> Map.of("id", 7, "text", text)).toList();
    return API.post("/overlap?" + parameters, Map.of("texts", entries, "n", n))
        .expect(200)
        .json()
        .required("texts");
  }

  private static List<String> counts(String parameters, List<String> words) {
    return API.post("/terms?" + parameters, Map.of("words", words))
        .expect(200)
        .json()
        .required("terms")
        .valueStream()
        .map(OverlapIT::summaryOfCounts)
        .toList();
  }

  private static String summaryOfCounts(JsonNode entry) {
    return entry.required("documentCount") + " " + entry.required("totalCount");
  }

  private static String summary(JsonNode entry) {
    assertThat(entry.required("id").asString()).isEqualTo("7");
    var summary = new StringBuilder(entry.required("tokenCount") + " " + entry.required("covered"));
    entry.required("longest").forEach(part -> summary.append(' ').append(part.asString()));
    return summary.toString();
  }
}
