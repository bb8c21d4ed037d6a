package io.termdex.source;

import static io.termdex.source.CheckpointsIT.numbered;
import static io.termdex.source.Packed.gzip;
import static io.termdex.source.Packed.joined;
import static io.termdex.source.Packed.utf8;
import static io.termdex.source.Reading.BY_FILE;
import static io.termdex.source.Reading.BY_LINE;
import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.function.IORunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Files that are written to between their listing and the end of their reading. */
class GrowingFileTest {
  private static final byte[] OLD = numbered(20_000);
  private static final byte[] NEW = utf8(new String(numbered(30_000), UTF_8).replace('l', 'f'));

  private final ListedFolder folder = new ListedFolder();

  @AfterEach
  void close() throws IOException {
    folder.close();
  }

  @Test
  void aFileThatGrowsIsReadAsFarAsItWasListed() throws IOException {
    InputFile file = folder.write("a", OLD);
    Collected sink = atFirstLine(() -> folder.append("a", NEW));

    Checkpoint read = folder.read(file, BY_LINE, sink);

    assertThat(sink.clean()).hasSize(20_000);
    assertThat(read.withoutResume()).isEqualTo(ListedFolder.checkpointOf(OLD));
    assertThat(texts(file, BY_FILE)).containsExactly(new String(OLD, UTF_8));
  }

  @Test
  void aFileThatIsTruncatedAndRefilledWhileItIsReadIsTakenBack() throws IOException {
    Collected sink = atFirstLine(() -> folder.write("a", NEW));

    assertThat(folder.read(folder.write("a", OLD), BY_LINE, sink)).isNull();
    sink.refused("changed");
  }

  @Test
  void aLaterSliceNoticesThatTheFileWasRefilled() throws IOException {
    InputFile file = folder.contents.withEnds(folder.write("a", OLD));
    var second = new FileSlice(file, OLD.length / 2, OLD.length);
    folder.append("a", NEW);
    assertThat(folder.reading.reader.read(second, BY_LINE, new Collected()).readable()).isTrue();

    folder.write("a", NEW);

    var sink = new Collected();
    folder.reading.reader.read(second, BY_LINE, sink);
    sink.refused("changed");
  }

  @Test
  void aResumedReadNoticesThatTheFileWasRefilled() throws IOException {
    Checkpoint before = folder.read(folder.write("a", OLD), BY_LINE);
    InputFile rest = folder.append("a", utf8("more\n")).resumedAfter(before);

    folder.write("a", NEW);

    folder.reading.read(rest, BY_LINE).refused("changed");
  }

  @Test
  void aLongerFileThatTookTheNameIsNotRead() throws IOException {
    InputFile file = folder.write("a", OLD);
    Files.move(folder.path("a"), folder.path("a.1"));
    folder.write("a", NEW);

    folder.reading.read(file, BY_LINE).refused("changed");
  }

  @Test
  void aHalfWrittenArchiveIsToBeTriedAgain() throws IOException {
    byte[] packed = gzip(OLD);
    InputFile half = folder.write("a.gz", Arrays.copyOf(packed, 1000));
    folder.reading.read(half, DEFAULTS).refused("damaged");

    folder.append("a.gz", Arrays.copyOfRange(packed, 1000, packed.length));

    assertThat(folder.reading.read(half, DEFAULTS).refused("changed")).contains("being written");
  }

  @Test
  void halfACharacterAtTheEndCostsNothingElse() throws IOException {
    for (String before : List.of("2026-12-02 08:00:00 INFO thé", "x".repeat(40_000) + "thé")) {
      for (int kept = 1; kept < 4; kept++) {
        InputFile file =
            folder.write("a.log", joined(utf8(before), Arrays.copyOf(utf8("😀"), kept)));
        for (ReadOptions options : List.of(DEFAULTS, BY_FILE, BY_LINE)) {
          assertThat(texts(file, options)).containsExactly(before);
        }
      }
    }
  }

  @Test
  void aLastByteThatMayBeLatin1IsDroppedOnlyIfTheFileGrows() throws IOException {
    InputFile file = folder.write("a", "café".getBytes(ISO_8859_1));
    folder.reading.read(file, BY_FILE).refused("undecodable");

    folder.append("a", new byte[] {(byte) 0x80, (byte) 0x80});

    assertThat(texts(file, BY_FILE)).containsExactly("caf");
  }

  private List<String> texts(InputFile file, ReadOptions options) throws IOException {
    Collected read = folder.reading.read(file, options);
    assertThat(read.skips).isEmpty();
    return read.documents.stream().map(Collected.Document::text).toList();
  }

  private static Collected atFirstLine(IORunnable change) {
    return new Collected() {
      @Override
      public void record(Origin origin, long line, String id, byte[] text) throws IOException {
        if (line == 1) {
          change.run();
        }
        super.record(origin, line, id, text);
      }
    };
  }
}
