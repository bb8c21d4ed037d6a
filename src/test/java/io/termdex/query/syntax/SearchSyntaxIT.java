package io.termdex.query.syntax;

import static io.termdex.testing.Api.encode;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.query.Pages;
import io.termdex.testing.Api;
import io.termdex.testing.Reply;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchSyntaxIT {
  private static final Api API = SharedService.api();
  private static final String INDEX = SharedService.newIndex();
  private static final String ENGLISH = SharedService.newIndex("english");

  @BeforeAll
  static void build() {
    API.add(
        INDEX,
        Upload.of("1", "red fox and hound"),
        Upload.of("2", "red hot quick fox"),
        Upload.of("3", "blue hound"),
        Upload.of("4", "blk_-6952295868487656571 from 10.251.73.220 at 12:30 人权"),
        Upload.of("5", "6952295868487656571 blk 220.73.251.10 30:12 权人 人，权 10.251.8"));
    API.add(
        ENGLISH,
        Upload.of("1", "The state of the art in universities"),
        Upload.of("2", "State art theory"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          red blue                    | 1 2 3
          red OR blue                 | 1 2 3
          red AND hound               | 1
          red and blue                | 1 2 3
          blue red AND hot            | 2 3
          (blue red) AND hound        | 1 3
          NOT hound                   | 2 4 5
          NOT NOT hound               | 1 3
          NOT red NOT blue            | 4 5
          NOT (red OR blue)           | 4 5
          red blue NOT hound          | 2
          NOT hound red               | 2
          red AND NOT hound           | 2
          fox NOT hound AND hot       | 2
          fox NOT blue AND hound      | 1
          hot OR NOT fox              | 2 3 4 5
          red NOT hot OR blue         | 1 3
          "red fox"                   | 1
          “red fox”                   | 1
          "red fox"~1                 | 1
          "red fox"~2                 | 1 2
          "red \\" fox"               | 1
          HO*                         | 1 2 3
          blk_-69*                      | 4
          10.251.7*                   | 4
          10.251.*                    | 4 5
          人权*                       | 4
          hund~1                      | 1 3
          hnd~                        | 1 2 3
          hnd~0                       | ''
          blk_-6952295868487656571    | 4
          10.251.73.220               | 4
          12:30                       | 4
          人权                        | 4
          blue AND ...                | 3
          """)
  void finds(String query, String documents) {
    assertThat(found(search(INDEX, query))).isEqualTo(documents);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "state of the art" | 1
          "states art"       | 2
          the AND theory     | 2
          the*               | 2
          Universities*      | 1
          state-of-the-ar*   | 1
          """)
  void findsStemsAndKeepsTheGapsOfStopWords(String query, String documents) {
    assertThat(found(search(ENGLISH, query))).isEqualTo(documents);
  }

  @Test
  void aPrefixMayEndWithinAThaiCharacterOrAKatakanaWord() {
    String standard = SharedService.newIndex();
    String english = SharedService.newIndex("english");
    API.add(standard, Upload.of("1", "สวัสดี"));
    API.add(english, Upload.of("1", "コンピュータ"));

    assertThat(found(search(standard, "สว*"))).isEqualTo("1");
    assertThat(found(search(english, "コンピュ*"))).isEqualTo("1");
  }

  @Test
  void aPrefixIsNeverShortenedSilently() {
    String index = SharedService.newIndex();
    String lines = IntStream.range(0, 2000).mapToObj(line -> "blk_" + line).collect(joining("\n"));
    Upload log = Upload.of("log", lines + "\nport-1999");
    API.succeeded(API.upload("/documents?wait=true&unit=line&index=" + index, log));

    assertThat(search(index, "1*").json().path("total").asInt()).isEqualTo(1112);
    assertThat(search(index, "port-1*").json().path("total").asInt()).isEqualTo(1);
    assertThat(search(index, "blk_1*").json().path("total").asInt()).isEqualTo(1111);
    assertThat(search(index, "*lk_1*").json().path("total").asInt()).isEqualTo(1111);
  }

  @Test
  void plainSyntaxHasNoOperatorsAndNoPhrases() {
    assertThat(found(API.get(target(INDEX, "NOT (\"blue* 12:30") + "&syntax=plain")))
        .isEqualTo("3 4 5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          red (fox      | 5 | never closed
          red) fox      | 4 | never opened
          𠀀 "red       | 3 | never closed
          red AND       | 8 | ends where a word should be
          OR red        | 1 | OR stands where
          red ()        | 6 | ) stands where
          *             | 1 | needs some text
          *:*           | 1 | takes no wildcard
          10.*.73       | 1 | within one token
          人*权         | 1 | within one token
          "re* fox"     | 4 | only as a * at its end
          "red f?x"     | 7 | only as a * at its end
          "red fo*"~2   | 8 | only as a * at its end
          re*~1         | 4 | no wildcard
          red~0.8       | 4 | whole number
          red^          | 4 | takes a number
          (red^9999)^999 | 11 | at most
          ^2            | 1 | ^2 stands where
          red&&fox      | 4 | needs a space
          +-red         | 1 | only one of
          [a TO c]      | 1 | needs a field
          >5            | 1 | needs a field
          size:[1 TO 5] | 1 | none named
          size:>5       | 1 | none named
          /r(ed/        | 1 | cannot be used
          /^red$/       | 1 | whole term
          /red fox/     | 1 | holds a space
          /r[e]d/i      | 8 | nothing may follow
          red~3         | 4 | from 0 to 2
          "red fox"~far | 10 | whole number
          e-mail~       | 1 | one token
          """)
  void saysWhereASyntaxErrorIs(String query, int character, String cause) {
    assertThat(search(INDEX, query).problem(400, "query_syntax"))
        .contains("character " + character + ":", cause, "syntax=plain");
  }

  @ParameterizedTest
  @ValueSource(strings = {"the", "NOT the", "\"\"", "..."})
  void refusesAQueryWithNoToken(String query) {
    search(ENGLISH, query).problem(400, "no_token");
  }

  @ParameterizedTest
  @ValueSource(strings = {"k1=-1", "k1=NaN", "k1=1e38", "b=1.5", "b=NaN"})
  void refusesRankingParametersOutOfRange(String parameter) {
    API.get(target(INDEX, "red") + "&" + parameter).problem(400, "invalid_parameter");
  }

  @Test
  void refusesAQueryPastItsLimits() {
    assertThat(found(search(INDEX, "(".repeat(32) + "blue" + ")".repeat(32)))).isEqualTo("3");
    assertThat(search(INDEX, "(".repeat(15_000)).problem(400, "query_too_deep"))
        .contains("termdex.limits.query.depth");
    assertThat(found(search(INDEX, "NOT ".repeat(8_000) + "blue"))).isEqualTo("3");

    assertThat(found(search(INDEX, "blue ".repeat(1024)))).isEqualTo("3");
    assertThat(search(INDEX, "blue ".repeat(1025)).problem(400, "too_many_clauses"))
        .contains("termdex.limits.query.clauses");
    search(INDEX, "blue~ ".repeat(21)).problem(400, "too_many_clauses");
  }

  @Test
  void answersAnyQueryOrRefusesIt() {
    List<String> pieces =
        List.of(
            "red",
            "fox",
            "the",
            "h",
            "12:30",
            "人",
            "权",
            "𠀀",
            "\u0301",
            "\0",
            "x".repeat(130),
            " ",
            " ",
            " ",
            " AND ",
            " OR ",
            " NOT ",
            "(",
            ")",
            "\"",
            "“",
            "”",
            "\\",
            "*",
            "~",
            "1",
            "99999999999",
            "-",
            "%",
            "+",
            "!",
            "^",
            "?",
            "/",
            "[",
            "&&",
            "{");
    Random random = new Random(11);
    Set<Integer> statuses = new HashSet<>();
    for (int round = 0; round < 600; round++) {
      String query =
          Stream.generate(() -> pieces.get(random.nextInt(pieces.size())))
              .limit(1 + random.nextInt(10))
              .collect(joining());
      Reply reply = search(round % 2 == 0 ? INDEX : ENGLISH, query);
      assertThat(reply.status()).as("%s", reply).isIn(200, 400);
      statuses.add(reply.status());
      if (reply.status() == 200) {
        Reply again =
            search(round % 2 == 0 ? INDEX : ENGLISH, reply.json().path("parsed").asText());
        assertThat(found(again)).as(query).isEqualTo(found(reply));
      }
    }
    assertThat(statuses).containsExactlyInAnyOrder(200, 400);
  }

  static String target(String index, String query) {
    return "/search?index=" + index + "&q=" + encode(query);
  }

  static Reply search(String index, String query) {
    return API.get(target(index, query));
  }

  static String found(Reply reply) {
    List<String> documents = Pages.values(List.of(reply.json()), "hits", "document");
    assertThat(reply.json().path("total").asInt()).isEqualTo(documents.size());
    return documents.stream().sorted().collect(joining(" "));
  }
}
