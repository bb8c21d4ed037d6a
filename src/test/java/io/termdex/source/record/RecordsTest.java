package io.termdex.source.record;

import static io.termdex.source.Reading.BY_RECORD;
import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.Collected;
import io.termdex.source.Reading;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.Skip;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordsTest {
  private static final List<String> CLEAN = List.of("1=One\na, b; c", "2=Two\nx\ny \"z\"");

  private final Reading reading = new Reading(Reading.lineLimit(1000));

  @AfterEach
  void close() throws IOException {
    reading.close();
  }

  @Test
  void aJsonRecordIsAllItsValuesButTheId() throws IOException {
    String lines =
        """
        {"id": 1.50, "title": "T", "tags": ["a", {"k": "b"}], "n": 1e3, "none": null}

        {"ID": "x", "text": "caf\\u00e9"}
        {"text": "no id", "score": NaN}
        {"id": null, "text": "null id",}
        """;
    assertThat(
            reading
                .read("a.jsonl", lines, new ReadOptions(null, null, null, List.of(), "p/"))
                .clean())
        .containsExactly(
            "p/1.50=T\na\nb\n1e3", "p/x=café", "a.jsonl#L4=no id\nNaN", "a.jsonl#L5=null id");
  }

  @Test
  void aBrokenJsonRecordIsSkippedAlone() throws IOException {
    String lines =
        """
        {"key": "a", "body": "one", "other": "left out"}
        {"key": "b", "body": "cut
        {"key": "c"}
        {"body": "no key"}
        {"key": "", "body": "x"}
        {"key": ["d"], "body": "x"}
        {"key": "e", "body": "x"} {"key": "f", "body": "x"}
        ["g"]
        {"key": "h", "body": "two"}
        """;
    Collected read = reading.read("a.ndjson", lines, fields("key", "body"));
    assertThat(read.texts()).containsExactly("a=one", "h=two");
    assertThat(read.skips)
        .extracting(skip -> skip.line() + " " + skip.code())
        .containsExactly(
            "2 broken_record",
            "3 missing_field",
            "4 missing_field",
            "5 invalid_id",
            "6 broken_record",
            "7 broken_record",
            "8 broken_record");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,title,text\n1,One,'a, b; c'\n2,Two,'x\ny ''z'''\n",
        "\uFEFFID;Title;Text\r\n1;One;'a, b; c'\r\n2;Two;'x\r\ny ''z'''",
        "id\ttitle\ttext\r1\tOne\ta, b; c\r2\tTwo\t'x\ry ''z'''\r",
        "id|title|text\n1|One|a, b; c\n2|Two|'x\ny ''z'''\n",
        "sep=:\nid:title:text\n1:One:a, b; c\n2:Two:'x\ny ''z'''\n",
        "\nReport,,\nMade,today,\n,,\nid,title,text\n\n1,One,'a, b; c'\n,,\n2,Two,'x\ny ''z'''\n \n",
        "Report, final\n'id';'title';'text';\n'1';'One';'a, b; c';\n'2';'Two';'x\ny ''z''';\n",
        "id , title, text\n1, One, 'a, b; c'\nid , title, text\n2, Two, 'x\ny ''z'''\n"
      })
  void aTableReadsTheSameHoweverItWasSaved(String saved) throws IOException {
    String table = saved.replace('\'', '"');
    assertThat(reading.read("a.csv", table, BY_RECORD).clean()).isEqualTo(CLEAN);
    assertThat(reading.read("a.csv", table, fields("id", "title", "text")).clean())
        .isEqualTo(CLEAN);
  }

  @Test
  void excelsUnicodeTextIsATable() throws IOException {
    assertThat(
            reading
                .read("a.txt", "\uFEFFid\tt\r\n007\té\r\n".getBytes(UTF_16LE), BY_RECORD)
                .clean())
        .containsExactly("007=é");
  }

  @Test
  void rowsWithNoIdGoByTheirFirstLine() throws IOException {
    assertThat(reading.read("a.csv", "Title,\ncode,name\nde,\"a\nb\"\nid,c\n", BY_RECORD).clean())
        .containsExactly("a.csv#L3=de\na\nb", "a.csv#L5=id\nc");
    assertThat(reading.read("a.csv", "text\na; b\nc\n\"d, e\"\n", BY_RECORD).clean())
        .containsExactly("a.csv#L2=a; b", "a.csv#L3=c", "a.csv#L4=d, e");
  }

  @Test
  void aBrokenRowIsSkippedAlone() throws IOException {
    String table =
        "id,t\n1,a,extra\n2,\"open\n3,c\n4,\"d\"\n5,é\nshort\n7,\"g\" h\n8,5\" disk\n9,\"i";
    Collected read = reading.read("a.csv", table.getBytes(ISO_8859_1), BY_RECORD);
    assertThat(read.texts()).containsExactly("3=c", "4=d", "8=5\" disk");
    assertThat(read.skips).extracting(Skip::line).containsExactly(2L, 3L, 6L, 7L, 8L, 10L);
  }

  @Test
  void quotesInPlainTsvAreText() throws IOException {
    assertThat(
            reading
                .read("a.tsv", "id\tt\n1\t\"Hi\" he said\n2\t\"open\n3\tshut\"\n", BY_RECORD)
                .clean())
        .containsExactly("1=\"Hi\" he said", "2=\"open", "3=shut\"");
  }

  @Test
  void aQuotedTsvCellMaySpanLinesInAnyColumn() throws IOException {
    String table = "a\tb\tc\n'x\ny'\t2\t3\n1\t'x\ny'\t3\n1\t2\t'x\n\t\ty\nz'\n".replace('\'', '"');
    assertThat(reading.read("a.tsv", table, BY_RECORD).clean())
        .containsExactly(
            "a.tsv#L2=x\ny\n2\n3", "a.tsv#L4=1\nx\ny\n3", "a.tsv#L6=1\n2\nx\n\t\ty\nz");
  }

  @Test
  void aStrayQuoteCostsNothingInTsvThatIsLongerThanTheLimit() throws IOException {
    String table = "a\tb\n1\t\"open\n" + "2\tplain\n".repeat(500);
    assertThat(reading.read("a.tsv", table, BY_RECORD).clean())
        .hasSize(501)
        .startsWith("a.tsv#L2=1\n\"open");
  }

  @Test
  void whatIsNoUsableTableIsSkippedWithTheCause() throws IOException {
    assertThat(
            reading.read("a.csv", "id,text\n1,a\n", fields(null, "body")).refused("missing_field"))
        .contains("'body'", "id, text");
    reading.read("a.tsv", "0\tfirst\n1\tsecond\n", BY_RECORD).refused("no_header");
    reading.read("a.json", "[{\"id\": 1}, {", BY_RECORD).refused("broken_record");
    reading.read("README", "Some, prose", BY_RECORD).refused("not_records");
    String unclosed = "id,t\n1,\"" + "line\n".repeat(500);
    assertThat(reading.read("a.csv", unclosed, BY_RECORD).refused("line_too_long"))
        .contains("termdex.limits.line-size");
  }

  @Test
  void aTableIsOneDocumentUnlessRecordsAreAskedFor() throws IOException {
    assertThat(reading.read("a.csv", "id,t\n1,a", DEFAULTS).clean())
        .containsExactly("a.csv=id,t\n1,a");
    assertThat(reading.read("part-00000", "{\"id\": 1, \"t\": \"a\"}", BY_RECORD).clean())
        .containsExactly("1=a");
  }

  private static ReadOptions fields(String id, String... texts) {
    return new ReadOptions(null, null, id, List.of(texts), "");
  }

  @Test
  void aTableWithNoHeaderKeepsItsFirstRow() throws IOException {
    for (String name : List.of("out/part-00000.csv", "000000_0")) {
      assertThat(reading.read(name, "a,b\nc,d,e", BY_RECORD).clean())
          .containsExactly(name + "#L1=a\nb", name + "#L2=c\nd\ne");
    }
    assertThat(reading.read("a.txt", "1;b\n1;b", table(false)).clean())
        .containsExactly("a.txt#L1=1\nb", "a.txt#L2=1\nb");
    assertThat(reading.read("a.csv", "1,b\n2,c", table(null, "id", "t")).clean())
        .containsExactly("1=b", "2=c");
    assertThat(reading.read("a.csv", "k,v\n2,c", table(true, "id", "t")).clean())
        .containsExactly("2=c");
    assertThat(reading.read("a.csv", "1,b", table(false).withoutIdsUnasked()).clean())
        .containsExactly("a.csv#L1=1\nb");
    assertThat(reading.read("part-0.csv", "k,v\n2,c", fields("k")).clean()).containsExactly("2=c");
    assertThat(reading.read("part-0.csv", "1,2\na,b", table(true)).clean())
        .containsExactly("part-0.csv#L2=a\nb");
  }

  @Test
  void aHeaderThatLooksLikeDataIsReported() throws IOException {
    for (String table : List.of("ann,INFO\nbob,INFO", "ann,3.5\nbob,4")) {
      Collected read = reading.read("a.csv", table, BY_RECORD);
      assertThat(read.skipped()).containsExactly("a.csv#L1: no_header");
      assertThat(read.texts()).hasSize(1);
    }
    assertThat(reading.read("a.csv", "land,2020,\nde,4,note", BY_RECORD).clean())
        .containsExactly("a.csv#L2=de\n4\nnote");
  }

  private static ReadOptions table(Boolean header, String... columns) {
    return new ReadOptions(null, null, null, List.of(), "", header, List.of(columns));
  }
}
