package io.termdex.query.postings;

import static io.termdex.testing.Api.encode;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.index.Indexes;
import io.termdex.index.manifest.IndexName;
import io.termdex.query.Pages;
import io.termdex.query.Records;
import io.termdex.query.view.Address;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.IndexChoice;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * Phrases with a lone star, and words with a star at their ends, find what a scan of the text does.
 */
class WildPhrasesTest {
  private static final Api API = SharedService.api();
  private static final String INDEX = SharedService.newIndex();
  private static final List<String> TOKENS = List.of("a", "b", "ab", "Ba", "aab", "bb");
  private static final List<String> SEPARATORS = List.of(".", ".", "_", " ", ", ", "-----");
  private static final Map<String, String> LIVE = new LinkedHashMap<>();

  private static Records records;

  @BeforeAll
  static void build() {
    var random = new Random(5);
    for (String name : List.of("x", "y")) {
      List<Upload> files = new ArrayList<>();
      for (int number = 10; number < 22; number++) {
        String text = words(random, 1 + random.nextInt(30), SEPARATORS);
        files.add(Upload.of(name + number, text));
        LIVE.put(name + number, text);
      }
      API.add(INDEX, files.toArray(Upload[]::new));
    }
    API.succeeded(API.delete("/documents?wait=true&id=x13&id=y20&index=" + INDEX));
    LIVE.keySet().removeAll(List.of("x13", "y20"));
    records =
        Records.of(
            "{'t':'in order to'}",
            "{'t':'in','u':'to'}",
            "{'t':'in * to'}",
            "{'t':'中，国 中人国'}",
            "{'t':'中，国'}",
            "{'t':'go 中，国 on'}",
            "{'t':'go 中人国 on'}",
            "{'t':'at OrderService.java:12 in C++.net'}");
  }

  @Test
  void starsAtTheEndsOfAWord() {
    var random = new Random(6);
    for (int round = 0; round < 30; round++) {
      String word = words(random, 2 + random.nextInt(2), List.of(".", ".", "_", "-----"));
      boolean isEndOpen = round % 3 > 0;
      boolean isStartOpen = round % 3 < 2;
      String typed = round % 9 == 0 || round % 9 == 1 ? word.replaceFirst("\\p{Alnum}+", "") : word;
      check(
          (isStartOpen ? "*" : "") + typed + (isEndOpen ? "*" : ""),
          (isStartOpen ? "\\p{Alnum}" + (typed.equals(word) ? "*" : "+") : "")
              + Pattern.quote(typed)
              + (isEndOpen ? "\\p{Alnum}*" : ""));
    }
  }

  @Test
  void loneStarsInAPhrase() {
    var random = new Random(7);
    for (int round = 0; round < 18; round++) {
      String phrase =
          words(random, 1 + round % 2, List.of("."))
              + " *".repeat(1 + round % 3)
              + " "
              + words(random, 1, List.of());
      String regex =
          phrase.replace(".", "\\.").replace(" ", "\\P{Alnum}+").replace("*", "\\p{Alnum}+");
      boolean isEndOpen = round % 4 == 0;
      check('"' + phrase + (isEndOpen ? "*\"" : "\""), regex + (isEndOpen ? "\\p{Alnum}*" : ""));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 9})
  void smallBuffersFindTheSameInAnyOrderOfDocuments(int capacity) throws IOException {
    Indexes indexes = SharedService.context().getBean(Indexes.class);
    try (View view = View.open(indexes, IndexChoice.of(new IndexName(INDEX)), Deadline.never())) {
      Phrase phrase = Phrase.of("b.a", view.analysis());
      Spans spans =
          new OpenPhraseQuery(
                  phrase, OpenPhraseQuery.Beginning.OPEN, true, null, view.memory(), capacity)
              .spans();
      List<Address> documents = new ArrayList<>();
      for (SegmentView segment : view.segments()) {
        IntStream.range(0, segment.reader().maxDoc())
            .mapToObj(segment::address)
            .filter(Address::isLive)
            .forEach(documents::add);
      }
      Collections.shuffle(documents, new Random(8));
      for (Address document : documents) {
        spans.enter(document, 0);
        int count = 0;
        while (spans.next() != null) {
          count++;
        }
        assertThat(count)
            .isEqualTo(scan(LIVE.get(document.id()), "\\p{Alnum}*b\\.a\\p{Alnum}*").size());
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "in * to"         | 1:in order to
          "in \\* to"       | 3:in * to
          "中 * 国"         | 4:中人国;7:中人国
          "go * * * on"     | 7:go 中人国 on
          "go * * * o*"     | 7:go 中人国 on
          *Service.jav*     | 8:OrderService.java
          *.java:1*         | 8:OrderService.java:12
          *C++.n*           | 8:C++.net
          *人国             | 4:人国;7:人国
          *Service_jav*     | ''
          """)
  void aStarIsARealTokenAndPunctuationCounts(String query, String expected) {
    JsonNode found = API.get("/matches?index=" + records.index() + "&q=" + encode(query)).json();

    assertThat(
            found
                .path("matches")
                .valueStream()
                .map(match -> match.path("line") + ":" + match.path("match").asString())
                .collect(joining(";")))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "in * to"~1    | takes no ~
          "in *"         | a word on each side
          "* to"         | a word on each side
          "in * ..."     | a word on each side
          "*"            | a word on each side
          t:"in * to"    | in a field
          t:("in * to")  | in a field
          none:"in * to" | none named
          "관 * 책"      | beside Hangul
          *:error        | takes no wildcard
          *a.b*c         | within one token
          *++            | a letter or a digit
          """)
  void whatCannotBeExactIsRefused(String query, String remedy) {
    assertThat(records.search(query, "").problem(400, "query_syntax")).contains(remedy);
  }

  @Test
  void starsNeverReachAcrossValues() {
    assertThat(records.hits("\"in" + " *".repeat(99) + " to\"", "")).isEmpty();
    records.search("\"in" + " *".repeat(100) + " to\"", "").problem(400, "query_syntax");
  }

  @Test
  void theLongestTokenMayBeOpenAtBothEnds() {
    assertThat(records.hits("*" + "a".repeat(250) + ".b*", "")).isEmpty();
    assertThat(records.hits("*" + "a".repeat(250) + "*", "")).isEmpty();
  }

  @Test
  void aStopWordFillsAGapButBoundsNone() {
    var english = new Records(SharedService.newIndex("english"));
    english.add(List.of("{'t':'states of arts'}", "{'t':'state art'}"));

    assertThat(english.hits("\"state * art\"", "")).containsExactly("records.jsonl#L1");
    assertThat(english.hits("\"state * arts*\"", "")).containsExactly("records.jsonl#L1");
    english.search("\"the * art\"", "").problem(400, "query_syntax");
    english.search("*ate-ar*", "").problem(400, "query_syntax");
  }

  @Test
  void withoutStoredTextOnlyAGapInDoubtIsRefused() {
    var bare = new Records(SharedService.newIndex());
    API.succeeded(
        API.upload(
            "/documents?storeText=false&index=" + bare.index(), Upload.of("a", "in 中 b to.do")));

    assertThat(bare.hits("\"in * * to\" AND *o.d*", "")).containsExactly("a");
    assertThat(bare.search("\"in * * * do\"", "").problem(400, "query_syntax"))
        .contains("stored text");
  }

  private static void check(String query, String regex) {
    List<String> matches = new ArrayList<>();
    Map<String, String> firsts = new LinkedHashMap<>();
    LIVE.forEach(
        (id, text) -> {
          List<String> found = scan(text, regex);
          matches.addAll(found);
          found.stream().findFirst().ifPresent(first -> firsts.put(id, first));
        });
    String asked = "?index=" + INDEX + "&q=" + encode(query);
    JsonNode search = API.get("/search" + asked + "&limit=100").json();
    Map<String, String> snippets = new LinkedHashMap<>();
    search
        .path("hits")
        .forEach(
            hit ->
                snippets.put(
                    hit.path("document").asString(), hit.at("/snippets/0/match").asString()));

    assertThat(snippets).as(query).isEqualTo(firsts);
    assertThat(Pages.values(Pages.all(API, "/matches" + asked + "&limit=9"), "matches", "match"))
        .as(query)
        .isEqualTo(matches);
    assertThat(new Records(INDEX).ids(search.path("parsed").asString()))
        .as(query)
        .containsExactlyElementsOf(firsts.keySet());
  }

  private static List<String> scan(String text, String regex) {
    return Pattern.compile("(?i)(?<!\\p{Alnum})(?=(" + regex + ")(?!\\p{Alnum}))")
        .matcher(text)
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  private static String words(Random random, int count, List<String> separators) {
    var text = new StringBuilder(TOKENS.get(random.nextInt(TOKENS.size())));
    for (int word = 1; word < count; word++) {
      text.append(separators.get(random.nextInt(separators.size())))
          .append(TOKENS.get(random.nextInt(TOKENS.size())));
    }
    return text.toString();
  }
}
