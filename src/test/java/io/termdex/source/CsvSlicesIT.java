package io.termdex.source;

import static io.termdex.source.Packed.utf8;
import static io.termdex.source.Reading.BY_RECORD;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a file of CSV is cut, its slices give what one pass over it gives. */
class CsvSlicesIT {
  private static final List<String> TOPS =
      List.of(
          "",
          "k,v\n",
          "k,v\n",
          "\u00EF\u00BB\u00BFk,v\r\n",
          "\nTitle\n\n'k\n1',v\n",
          "sep=,\nk,v\r",
          "id,v\n");

  /** In which ' stands for a quote, and each character for one byte. */
  private static final List<String> PIECES =
      List.of(
          "a,b\n",
          "a,b\n",
          "1,2\r\n",
          "k,v\n",
          "Total,3\n",
          ",\n",
          "a,'b\n",
          "c'\n",
          "',d\n",
          "a,'b\nc,d\ne'\n",
          "'\n",
          "a','b\n",
          "'a,\n',b\n",
          "a,''\n",
          "'",
          "''",
          ",",
          "\n",
          "\r",
          "\r\n",
          " ",
          "x",
          "\u00FF",
          "02/13/2026,'1,5'\n");

  /** Keeps all that a slice may get wrong, and also how each value is read. */
  private static final class Seen extends Collected {
    boolean isReadable = true;

    @Override
    public void field(
        String name, byte[] utf8, int from, int to, int textOffset, ValueReader reader) {
      var reading = new io.termdex.value.Reading();
      reader.read(new BytesRef(utf8, from, to - from), reading);
      super.field(name + ":" + reading.form(), utf8, from, to, textOffset, reader);
    }

    /** A job lists only the first cause of a file that is refused. */
    List<Object> outcome() {
      return isReadable
          ? List.of(texts(), fields, skips, linesBefore)
          : List.of(skips.stream().filter(skip -> skip.line() == 0).findFirst().orElseThrow());
    }
  }

  @Property(seed = "23", tries = 2000)
  void anyCuttingGivesTheSameRecordsAndSkips(@ForAll @LongRange(max = 1L << 40) long seed)
      throws IOException {
    var random = new Random(seed);
    // Few kinds of pieces make the long runs that keep two readings apart.
    List<String> kinds =
        random.ints(1 + random.nextInt(8), 0, PIECES.size()).mapToObj(PIECES::get).toList();
    var text = new StringBuilder(TOPS.get(random.nextInt(TOPS.size())));
    text.append("p,q\n".repeat(random.nextInt(4)));
    random
        .ints(1 + random.nextInt(40), 0, kinds.size())
        .forEach(kind -> text.append(kinds.get(kind)));
    boolean isTsv = random.nextInt(3) == 0;
    byte[] bytes =
        text.toString().replace('\'', '"').replace(',', isTsv ? '\t' : ',').getBytes(ISO_8859_1);
    String name = (random.nextInt(4) == 0 ? "part-0" : "a") + (isTsv ? ".tsv" : ".csv");
    Set<Integer> cuts = new TreeSet<>();
    random.ints(1 + random.nextInt(12), 1, bytes.length + 1).forEach(cuts::add);

    try (var reading = new Reading(Reading.lineLimit(random.nextBoolean() ? 400 : 1 << 20))) {
      InputFile file = reading.upload(name, bytes);
      assertThat(read(reading, file, cuts).outcome())
          .as("%s cut at %s", text, cuts)
          .isEqualTo(read(reading, file, Set.of()).outcome());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.tsv", "part-00000"})
  void everySliceOfAUsualFileHasItsShareOfTheRows(String name) throws IOException {
    for (String row :
        List.of("1,plain\n", "'1','quoted'\n", "1,'two\n2,lines'\n", "1,'ends\n'\n")) {
      byte[] bytes = utf8(("k,v\n" + row.repeat(3000)).replace('\'', '"'));
      try (var reading = new Reading()) {
        InputFile file = reading.upload(name, bytes);
        assertThat(DocumentReader.isCuttable(file, BY_RECORD, reading.conf)).isTrue();
        var middle = new Collected();
        reading.reader.read(
            new FileSlice(file, bytes.length / 3, 2L * bytes.length / 3), BY_RECORD, middle);
        assertThat(middle.clean()).as(row).hasSizeBetween(997, 1003);
      }
    }
  }

  @Test
  void whereTheReadingsNeverMeetTheFirstSliceTakesAll() throws IOException {
    byte[] bytes = utf8("k,v\n" + "1,\"\n\"\n".repeat(4000));
    try (var reading = new Reading()) {
      InputFile file = reading.upload("a.csv", bytes);
      assertThat(read(reading, file, Set.of(5000, 10_001, 20_000)).outcome())
          .isEqualTo(read(reading, file, Set.of()).outcome());
      var middle = new Collected();
      reading.reader.read(new FileSlice(file, 5000, 10_001), BY_RECORD, middle);
      assertThat(middle.clean()).isEmpty();
    }
  }

  private static Seen read(Reading reading, InputFile file, Set<Integer> cuts) throws IOException {
    var seen = new Seen();
    var ends = new TreeSet<>(cuts);
    ends.add((int) file.length());
    int start = 0;
    for (int end : ends) {
      SliceRead read = reading.reader.read(new FileSlice(file, start, end), BY_RECORD, seen);
      seen.linesBefore += read.lines();
      seen.isReadable &= read.readable();
      start = end;
    }
    return seen;
  }
}
