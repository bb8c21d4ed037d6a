package io.termdex.query.fields;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.query.Records;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FieldLimitsTest {
  private final Api api = SharedService.api();
  private final String index = SharedService.newIndex();

  @Test
  void aFieldPastTheLimitIsRefusedAndStillText() {
    api.add(
        index,
        Upload.of(
            "wide.jsonl",
            IntStream.range(0, 1100)
                .mapToObj(n -> "{\"k%d\": \"v%d\"}".formatted(n, n))
                .collect(joining("\n"))));

    assertThat(total("k5:v5")).isEqualTo(1);
    assertThat(total("v1099")).isEqualTo(1);
    api.get("/search?q=k1099:v1099&index=" + index).problem(409, "fields_not_stored");
  }

  @Test
  void aCompactionKeepsTheFieldsOfAllItsSplits() {
    for (String prefix : List.of("a", "b")) {
      api.add(
          index,
          Upload.of(
              prefix + ".jsonl",
              IntStream.range(0, 600)
                  .mapToObj(n -> "{\"%s%d\": \"v\"}".formatted(prefix, n))
                  .collect(joining("\n"))));
    }

    api.succeeded(api.post("/indexes/" + index + "/compact"));

    assertThat(api.get("/indexes/" + index).json().path("segmentCount").asInt()).isOne();
    assertThat(total("a0:v OR a599:v OR b0:v OR b599:v")).isEqualTo(4);
  }

  @Test
  void anIndexWithoutTextKeepsNoLongValue() {
    api.succeeded(
        api.upload(
            "/documents?storeText=false&index=" + index,
            Upload.of(
                "a.jsonl",
                "{\"level\": \"info\", \"body\": \"%s\"}".formatted("secret ".repeat(50)))));

    assertThat(total("level:info")).isEqualTo(1);
    api.get("/documents?field=body&index=" + index).problem(409, "fields_not_stored");
  }

  @Test
  void aNameThatIsNoFieldIsTextInASearchAndAnErrorInAFilter() {
    api.add(index, Upload.of("dt=2026-12-02 12%3A30/a.txt", "at 12:30 level:error"));

    assertThat(total("12:30 AND level:error AND dt:2026-12-02 AND file.name:=a.txt")).isEqualTo(1);
    assertThat(api.get("/terms/at?filter=level:error&index=" + index).problem(400, "no_such_field"))
        .contains("dt, file.name");
    api.delete("/documents?filter=level:error&index=" + index).problem(400, "no_such_field");
  }

  @Test
  void aPrefixInAFieldFindsItsOwnWordThoughTheStemIsShorter() {
    api.put("/indexes/" + index, Map.of("analyzer", "english")).expect(201);
    api.add(index, Upload.of("a.jsonl", "{\"title\": \"The open university\"}"));

    assertThat(total("title:univ*")).isEqualTo(1);
    assertThat(total("title:university*")).isEqualTo(1);
    assertThat(total("title:\"open university*\"")).isEqualTo(1);
    assertThat(total("title:unity*")).isZero();
  }

  @Test
  void aBoundThatIsNotUnderstoodDeletesNothing() {
    api.add(index, Upload.of("a.jsonl", "{\"time\": \"2026-12-02\", \"at\": \"02/Dec\"}"));
    for (String filter : List.of("time:<yesterday", "at:<now-30d")) {
      api.delete("/documents?index=" + index + "&filter=" + Api.encode(filter))
          .problem(400, "invalid_bound");
    }
    assertThat(total("time:*")).isEqualTo(1);
  }

  @Test
  void aCodeThatLooksLikeANumberIsTextAmongCodes() {
    var airports =
        Records.of(
            Stream.of("0E8", "00M", "1E3", "1000", "ABQ", "ZZV", "SEA", "LAX")
                .map(code -> "{'id':'%s'}".formatted(code))
                .toList());

    assertThat(airports.hits("id:*", "&sortBy=id")).startsWith("1000", "00M", "0E8", "1E3", "ABQ");
    assertThat(airports.ids("id:0 OR id:1000")).containsExactly("1000");
    assertThat(airports.ids("id:1e3")).containsExactly("1E3");
  }

  @Test
  void largeIdsCompareExactly() {
    api.add(index, Upload.of("a.jsonl", "{\"n\": 9007199254740993}\n{\"n\": 9007199254740992}"));

    assertThat(total("n:9007199254740993")).isEqualTo(1);
    assertThat(total("n:>9007199254740992")).isEqualTo(1);
  }

  @Test
  void aFieldOfReplacedDocumentsDoesNotChangeASearch() {
    api.add(
        index,
        Upload.of("a.jsonl", "{\"Level\": \"info\", \"note\": \"old\"}"),
        Upload.of("b.txt", "note:urgent"));
    api.add(index, Upload.of("a.jsonl", "{\"level\": \"error\"}"));

    assertThat(total("Level:error")).isEqualTo(1);
    assertThat(total("note:urgent")).isEqualTo(1);
  }

  private int total(String query) {
    return api.get("/search?index=" + index + "&q=" + Api.encode(query))
        .json()
        .path("total")
        .asInt();
  }
}
