package io.termdex.query.matches;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.Reply;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class MatchesIT {
  private static final List<String> WORDS =
      List.of(
          "Needle",
          "needles",
          "hay",
          "straße",
          "C++",
          "索引。",
          "a_b",
          "\u001b[31mred\u001b[0m",
          "x".repeat(150));
  private static final Pattern NEEDLE = Pattern.compile("(?i)\\bneedle\\b");

  private final Api api = SharedService.api();
  private final String index = SharedService.newIndex();

  @Test
  void aWidthCutsEachSideAtWholeCharacters() {
    String family = "👩\u200d👩\u200d👧";
    api.add(
        index, Upload.of("a", "0123456789\nab" + family + " needle e\u0301🇩🇪z\nab needle cd"));
    String target = "/matches?word=needle&index=" + index + "&width=";

    assertThat(api.get(target + 3).json().path("matches"))
        .map(
            match ->
                match.path("before").asString()
                    + "|"
                    + match.path("after").asString()
                    + "|"
                    + match.path("cut"))
        .containsExactly("…b" + family + " | e\u0301🇩🇪…|true", "ab | cd|false");
    assertThat(api.get(target + 0).json().at("/matches/1/before").asString()).isEqualTo("…");
    assertThat(
            api.get(target + "3&context=1").json().at("/matches/0/linesBefore/0/text").asString())
        .isEqualTo("012345…");
    api.get(target + -1).problem(400, "invalid_parameter");
    api.get(target + 2001).problem(400, "invalid_parameter");
    api.get(target + "3&format=text").problem(400, "conflicting_options");
  }

  @ParameterizedTest
  @CsvSource({"file, 1", "line, 2", "file, 3"})
  void theMatchesAreThoseOfAPlainScanOfTheLines(String unit, long seed) {
    Random random = new Random(seed);
    Map<String, List<String>> files = new TreeMap<>();
    List<Upload> uploads = new ArrayList<>();
    for (String ending : List.of("\n", "\r\n")) {
      List<String> lines =
          Stream.generate(
                  () ->
                      random
                          .ints(1 + random.nextInt(4), 0, WORDS.size())
                          .mapToObj(WORDS::get)
                          .collect(Collectors.joining(" ")))
              .limit(900)
              .toList();
      files.put(ending.length() + ".log", lines);
      uploads.add(
          Upload.of(
              ending.length() + ".log",
              String.join(ending, lines) + (random.nextBoolean() ? ending : "")));
    }
    api.succeeded(api.upload("/documents?wait=true&unit=" + unit + "&index=" + index, uploads));

    for (int context : new int[] {0, 2}) {
      assertThat(get("word=needle&format=text&context=" + context).text())
          .isEqualTo(grep(files, NEEDLE, context));
    }
    assertThat(get("q=needl*%20%22c%2B%2B%22&format=text").text())
        .isEqualTo(grep(files, Pattern.compile("(?i)needl|c\\+"), 0));
    List<String> expected = new ArrayList<>();
    files.forEach(
        (name, lines) ->
            IntStream.range(0, lines.size())
                .forEach(
                    at ->
                        NEEDLE
                            .matcher(lines.get(at))
                            .results()
                            .forEach(
                                found ->
                                    expected.add(
                                        "%s:%d:%s<%s>%s|%s"
                                            .formatted(
                                                name,
                                                at + 1,
                                                lines.get(at).substring(0, found.start()),
                                                found.group(),
                                                lines.get(at).substring(found.end()),
                                                at + 1 < lines.size() ? lines.get(at + 1) : "")))));
    assertThat(
            all("word=needle&context=1&limit=37").stream()
                .map(
                    match ->
                        "%s:%d:%s<%s>%s|%s"
                            .formatted(
                                match.path("source").asString(),
                                match.path("line").asInt(),
                                match.path("before").asString(),
                                match.path("match").asString(),
                                match.path("after").asString(),
                                match.at("/linesAfter/0/text").asString())))
        .isEqualTo(expected);
    for (int line : new int[] {1, 450, 700, 900}) {
      String id = unit.equals("line") ? "2.log%23L" + line : "2.log";
      assertThat(
              api.get(
                      "/documents/lines?context=1&index=%s&id=%s&line=%d"
                          .formatted(index, id, line))
                  .json()
                  .path("lines")
                  .valueStream()
                  .map(shown -> shown.path("text").asString()))
          .isEqualTo(files.get("2.log").subList(Math.max(0, line - 2), Math.min(900, line + 1)));
    }
    assertThat(all("q=needl*&limit=101"))
        .hasSize(
            Math.toIntExact(
                api.lookUp(index, "needle").path("totalCount").asLong()
                    + api.lookUp(index, "needles").path("totalCount").asLong()));
  }

  @ParameterizedTest
  @CsvSource({"file", "line"})
  void chunksThatAreReadAheadGiveTheSameLines(String unit) {
    Random random = new Random(5);
    List<String> lines = new ArrayList<>();
    while (lines.size() < 20_000) {
      // Some stretches have the word in every chunk, and others leave out one chunk or several.
      int oneIn = List.of(3, 3, 300, 2000).get(random.nextInt(4));
      for (int line = 0; line < 1000; line++) {
        lines.add(
            "hay ".repeat(random.nextInt(60)) + (random.nextInt(oneIn) == 0 ? "needle" : line));
      }
    }
    api.succeeded(
        api.upload(
            "/documents?wait=true&unit=" + unit + "&index=" + index,
            Upload.of("a.txt", String.join("\n", lines))));

    assertThat(get("word=needle&format=text").text())
        .isEqualTo(grep(Map.of("a.txt", lines), NEEDLE, 0));
  }

  @Test
  void aVeryLongLineIsMarkedAsCutInJsonAndWholeInText() {
    String line = "é ".repeat(30_000) + "needle" + " é".repeat(30_000);
    api.add(index, Upload.of("a", "first\n" + line + "\nlast"));

    JsonNode match = all("word=needle&context=1").get(0);

    assertThat(match.path("cut").asBoolean()).isTrue();
    assertThat(match.path("before").asString())
        .startsWith("…")
        .endsWith("é ")
        .doesNotContain("\uFFFD");
    assertThat(match.path("after").asString())
        .endsWith("…")
        .hasSizeLessThan(9000)
        .doesNotContain("\uFFFD");
    assertThat(match.at("/linesBefore/0/text").asString()).isEqualTo("first");
    assertThat(get("word=needle&format=text").text()).isEqualTo("a:2:" + line + "\n");
  }

  @Test
  void aPhraseOverALinesEndIsShownOnItsFirstLine() {
    api.add(index, Upload.of("a", "x connection\nreset y"));
    JsonNode match = all("word=connection%20reset&context=1").get(0);
    assertThat(
            Stream.of("/before", "/match", "/after", "/linesAfter/0/text")
                .map(part -> match.at(part).asString()))
        .containsExactly("x ", "connection", "", "reset y");
  }

  @Test
  void aRecordIsOneLineAndADeletedOneIsNoContext() {
    api.add(
        index,
        Upload.of(
            "a.jsonl", "{\"m\": \"secret\"}\n{\"n\": 7, \"m\": \"needle\"}\n{\"m\": \"last\"}\n"));
    api.succeeded(api.delete("/documents?wait=true&id=a.jsonl%23L1&index=" + index));

    assertThat(get("word=needle&format=text&context=1").text())
        .isEqualTo("a.jsonl:2:7\tneedle\na.jsonl-3-last\n");
    assertThat(all("q=n:%3E5"))
        .singleElement()
        .satisfies(match -> assertThat(match.path("line").asInt()).isEqualTo(2));
    assertThat(
            api.get("/terms/needle?snippets=true&index=" + index)
                .json()
                .at("/postings/0/snippets/0/line")
                .asInt())
        .isEqualTo(2);
    assertThat(all("q=last(%20needle&syntax=plain")).hasSize(2);
    api.get("/matches?index=" + index).problem(400, "missing_parameter");
  }

  @Test
  void manyWordsAreCountedInTheOrderAsked() {
    api.add(index, Upload.of("a", "one two two"), Upload.of("b", "two"));
    assertThat(
            api.get("/terms?word=TWO&word=none&word=%3F&word=one&index=" + index)
                .json()
                .path("terms")
                .valueStream()
                .map(
                    term ->
                        term.path("word").asString()
                            + term.path("documentCount")
                            + term.path("totalCount")))
        .containsExactly("TWO23", "none00", "?00", "one11");
  }

  @ParameterizedTest
  @CsvSource({"true", "false"})
  void aDocumentsTermsComeInPagesWithOrWithoutItsText(boolean storeText) {
    api.succeeded(
        api.upload(
            "/documents?wait=true&storeText=" + storeText + "&index=" + index,
            Upload.of("a", "d c b a A d é"),
            Upload.of("b", "aa c")));
    List<String> found = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      JsonNode page = api.get("/documents/terms?id=a&limit=2&index=" + index + cursor).json();
      page.path("terms")
          .forEach(term -> found.add(term.path("term").asString() + term.path("count")));
      cursor = page.path("next").isNull() ? null : "&cursor=" + page.path("next").asString();
    }
    assertThat(found).containsExactly("a2", "b1", "c1", "d2", "é1");
  }

  private Reply get(String query) {
    return api.get("/matches?index=" + index + "&" + query).expect(200);
  }

  private List<JsonNode> all(String query) {
    List<JsonNode> matches = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      JsonNode page = get(query + cursor).json();
      page.path("matches").forEach(matches::add);
      cursor = page.path("next").isNull() ? null : "&cursor=" + page.path("next").asString();
    }
    return matches;
  }

  private static String grep(Map<String, List<String>> files, Pattern pattern, int context) {
    StringBuilder out = new StringBuilder();
    files.forEach(
        (name, lines) -> {
          int last = -2;
          for (int at = 0; at < lines.size(); at++) {
            if (lines
                .subList(Math.max(0, at - context), Math.min(lines.size(), at + context + 1))
                .stream()
                .anyMatch(pattern.asPredicate())) {
              String mark = pattern.matcher(lines.get(at)).find() ? ":" : "-";
              out.append(context > 0 && last != at - 1 && !out.isEmpty() ? "--\n" : "")
                  .append(name + mark + (at + 1) + mark + lines.get(at) + "\n");
              last = at;
            }
          }
        });
    return out.toString();
  }
}
