package io.termdex.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * What the indexes of {@link StoredFormat2IT} must answer, before a compaction and after it. Each
 * test says what went into its index.
 */
abstract class Format2Answers {
  static final String INPUTS = "file:/srv/termdex-fixture/in/";
  private static final String DAY_1 = INPUTS + "logs/day=1/app.log";
  static final String DAY_2 = INPUTS + "logs/day=2/app.log";
  private static final String MANY = INPUTS + "rows/many.jsonl";
  private static final int LIVE_ROWS = 8990;

  abstract Api api();

  /** The index of 1.0.0 got "word newer word" in a fourth segment, and lost {@code app.log#L3}. */
  @Test
  void segmentsOfBothFormatsAnswerTogether() {
    assertThat(api().export("default"))
        .isEqualTo(
            """
          again\treplaced.txt:1;
          first\tapp.log#L1:1;
          imported\tfile:/srv/corpus/a.txt:1;
          long\tlong.txt:20000;
          newer\tnew/later.txt:1;
          record\tr1:1;
          word\tapp.log#L1:1;docs.zip!/in/z.txt:1;long.txt:1;r1:1;file:/srv/corpus/a.txt:1;\
          replaced.txt:2;new/later.txt:2;
          zipped\tdocs.zip!/in/z.txt:1;
          引\tr1:1;
          索\tr1:1;
          """);
    assertThat(api().get("/documents/text?id=new/later.txt").text()).isEqualTo("word newer word");
    assertThat(api().groups("by=file.name&sourcePrefix=new/")).isEqualTo(Map.of("later.txt", 1));
    api().get("/counts?by=file.name").problem(409, "fields_not_stored");
  }

  /** A compacted segment and a newer one, which replaced a file and skipped another. */
  @Test
  void filesHaveTheirTermsPositionsAndText() {
    assertThat(api().export("files"))
        .isEqualTo(
            """
          0\ta.txt:4;b.txt:4;
          admin\ta.txt:1;b.txt:1;
          as\ta.txt:1;
          bind\ta.txt:1;
          c\ta.txt:1;b.txt:1;
          in\ta.txt:1;
          kept\trun1/x.txt:1;
          long\tlong.txt:20000;
          user\ta.txt:1;b.txt:1;
          word\tlong.txt:1;docs.zip!/in/z.txt:1;replaced.txt:2;
          zipped\tdocs.zip!/in/z.txt:1;
          引\tb.txt:1;
          索\tb.txt:1;
          """);
    JsonNode posting =
        api()
            .get("/terms/word?index=files&sourcePrefix=long&positions=true&snippets=true")
            .json()
            .at("/postings/0");
    assertThat(posting.at("/positions/0").asInt()).isEqualTo(20_000);
    assertThat(posting.at("/snippets/0/match").asString()).isEqualTo("WORD");
    assertThat(posting.at("/snippets/0/line").asInt()).isEqualTo(20_001);
    assertThat(api().get("/documents/text?index=files&id=long.txt").text())
        .isEqualTo("long\n".repeat(20_000) + "WORD");
    assertThat(api().get("/search?index=files&q=word").json().findValuesAsString("document"))
        .containsExactly("replaced.txt", "docs.zip!/in/z.txt", "long.txt");
  }

  /** The texts are "Bind 0.0.0.0 as user=admin in C++" and "user admin 0 0 0 0 C 索引". */
  @Test
  void punctuationIsThere() {
    for (String word : List.of("0.0.0.0", "user=admin", "C++")) {
      assertThat(api().counts("files", word)).as(word).isEqualTo(Map.of("a.txt", 1L));
    }
    assertThat(api().counts("files", "user admin")).containsOnlyKeys("a.txt", "b.txt");
    assertThat(api().counts("files", "索引")).containsOnlyKeys("b.txt");
  }

  /** The text is "Die Häuser und das Haus". */
  @Test
  void anIndexKeepsItsLanguage() {
    assertThat(api().export("german")).isEqualTo("haus\th.txt:2;\n");
    assertThat(api().counts("german", "Häusern")).isEqualTo(Map.of("h.txt", 2L));
  }

  /** A mirror read these lines with a pattern for their level, and removed those of day 0. */
  @Test
  void linesHaveTheirNumbersAndFields() {
    assertThat(api().export("logs"))
        .isEqualTo(
            """
          disk\t%1$s#L1:1;%1$s#L3:1;%2$s#L1:1;
          error\t%1$s#L1:1;%2$s#L1:1;
          full\t%1$s#L1:1;
          info\t%1$s#L3:1;
          lost\t%2$s#L1:1;
          mended\t%1$s#L3:1;
          """
                .formatted(DAY_1, DAY_2));
    assertThat(api().get("/documents/text?index=logs&id=" + Api.encode(DAY_1 + "#L3")).text())
        .isEqualTo("INFO disk mended");
    assertThat(api().groups("index=logs&by=level")).isEqualTo(Map.of("ERROR", 2, "INFO", 1));
    assertThat(api().groups("index=logs&by=day")).isEqualTo(Map.of("1", 2, "2", 1));
    assertThat(api().groups("index=logs&by=file.modified"))
        .isEqualTo(Map.of("2026-01-01T00:00:00Z", 3));
  }

  /**
   * Line N is {@code {"n": N, "kind": K}}, where K spells N modulo 3. The 9,000 lines fill two
   * splits and two partitions, and the last ten were deleted.
   */
  @Test
  void manyRecordsWithNoStoredTextHaveTheirColumns() {
    assertThat(api().counts("rows", "one").keySet())
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, LIVE_ROWS)
                .filter(n -> n % 3 == 1)
                .mapToObj(n -> MANY + "#L" + n)
                .toList());
    assertThat(api().groups("index=rows&by=kind"))
        .isEqualTo(Map.of("zero", 2996, "one", 2997, "two", 2997));
    assertThat(hits("rows", "n:[4499 TO 4503] AND two"))
        .containsExactly(MANY + "#L4499", MANY + "#L4502");
    assertThat(hits("rows", "n:>8989")).containsExactly(MANY + "#L8990");
    api()
        .get("/documents/text?index=rows&id=" + Api.encode(MANY + "#L1"))
        .problem(409, "text_not_stored");
  }

  /** Two uploaded records with ids of their own, and the two rows of an Avro file. */
  @Test
  void recordsHaveTheirIdsAndEveryKindOfValue() {
    assertThat(api().groups("index=records&by=price")).isEqualTo(Map.of("1.50", 1, "-7", 1));
    assertThat(api().groups("index=records&by=tags")).isEqualTo(Map.of("red", 2, "big", 1));
    assertThat(hits("records", "price:<0")).containsExactly("r2");
    assertThat(hits("records", "time:2026-01-02")).containsExactly("r1");
    assertThat(hits("records", "user.city:=\"New York\"")).containsExactly("r1");
    assertThat(hits("records", "\"red big\"")).isEmpty();
    assertThat(hits("records", "second")).containsExactly(INPUTS + "t.avro#R2");
  }

  private List<String> hits(String index, String query) {
    return api()
        .get("/search?index=" + index + "&q=" + Api.encode(query))
        .json()
        .findValuesAsString("document");
  }
}
