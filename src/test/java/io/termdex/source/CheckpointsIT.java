package io.termdex.source;

import static io.termdex.source.ListedFolder.checkpointOf;
import static io.termdex.source.Packed.file;
import static io.termdex.source.Packed.gzip;
import static io.termdex.source.Packed.joined;
import static io.termdex.source.Packed.tar;
import static io.termdex.source.Packed.utf8;
import static io.termdex.source.Packed.zip;
import static io.termdex.source.Reading.BY_FILE;
import static io.termdex.source.Reading.BY_LINE;
import static io.termdex.source.Reading.BY_RECORD;
import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CheckpointsIT {
  private final ListedFolder folder = new ListedFolder();
  private final Contents contents = folder.contents;

  /** A file that is its start, followed by any of the pieces. */
  record Kind(String name, ReadOptions options, String start, List<String> pieces) {
    byte[] text(Random random) {
      return utf8(
          start
              + random
                  .ints(random.nextInt(40), 0, pieces.size())
                  .mapToObj(pieces::get)
                  .collect(Collectors.joining()));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Kind> kinds() {
    List<String> lines = List.of("\n", "\r", "\r\n", "a", "bc ", "é", "倒", "x".repeat(9000));
    List<String> rows =
        List.of("a,é\n", "b,c\r\n", "d,e\n", "f,\"g\nh,\"\"i\n\"\n", "j,\"k\n", "\n", "Total,l\n");
    String event = "2026-12-02 08:00:00,123 INFO thé\n";
    return Stream.of(
        new Kind("plain", BY_LINE, "", lines),
        new Kind("marked", BY_LINE, "\uFEFF", lines),
        new Kind("latin", BY_LINE.withCharset("windows-1252"), "", lines),
        new Kind("a.jsonl", DEFAULTS, "", List.of("{\"t\":\"é\"}\n", "{\"t\":1}\r\n", "\n", "{\n")),
        new Kind("a.csv", BY_RECORD, "\uFEFFname,note\nx,y\n", rows),
        new Kind(
            "a.tsv",
            BY_RECORD,
            "name\tnote\n",
            rows.stream().map(row -> row.replace(',', '\t')).toList()),
        new Kind("a.log", DEFAULTS, event.repeat(3), List.of(event, event, "\tat 倒\r\n", "\n")));
  }

  @AfterEach
  void close() throws IOException {
    folder.close();
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void aFileThatIsReadAsItGrowsGivesWhatOneReadingDoes(Kind kind) throws IOException {
    var random = new Random(1);
    int resumed = 0;
    for (int trial = 0; trial < 60; trial++) {
      byte[] text = kind.text(random);
      Checkpoint before = null;
      List<String> seen = new ArrayList<>();
      for (int length : random.ints(8, 0, text.length + 1).sorted().toArray()) {
        byte[] written = Arrays.copyOf(text, length);
        InputFile file = folder.write(kind.name(), written);
        InputFile rest =
            before != null && contents.canResume(file, before, /* inFull= */ true, kind.options())
                ? file.resumedAfter(before)
                : file;
        resumed += rest.start() > 0 ? 1 : 0;
        var added = new Collected();
        before = folder.read(rest, kind.options(), added, cuts(rest, kind.options(), random));
        seen.removeIf(entry -> before(entry) >= rest.linesBefore());
        seen.addAll(all(added));

        var whole = new Collected();
        assertThat(folder.read(file, kind.options(), whole) == null).isEqualTo(before == null);
        if (before != null) {
          assertThat(before.withoutResume()).isEqualTo(checkpointOf(written));
          assertThat(seen)
              .as(new String(written, UTF_8))
              .containsExactlyInAnyOrderElementsOf(all(whole));
        }
      }
    }
    assertThat(resumed).isGreaterThan(100);
  }

  private long[] cuts(InputFile file, ReadOptions options, Random random) throws IOException {
    return file.length() - file.start() < 2
            || !DocumentReader.isCuttable(file, options, folder.reading.conf)
        ? new long[0]
        : random
            .longs(random.nextInt(4), file.start() + 1, file.length())
            .distinct()
            .sorted()
            .toArray();
  }

  private static List<String> all(Collected read) {
    return Stream.concat(read.texts().stream(), read.skipped().stream()).toList();
  }

  /** How many lines lie before a document or a skip. */
  private static long before(String entry) {
    return entry.contains("#L")
        ? Long.parseLong(entry.replaceAll("(?s).*?#L(\\d+).*", "$1")) - 1
        : 0;
  }

  @Test
  void onlyALastLineThatMayGrowIsReadAgain() throws IOException {
    for (String last : List.of("", "three", "three\r")) {
      Checkpoint read = folder.read(folder.write("a", utf8("one\r\ntwo\n" + last)), BY_LINE);
      assertThat(read.resume())
          .extracting(Checkpoint.Resume::offset, Checkpoint.Resume::linesBefore)
          .containsExactly(9L, 2L);
    }
    Checkpoint before = folder.read(folder.list("a"), BY_LINE);
    var added = new Collected();

    folder.read(folder.append("a", utf8("\nfour\n")).resumedAfter(before), BY_LINE, added);

    assertThat(added.clean())
        .map(text -> text.substring(text.indexOf('#') + 1))
        .containsExactly("L3=three", "L4=four");
    assertThat(added.bytesRead).isEqualTo("three\r\nfour\n".length());
  }

  @Test
  void everyFormatHasTheCheckpointOfItsContent() throws IOException {
    byte[] text = numbered(20_000);
    byte[] archive = tar(file("a", text));
    byte[] zipped = zip(file("a", text));

    assertThat(folder.read(folder.write("a", text), BY_FILE)).isEqualTo(checkpointOf(text));
    assertThat(folder.read(folder.write("a.gz", gzip(text)), BY_LINE))
        .isEqualTo(checkpointOf(text));
    assertThat(folder.read(folder.write("a.tgz", gzip(archive)), DEFAULTS))
        .isEqualTo(checkpointOf(archive));
    assertThat(folder.read(folder.write("a.zip", zipped), DEFAULTS))
        .isEqualTo(checkpointOf(zipped));
  }

  @Test
  void contentIsKnownWhetherOrNotItIsCompressed() throws IOException {
    byte[] text = numbered(2000);
    byte[] otherMiddle = text.clone();
    otherMiddle[text.length / 2] = 'x';
    Checkpoint before = checkpointOf(text);
    for (boolean packs : List.of(false, true)) {
      InputFile same = write("same", text, packs);
      InputFile longer = write("longer", joined(text, utf8("more")), packs);
      InputFile shorter = write("shorter", Arrays.copyOf(text, text.length - 1), packs);
      List<InputFile> files = List.of(same, longer, shorter, write("other", otherMiddle, packs));
      for (InputFile file : files) {
        assertThat(contents.head(file)).isEqualTo(Arrays.copyOf(text, Checkpoint.WINDOW));
        assertThat(contents.hasContent(file, before)).isEqualTo(file.equals(same));
        assertThat(contents.startsWith(file, before)).isEqualTo(files.indexOf(file) < 2);
      }
    }
  }

  @Test
  void aFileThatIsDamagedOrGoneMatchesNothing() throws IOException {
    byte[] text = numbered(2000);
    Checkpoint before = folder.read(folder.write("gone", text), BY_LINE);
    InputFile gone = folder.list("gone");
    Files.delete(folder.path("gone"));

    for (InputFile file : List.of(gone, folder.write("a.gz", Arrays.copyOf(gzip(text), 30)))) {
      assertThat(contents.head(file)).isEmpty();
      assertThat(contents.startsWith(file, before)).isFalse();
      assertThat(contents.canResume(file, before, /* inFull= */ true, BY_LINE)).isFalse();
    }
  }

  @Test
  void onlyAFullComparisonSeesAnEditInTheMiddle() throws IOException {
    byte[] text = numbered(2000);
    Checkpoint before = folder.read(folder.write("a", text), BY_LINE);
    text[text.length / 2] = 'x';
    folder.write("a", text);
    InputFile grown = folder.append("a", utf8("more\n"));

    assertThat(contents.canResume(grown, before, /* inFull= */ true, BY_LINE)).isFalse();
    assertThat(contents.canResume(grown, before, /* inFull= */ false, BY_LINE)).isTrue();
  }

  @Test
  void aFileThatIsNowReadAnotherWayIsNotResumed() throws IOException {
    InputFile first = folder.write("a", utf8("{\"t\":1}\n{\"t\":2}\n"));
    Checkpoint before = folder.read(first, DEFAULTS);

    assertThat(contents.canResume(first, before, /* inFull= */ true, DEFAULTS)).isTrue();
    assertThat(contents.canResume(first, before, /* inFull= */ true, BY_LINE)).isFalse();
    InputFile mostlyText = folder.append("a", utf8("words\n".repeat(9)));
    assertThat(contents.canResume(mostlyText, before, /* inFull= */ true, DEFAULTS)).isFalse();
  }

  @Test
  void theStoredHashNeverChanges() {
    assertThat(Checkpoint.hash(utf8("<hello>"), 1, 5)).isEqualTo(0xcbd8a7b341bd9b02L);
  }

  private InputFile write(String name, byte[] content, boolean packs) throws IOException {
    return folder.write(name, packs ? gzip(content) : content);
  }

  static byte[] numbered(int lines) {
    var text = new StringBuilder();
    for (int line = 0; line < lines; line++) {
      text.append("line ").append(line).append('\n');
    }
    return utf8(text.toString());
  }
}
