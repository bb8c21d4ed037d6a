package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.query.rows.RandomJson;
import io.termdex.source.Collected;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.core.JsonParser;

/** Holds the fast paths of records to the libraries that they stand in for. */
class PlainJsonTest {
  private static final List<String> INSERTS =
      List.of(
          " ",
          "\t",
          ",",
          ":",
          "\"",
          "\\",
          "{",
          "}",
          "[",
          "]",
          "0",
          "-",
          ".",
          "e",
          "x",
          "\\u00e9",
          "\\uD83D\\uDE00",
          "\\ud83d",
          "\\ude00",
          "\\u12",
          "\\b\\f\\/",
          "null");

  @Property(tries = 3000, seed = "23")
  void aLineThatItTakesIsReadAsJacksonReadsIt(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    var line = new StringBuilder("{" + String.join(",", new RandomJson(seed).members(0)) + "}");
    int changes = random.nextInt(3);
    for (int change = 0; change < changes; change++) {
      int at = random.nextInt(line.length());
      line.replace(at, at + random.nextInt(2), INSERTS.get(random.nextInt(INSERTS.size())));
    }
    byte[] utf8 = line.toString().getBytes(UTF_8);
    var fast = new Collected();
    RecordBuilder record = builder(fast);

    if (!new PlainJson(record).parse(utf8, 0, utf8.length)) {
      assertThat(changes > 0 || line.toString().matches(".*(n{300}|\\\\[^:,]*\":).*")).isTrue();
      return;
    }
    record.end(1);
    var plain = new Collected();
    record = builder(plain);
    try (JsonParser parser = JsonParsers.ofLine(utf8, 0, utf8.length)) {
      parser.nextToken();
      new JsonValues(record, Long.MAX_VALUE).read(parser);
      assertThat(parser.nextToken()).isNull();
    }
    record.end(1);
    assertThat(fast.fields).isEqualTo(plain.fields);
    assertThat(fast.shapes).isEqualTo(plain.shapes);
    assertThat(fast.texts()).isEqualTo(plain.texts());
  }

  @Property(tries = 2000, seed = "23")
  void aTimeIsWrittenAsJavaWritesIt(@ForAll long seed) {
    var random = new Random(seed);
    long step = (long) Math.pow(10, random.nextInt(10));
    Instant time =
        Instant.ofEpochSecond(
            random.nextLong() >> random.nextInt(23, 40),
            random.nextInt(1_000_000_000) / step * step);

    assertThat(UTF_8.decode(ValueText.ofTime(time, /* isLocal= */ false)).toString())
        .isEqualTo(time.toString());
  }

  private static RecordBuilder builder(Collected sink) {
    return new RecordBuilder(new Origin("f", "f"), ReadOptions.DEFAULTS, sink);
  }
}
