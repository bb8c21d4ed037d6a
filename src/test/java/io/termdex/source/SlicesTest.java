package io.termdex.source;

import static io.termdex.source.Packed.gzip;
import static io.termdex.source.Packed.utf8;
import static io.termdex.source.Reading.BY_FILE;
import static io.termdex.source.Reading.BY_LINE;
import static io.termdex.source.Reading.BY_RECORD;
import static io.termdex.source.Reading.inCharset;
import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.analysis.LineCounter;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class SlicesTest {
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of("\n", "\r", "\r\n", "a", "bc ", "é", "倒", "x".repeat(40_000))
        .list()
        .ofMaxSize(25)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "1", tries = 200)
  void anyCuttingGivesTheLinesThatTheJdkFinds(
      @ForAll("texts") String text, @ForAll boolean marked, @ForAll long seed) throws IOException {
    List<String> lines = text.lines().toList();
    List<String> expected =
        IntStream.range(0, lines.size())
            .mapToObj(i -> "a#L" + (i + 1) + "=" + lines.get(i))
            .toList();
    byte[] bytes = utf8((marked ? "\uFEFF" : "") + text);
    var random = new Random(seed);
    var cuts = new TreeSet<Integer>();
    for (int at = 1; at < bytes.length; at++) {
      boolean inLongWord = bytes[at] == 'x' && bytes[at - 1] == 'x';
      if (random.nextInt(inLongWord ? 50_000 : 3) == 0) {
        cuts.add(at);
      }
    }
    assertThat(readInSlices("a", bytes, BY_LINE, cuts).clean()).isEqualTo(expected);
  }

  @Test
  void recordsAndSkipsKeepTheirLinesAtEveryCut() throws IOException {
    byte[] bytes =
        utf8("\uFEFF{\"t\":\"é\"}\r\n\r\nbroken\r\n{\"id\":7,\"t\":\"b\"}\r{\"t\":\"c\"}");
    for (int cut = 1; cut < bytes.length; cut++) {
      Collected read = readInSlices("a.jsonl", bytes, DEFAULTS, Set.of(cut));
      assertThat(read.texts()).containsExactly("a.jsonl#L1=é", "7=b", "a.jsonl#L5=c");
      assertThat(read.skipped()).containsExactly("a.jsonl#L3: broken_record");
    }
  }

  @Test
  void onlyUtf8WhoseLinesAreTheDocumentsIsCut() throws IOException {
    byte[] text = utf8("{}\n");
    assertThat(isCuttable("a.log", text, BY_LINE)).isTrue();
    assertThat(isCuttable("a.NDJSON", text, inCharset("UTF-8"))).isTrue();
    assertThat(isCuttable("a.log", text, DEFAULTS)).isFalse();
    assertThat(isCuttable("a.json", utf8("{\"t\":1}\n".repeat(9000)), DEFAULTS)).isTrue();
    assertThat(isCuttable("a.jsonl", text, BY_FILE)).isFalse();
    assertThat(isCuttable("a.csv", text, BY_RECORD)).isTrue();
    assertThat(isCuttable("a.csv", text, DEFAULTS)).isFalse();
    assertThat(
            isCuttable(
                "a.log", text, new ReadOptions(ReadOptions.Unit.LINE, "GBK", null, List.of(), "")))
        .isFalse();
    assertThat(
            isCuttable(
                "a.log", text, new ReadOptions(ReadOptions.Unit.LINE, "auto", null, List.of(), "")))
        .isFalse();
    assertThat(isCuttable("a.log.gz", gzip(text), BY_LINE)).isFalse();
    assertThat(isCuttable("a.log", "\uFEFF倒排".getBytes(UTF_16LE), BY_LINE)).isFalse();
    assertThat(isCuttable("a.log", new byte[9], BY_LINE)).isFalse();
    assertThat(isCuttable("a.log", utf8("%PDF-1.4"), BY_LINE)).isFalse();
  }

  @Test
  void progressCountsTheBytesAsStored() throws IOException {
    byte[] packed = gzip(utf8("word ".repeat(100_000)));
    try (var reading = new Reading()) {
      assertThat(reading.read("a.gz", packed, DEFAULTS).bytesRead).isEqualTo(packed.length);
    }
  }

  @Property(seed = "2", tries = 200)
  void theLineCounterAgreesWithTheJdk(@ForAll("texts") String text, @ForAll long seed) {
    byte[] bytes = utf8(text);
    int cut = new Random(seed).nextInt(bytes.length + 1);
    var counter = new LineCounter();
    counter.add(bytes, 0, cut);
    counter.add(bytes, cut, bytes.length);
    assertThat(counter.line()).isEqualTo((text + "last").lines().count());
  }

  private static boolean isCuttable(String name, byte[] bytes, ReadOptions options)
      throws IOException {
    try (var reading = new Reading()) {
      return DocumentReader.isCuttable(reading.upload(name, bytes), options, reading.conf);
    }
  }

  private static Collected readInSlices(
      String name, byte[] bytes, ReadOptions options, Set<Integer> cuts) throws IOException {
    var sink = new Collected();
    var ends = new TreeSet<>(cuts);
    ends.add(bytes.length);
    try (var reading = new Reading()) {
      InputFile file = reading.upload(name, bytes);
      int start = 0;
      for (int end : ends) {
        long lines = reading.reader.read(new FileSlice(file, start, end), options, sink).lines();
        sink.linesBefore += lines;
        start = end;
      }
    }
    return sink;
  }
}
