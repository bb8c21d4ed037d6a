package io.termdex.source.record;

import static io.termdex.source.Reading.BY_RECORD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.Collected;
import io.termdex.source.Reading;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.FileSlice;
import io.termdex.value.Conventions;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table gives the clean file's records, or a skip that names the option to give. */
class TableLayoutTest {
  private static final String ROWS = "Ann,Oslo,1\nBo,Lima,2\nCy,Oslo,3\n";
  private static final String TABLE = "name,city,units\n" + ROWS;

  private static Collected read(String name, String text, ReadOptions options) throws IOException {
    try (var reading = new Reading()) {
      return reading.read(name, text.replace('\'', '"'), options);
    }
  }

  private static Collected read(String text) throws IOException {
    return read("a.csv", text, BY_RECORD);
  }

  private static ReadOptions with(
      Boolean header, String delimiter, Integer headerLine, String... columns) {
    return new ReadOptions(
        null,
        null,
        null,
        List.of(),
        "",
        header,
        List.of(columns),
        null,
        delimiter,
        headerLine,
        Conventions.NONE);
  }

  private static List<String> cleanFields(Collected read) {
    assertThat(read.skips).isEmpty();
    return read.fields;
  }

  private static void assertSkips(Collected read, String skipped, String... remedies) {
    assertThat(read.skipped()).containsExactly(skipped);
    assertThat(read.skips.get(0).detail()).contains(remedies);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Sales report\n",
        "Sales report,,\nRegion:,North,\n,,\n",
        "Region:,North\n",
        "Sales, by city\nExported by Ann, 2 January\n\n",
        "# one\n# two, and more\n",
        "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl\n",
        "'sep=,'\n",
        "\n\nsep=,\n"
      })
  void whatIsPlainlyAboveTheTableIsPassedOver(String top) throws IOException {
    for (char delimiter : ",;\t|".toCharArray()) {
      String text = (top + TABLE).replaceAll(",(?! )", String.valueOf(delimiter));
      assertThat(cleanFields(read(text))).as(text).isEqualTo(read(TABLE).fields);
    }
  }

  @Test
  void aLabelAboveTwoColumnsIsNoHeader() throws IOException {
    assertThat(cleanFields(read("Region:,North\nname,units\nAnn,1\n")))
        .containsExactly("name=Ann", "units=1");
    String table = "Region,North\n\nname,units\nAnn,1\nBo,2\n";
    assertSkips(read(table), "a.csv#L1: unclear_header", "headerLine=3");
    assertThat(read("a.csv", table, with(null, null, 3)).clean()).hasSize(2);
  }

  @Test
  void aHeaderOfTwoRowsIsReported() throws IOException {
    Collected grouped = read("Who,,What,\nname,city,units,price\nAnn,Oslo,1,2\n");
    assertThat(grouped.fields).containsExactly("name=Ann", "city=Oslo", "units=1", "price=2");
    assertSkips(grouped, "a.csv#L1: unclear_header", "headerLine=2");

    String units = "name,city,units\n,,kg\n" + ROWS;
    assertSkips(read(units), "a.csv#L1: unclear_header", "units", "headerLine=2");
    assertThat(cleanFields(read("a.csv", units, with(null, null, 2, "name", "city", "units"))))
        .isEqualTo(read(TABLE).fields);
  }

  @Test
  void theFirstRowsDecideHowEachColumnIsRead() throws IOException {
    String rest = "01/02/2026;01/02/2026;1.250;1.250\n".repeat(2000);
    String table = "13/02/2026;02/13/2026;1,5;2.125\n" + rest;
    for (String text : List.of(table, table.replace(';', '\1'))) {
      List<String> readings = new ArrayList<>();
      var sink =
          new Collected() {
            @Override
            public void field(
                String name, byte[] utf8, int from, int to, int textOffset, ValueReader reader) {
              var value = new io.termdex.value.Reading();
              reader.read(new BytesRef(utf8, from, to - from), value);
              readings.add(value.form() + " " + value.major() + " " + value.minor());
            }
          };
      try (var reading = new Reading()) {
        reading.reader.read(
            FileSlice.of(reading.upload("part-0", text.getBytes(UTF_8))), BY_RECORD, sink);
      }
      assertThat(readings)
          .endsWith(
              "DAY " + Instant.parse("2026-02-01T00:00:00Z").getEpochSecond() + " 0",
              "DAY " + Instant.parse("2026-01-02T00:00:00Z").getEpochSecond() + " 0",
              "SPELLED_NUMBER 1250 0",
              text.contains(";") ? "UNDECIDED_NUMBER 0 0" : "PLAIN_NUMBER 1250 3");
    }
  }

  @Test
  void aTitleAboveWordsAloneIsReported() throws IOException {
    String table = "note\nred,round\nblue,flat\n";
    assertSkips(read(table), "a.csv#L1: unclear_header", "headerLine=2", "headerLine=1");
    assertThat(cleanFields(read("a.csv", table, with(null, null, 2))))
        .containsExactly("red=blue", "round=flat");
    assertThat(cleanFields(read("a.csv", table, with(null, null, 1))))
        .containsExactly("note=red,round", "note=blue,flat");
    read("a.csv", table, with(null, null, 9)).refused("no_header");
  }

  @Test
  void oneColumnKeepsTheCommasInItsValues() throws IOException {
    String notes = "note\nred, round\nblue, flat\ngreen, tall\n";
    Collected read = read(notes);
    assertThat(read.fields)
        .containsExactly("note=red, round", "note=blue, flat", "note=green, tall");
    assertSkips(read, "a.csv#L1: unclear_delimiter", "delimiter=comma", "delimiter=tab");
    assertThat(cleanFields(read("a.csv", notes, with(null, "tab", null)))).isEqualTo(read.fields);
    assertThat(cleanFields(read("price\n1,50\n2,25\n")))
        .containsExactly("price=1,50", "price=2,25");
  }

  @Test
  void aDecimalCommaIsNoDelimiter() throws IOException {
    assertThat(cleanFields(read("part-0.csv", "tea;1,50;2,00\npot;2,50;3,00\n", BY_RECORD)))
        .startsWith("_c0=tea", "_c1=1,50", "_c2=2,00");
    assertThat(cleanFields(read("item;price, net\ntea;1,50\npot;1.250,00 €\n")))
        .startsWith("item=tea", "price, net=1,50");
  }

  @Test
  void aDelimiterInDoubtIsReported() throws IOException {
    String both = "tea,red;green\npot,blue;red\n";
    assertSkips(
        read("part-0.csv", both, BY_RECORD),
        "part-0.csv#L1: unclear_delimiter",
        "delimiter=semicolon",
        "delimiter=comma");
    assertThat(cleanFields(read("part-0.csv", both, with(null, ";", null))))
        .startsWith("_c0=tea,red", "_c1=green");
    assertSkips(read("k:v\na:b\nc:d\n"), "a.csv#L1: unclear_delimiter", "delimiter=:");
    assertThat(cleanFields(read("a.csv", "k v\na 'b c'\n", with(null, "space", null))))
        .containsExactly("k=a", "v=b c");
    assertThat(read("full name\nAnn Lee\nBo Wu\n").clean()).hasSize(2);
  }

  @Test
  void rowsWiderThanTheHeaderAreListedUntilTheColumnsAreNamed() throws IOException {
    String stock = "item,bin\nbolt,A1\nrivet,B1,loose\nscrew,B2,boxed\nclip,B5,loose\n";
    Collected read = read(stock);
    assertThat(read.fields).containsExactly("item=bolt", "bin=A1");
    assertThat(read.skips).hasSize(3).allMatch(skip -> skip.detail().contains("columns="));
    assertThat(read("a.csv", stock, with(true, null, null, "item", "bin", "note")).clean())
        .hasSize(4);
  }

  @Test
  void rowsMayEndAtTheirLastValueIfAllDo() throws IOException {
    String header = "name,city,units,note\n";
    assertThat(read(header + "Ann,Oslo\nBo,Lima,2,new\nCy,Oslo,3\n").clean())
        .isEqualTo(read(header + "Ann,Oslo,,\nBo,Lima,2,new\nCy,Oslo,3,\n").clean());
    assertThat(read(header + "Ann,Oslo\nBo,Lima,2,\nCy,Oslo,3\n").skips).hasSize(2);
    assertThat(read(header + "Bo,Lima,2,new\nAnn,New\nYork,1,old\n").skips).hasSize(2);
  }

  @Test
  void aHeaderInAJobsOutputIsReported() throws IOException {
    assertSkips(
        read("part-0.csv", TABLE, BY_RECORD), "part-0.csv#L1: unclear_header", "header=true");
    assertThat(read("part-0.csv", "Di,Rome,N/A\n" + ROWS, BY_RECORD).clean()).hasSize(4);
    assertThat(read("part-0.csv", TABLE, with(false, null, null)).clean()).hasSize(4);
  }

  @Test
  void onlyALastRowOfTotalsIsLeftOut() throws IOException {
    Collected read = read(TABLE + "Total,,6\n,,\n");
    assertThat(read.fields).isEqualTo(read(TABLE).fields);
    assertSkips(read, "a.csv#L5: totals_row", "header=true");
    assertThat(read("a.csv", TABLE + "Total,,6\n", with(true, null, null)).clean()).hasSize(4);
    assertThat(read(TABLE + "Total,Paris,6\n" + ROWS).clean()).hasSize(7);
  }

  @Test
  void aFileWithNoRowsGivesNothing() throws IOException {
    for (String text : List.of("", "\n\n", ",,\n", "sep=;\n", "name,city\n")) {
      assertThat(read(text).clean()).as(text).isEmpty();
    }
  }

  @Test
  void rowsOfCellsGiveTheRecordsThatCsvGives() throws IOException {
    var sink = new Collected();
    List<TableRow> first =
        List.of(
            new TableRow(1, List.of("Sales")),
            new TableRow(2, List.of()),
            new TableRow(3, List.of("name", "city", "units")),
            new TableRow(4, List.of("Ann", "Oslo", "1")));
    var table =
        TableRecords.startingWith(first, true, new Origin("a.csv", "a.csv"), BY_RECORD, sink);
    table.add(new TableRow(5, List.of("Bo", "", "2")));
    table.finish();
    assertThat(sink.clean()).isEqualTo(read("Sales\n\nname,city,units\nAnn,Oslo,1\nBo,,2").clean());
  }
}
