package io.termdex.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.ReadOptions.Unit;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.InputFile;
import io.termdex.source.log.Described;
import io.termdex.value.Conventions;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** However a log is cut between mappers, and however it grows, it gives the same documents. */
class LogSlicesTest {
  private final ListedFolder folder = new ListedFolder();
  private final Random random = new Random(11);
  private int resumed;

  enum Log {
    TIMED(
        "2025-03-04 05:06:07,089 INFO é",
        "2025-03-04 05:06:08 WARN [a] b",
        "2025-03-04 05:06:09,1,2",
        "\tat é",
        ""),
    LATIN_1("2025-03-04 05:06:07 INFO é", "2025-03-04 05:06:08 WARN ééé", "\tat é", ""),
    BY_PATTERN("a 2025-03-04T05:06:07Z é", "b 2025-03-04T05:06:08Z x", "org.h2 fault: 1", ""),
    LOGFMT("time=2025-03-04T05:06:07Z msg=\"é x\"", "level=warn n=1", "a=1", "\tat b"),
    BANNER("{\"a\":\"é\"}", "{\"b\":2}", "{\"c\":[3]}", "plain"),
    CRI(
        "2025-03-04T05:06:07Z stdout F é",
        "2025-03-04T05:06:08Z stderr F {\"a\":1}",
        "2025-03-04T05:06:09Z stdout P pa",
        "2025-03-04T05:06:09Z stderr P rt",
        "other"),
    DOCKER(
        "{\"log\":\"é\\n\",\"stream\":\"stdout\",\"time\":\"2025-03-04T05:06:07Z\"}",
        "{\"log\":\"b\\n\",\"stream\":\"stderr\",\"time\":\"2025-03-04T05:06:08Z\"}",
        "{\"log\":\"pa\",\"stream\":\"stdout\",\"time\":\"2025-03-04T05:06:09Z\"}",
        "{\"log\":\"rt\",\"stream\":\"stderr\",\"time\":\"2025-03-04T05:06:09Z\"}");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> lines;

    Log(String... lines) {
      this.lines = List.of(lines);
    }

    ReadOptions options() {
      String pattern = this == BY_PATTERN ? "^\\S+ (?<time>\\S+) (?<rest>.*)" : null;
      String charset = this == LATIN_1 ? "ISO-8859-1" : null;
      return new ReadOptions(
          Unit.EVENT,
          charset,
          "none",
          List.of(),
          "",
          null,
          List.of(),
          pattern,
          null,
          null,
          Conventions.NONE);
    }
  }

  @AfterEach
  void close() throws IOException {
    folder.close();
  }

  @ParameterizedTest
  @EnumSource
  void cutsAndGrowthChangeNothing(Log log) throws IOException {
    for (int round = 0; round < 12; round++) {
      byte[] content = generate(log);
      var documents = new TreeMap<Long, String>();
      Checkpoint before = null;
      for (int length = 0; length < content.length; ) {
        length =
            Math.min(
                content.length,
                length + 1 + random.nextInt(random.nextBoolean() ? 40 : content.length / 3));
        InputFile file = folder.write("a.log", Arrays.copyOf(content, length));
        var whole = new Described();
        Checkpoint.Resume now = folder.read(file, log.options(), whole).resume();
        boolean resumes = before != null && before.resume().reading() == now.reading();
        InputFile rest = resumes ? file.resumedAfter(before) : file;
        var part = new Described();
        long[] cuts =
            random
                .longs(random.nextInt(5), rest.start(), length + 1)
                .filter(cut -> cut > rest.start() && cut < file.length())
                .distinct()
                .sorted()
                .toArray();

        before = folder.read(rest, log.options(), part, cuts);

        documents.tailMap(rest.linesBefore(), false).clear();
        documents.putAll(byLine(part));
        assertThat(documents).isEqualTo(byLine(whole));
        resumed += rest.start() > 0 ? 1 : 0;
      }
    }
    assertThat(resumed).isGreaterThan(50);
  }

  /** Some logs have long runs of one line, such as of one stream while the other is open. */
  private byte[] generate(Log log) {
    String ending = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
    var text = new StringBuilder(log != Log.LATIN_1 && random.nextBoolean() ? "\uFEFF" : "");
    text.append("Shop 1.4").append(ending);
    for (int line = 0; line < 60; line++) {
      String next = log.lines.get(random.nextInt(line < 4 ? 2 : log.lines.size())) + ending;
      text.append(next.repeat(line > 4 && random.nextInt(50) == 0 ? 250 + random.nextInt(12) : 1));
    }
    return text.toString().getBytes(log == Log.LATIN_1 ? ISO_8859_1 : UTF_8);
  }

  private static Map<Long, String> byLine(Described read) {
    var documents = new TreeMap<Long, String>();
    for (int index = 0; index < read.documents.size(); index++) {
      Collected.Document document = read.documents.get(index);
      long line = Long.parseLong(document.id().substring(document.id().lastIndexOf('L') + 1));
      assertThat(documents.tailMap(line))
          .as("documents come in the order of their lines")
          .isEmpty();
      documents.put(line, document.text() + " " + read.descriptions.get(index));
    }
    read.skips.forEach(skip -> documents.put(skip.line(), skip.code()));
    return documents;
  }
}
