package io.termdex.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.storage.checksum.Json;
import io.termdex.testing.Api;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * What the uploads of {@link StoredFormat3IT} must answer, before a compaction and after it. Each
 * test says what went into its index.
 */
abstract class Format3Answers {
  private static final int LIVE_ROWS = 11_990;

  abstract Api api();

  /** The index of {@link Format2Answers} got "Word a_b a::b user=admin 索引" in a fifth segment. */
  @Test
  void segmentsOfThreeFormatsAnswerTogether() {
    assertThat(api().export("default"))
        .isEqualTo(
            """
            a\tnewest.txt:2;
            admin\tnewest.txt:1;
            again\treplaced.txt:1;
            b\tnewest.txt:2;
            first\tapp.log#L1:1;
            imported\tfile:/srv/corpus/a.txt:1;
            long\tlong.txt:20000;
            newer\tnew/later.txt:1;
            record\tr1:1;
            user\tnewest.txt:1;
            word\tapp.log#L1:1;docs.zip!/in/z.txt:1;long.txt:1;r1:1;file:/srv/corpus/a.txt:1;\
            replaced.txt:2;new/later.txt:2;newest.txt:1;
            zipped\tdocs.zip!/in/z.txt:1;
            引\tr1:1;newest.txt:1;
            索\tr1:1;newest.txt:1;
            """);

    assertThat(api().get("/documents/text?id=newest.txt").text())
        .isEqualTo("Word a_b a::b user=admin 索引");
  }

  /** The records of {@link Format2Answers} got one more. */
  @Test
  void aRecordComesBackAsItCameIn() {
    assertThat(api().get("/rows?index=records&filter=paid:true").text())
        .isEqualTo(
            """
            {"_id":"r3","id":"r3","price":2.250,"time":"2026-03-04T05:06:07+01:00",\
            "tags":["red","small"],"user":{"city":"San José","fax":null},\
            "paid":true,"items":[{"sku":"007"},{}]}
            """);
  }

  @Test
  void columnsOfTextAndTypedColumnsAnswerTogether() {
    assertThat(api().groups("index=records&by=tags"))
        .isEqualTo(Map.of("red", 3, "big", 1, "small", 1));
    assertThat(ids("index=records&filter=price:%3E-10&sortBy=-price"))
        .containsExactly("r3", "r1", "r2");
  }

  /**
   * The rows are "anvil;1.250,5 kg;02/12/2026 00:30", "feather;0,5 kg;03/11/2026 10:00" and
   * "brick;3 kg;04/10/2026 10:00". They were added with the day first, a decimal comma and Berlin's
   * zone.
   */
  @Test
  void valuesKeepTheirSpellingAndHowTheyWereRead() {
    assertThat(column("goods", "weight", "sortBy=weight"))
        .containsExactly("0,5 kg", "3 kg", "1.250,5 kg");
    assertThat(column("goods", "name", "sortBy=sent")).containsExactly("brick", "feather", "anvil");
    assertThat(column("goods", "name", "filter=sent:2026-12-01")).containsExactly("anvil");
  }

  /**
   * The 12,000 lines fill two splits and two partitions, and the last ten were deleted. Each word
   * that they all have takes more than one run.
   */
  @Test
  void manyRecordsHaveTheirPostingsAndColumns() {
    assertThat(api().get("/rows?index=many").text().lines())
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, LIVE_ROWS).mapToObj(Format3Answers::row).toList());
    assertThat(api().counts("many", "one").keySet())
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, LIVE_ROWS)
                .filter(n -> n % 3 == 1)
                .mapToObj(n -> "many.jsonl#L" + n)
                .toList());
    assertThat(api().groups("index=many&by=kind&q=" + Api.encode("note:\"reset by peer\"")))
        .isEqualTo(Map.of("zero", 3996, "one", 3997, "two", 3997));
    assertThat(numbers("note:\"11000 was reset\"")).containsExactly("11000");
    assertThat(api().counts("many", "10.0.0.1")).containsOnlyKeys("many.jsonl#L1");
    assertThat(api().counts("many", "10-0-0-1")).isEmpty();
    assertThat(numbers("n:[5999 TO 6001]")).containsExactly("5999", "6000", "6001");
    assertThat(numbers("ip:10.0.1.0/31")).containsExactly("256", "257");
    assertThat(numbers("time:<2026-12-01T00:02:30Z")).containsExactly("1", "2");
  }

  private static String row(int n) {
    return """
        {"_id":"many.jsonl#L%d","n":%1$d,"time":"%s","ip":"10.0.%d.%d","kind":"%s",\
        "note":"the request with the number %1$d was reset by peer"}\
        """
        .formatted(
            n,
            Instant.parse("2026-12-01T00:00:00Z").plusSeconds(60L * n),
            n / 256,
            n % 256,
            List.of("zero", "one", "two").get(n % 3));
  }

  /** A compaction joined "Running dogs" and "the dog runs and runs", and dropped a deleted file. */
  @Test
  void aCompactedIndexWithNoTextKeepsItsLanguage() {
    assertThat(api().export("stems")).isEqualTo("dog\ta.txt:1;b.txt:1;\nrun\ta.txt:1;b.txt:2;\n");
    assertThat(api().counts("stems", "running")).isEqualTo(Map.of("a.txt", 1L, "b.txt", 2L));
    api().get("/documents/text?index=stems&id=a.txt").problem(409, "text_not_stored");
  }

  private List<String> numbers(String query) {
    return column("many", "n", "q=" + Api.encode(query));
  }

  /** One field of each document that the parameters select. */
  List<String> column(String index, String field, String parameters) {
    return api()
        .get("/rows?index=%s&field=%s&%s".formatted(index, field, parameters))
        .expect(200)
        .text()
        .lines()
        .map(line -> Json.MAPPER.readTree(line).path(field).asString())
        .toList();
  }

  private List<String> ids(String query) {
    return api().get("/search?" + query).json().findValuesAsString("document");
  }
}
