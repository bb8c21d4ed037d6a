package io.termdex.query.syntax;

import static io.termdex.query.syntax.SearchSyntaxIT.found;
import static io.termdex.query.syntax.SearchSyntaxIT.search;
import static io.termdex.query.syntax.SearchSyntaxIT.target;
import static io.termdex.testing.Api.encode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.termdex.testing.Api;
import io.termdex.testing.Reply;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LuceneOperatorsIT {
  private static final Api API = SharedService.api();
  private static final String INDEX = SharedService.newIndex();

  @BeforeAll
  static void build() {
    API.add(
        INDEX,
        Upload.of("1", "red fox and hound"),
        Upload.of("2", "red hot quick fox"),
        Upload.of("3", "blue hound"),
        Upload.of("4", "6952295868487656571 from 12:30"),
        Upload.of("5", "6952295868487656571 30:12"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          +red -hound           ; 2       ; red AND NOT hound
          +hound red            ; 1 3     ; +hound red
          +fox blue NOT hot     ; 1       ; +fox -hot blue
          red || blue -hound    ; 2       ; (red OR blue) AND NOT hound
          red && !hot           ; 1       ; red AND NOT hot
          +(hot blue) -"red hot"; 3       ; (hot OR blue) AND NOT "red hot"
          -red                  ; 3 4 5   ; NOT red
          --blue - hot-quick    ; 3       ; "--blue" OR "hot-quick"
          \\-blue 12\\:30       ; 3 4     ; "-blue" OR "12:30"
          "red fox"^2 (blue)^0.5; 1 3     ; "red fox"^2 OR blue^0.5
          *OUND                 ; 1 3     ; *OUND
          q*k b??e              ; 2 3     ; q*k OR b??e
          blue?                 ; 3       ; "blue\\?"
          "red h*"              ; 2       ; "red h*"
          "red \\* fox\\*"      ; 1       ; "red \\* fox\\*"
          /(HOT|blu.)/          ; 2 3     ; /(HOT|blu.)/
          /\\d{19}/ -/fro./     ; 5       ; /\\d{19}/ AND NOT /fro./
          /red/fox blue         ; 3       ; "/red/fox" OR blue
          """)
  void readsLucenesOperatorsAndSaysHow(String query, String documents, String parsed) {
    Reply reply = search(INDEX, query);

    assertThat(found(reply)).isEqualTo(documents);
    assertThat(reply.json().path("parsed").asText()).isEqualTo(parsed);
    assertThat(found(search(INDEX, parsed))).isEqualTo(documents);
  }

  @Test
  void aBoostMultipliesTheScore() {
    double plain = search(INDEX, "blue").json().at("/hits/0/score").asDouble();

    assertThat(search(INDEX, "blue^2").json().at("/hits/0/score").asDouble())
        .isCloseTo(2 * plain, within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"*uic?*", "/qu.+/^2"})
  void snippetsMarkWhatAPatternMatched(String query) {
    assertThat(search(INDEX, query).json().at("/hits/0/snippets/0/match").asText())
        .isEqualTo("quick");
  }

  @Test
  void refusesPatternsPastTheLimits() {
    for (String pattern :
        List.of(
            "/[ab]*a[ab]{40}/",
            "/(ab){2000000000}/",
            "*a" + "?".repeat(40) + "b",
            "/" + "(".repeat(5000) + "/")) {
      search(INDEX, pattern).problem(400, "pattern_too_complex");
    }
    search(INDEX, "*ed ".repeat(103)).problem(400, "too_many_clauses");
  }

  @Test
  void operatorsAndPatternsWorkInFieldsAndFilters() {
    String index = SharedService.newIndex();
    API.succeeded(
        API.upload(
            "/documents?unit=record&idField=id&index=" + index,
            Upload.of(
                "t.csv", "id,host,n,text\n1,Web-1.log,-5,x\n2,db-22.txt,7,x\n3,web-3.txt,20,x\n")));
    Map.of(
            "host:*.LOG",
            "1",
            "host:w?b",
            "1 3",
            "host:/db-[0-9]+.*/",
            "2",
            "-host:web",
            "2",
            "host:(+txt -db)^2",
            "3",
            "n:-5",
            "1",
            "n:(>0 && <10)",
            "2",
            "n:([6 TO 8] || 20)",
            "2 3")
        .forEach(
            (query, documents) -> {
              Reply reply = search(index, query);
              assertThat(found(reply)).as(query).isEqualTo(documents);
              assertThat(found(API.get(target(index, "x") + "&filter=" + encode(query))))
                  .isEqualTo(documents);
              assertThat(found(search(index, reply.json().path("parsed").asText())))
                  .isEqualTo(documents);
            });
    search(index, "host:-web").problem(400, "query_syntax");
  }

  @Test
  void aPlainQueryIsShownAsItsWords() {
    Reply reply = API.get(target(INDEX, "+red (fox* -hot") + "&syntax=plain");

    assertThat(reply.json().path("parsed").asText()).isEqualTo("red OR fox OR hot");
  }
}
