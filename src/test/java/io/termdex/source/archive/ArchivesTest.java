package io.termdex.source.archive;

import static io.termdex.source.Packed.GBK;
import static io.termdex.source.Packed.file;
import static io.termdex.source.Packed.gzip;
import static io.termdex.source.Packed.joined;
import static io.termdex.source.Packed.tar;
import static io.termdex.source.Packed.utf8;
import static io.termdex.source.Packed.zip;
import static io.termdex.source.Reading.inCharset;
import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.source.Collected;
import io.termdex.source.Packed;
import io.termdex.source.Reading;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.InputFile;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.stream.ScratchCopy;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchivesTest {
  private final Reading reading =
      new Reading(
          new ReadLimits(1 << 20, 1 << 20, Duration.ofMinutes(1), 256 << 20, 3, 10, 200_000));

  @AfterEach
  void close() throws IOException {
    reading.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "zst"})
  void everyMemberOfACompressedFileIsReadByItsInnerName(String extension) throws IOException {
    byte[] first = Packed.compressed(extension, utf8("{\"t\": \"one\"}\n"));
    byte[] both = joined(first, Packed.compressed(extension, utf8("{\"t\": \"two\"}\n")));
    String name = "a.jsonl." + extension;
    assertThat(reading.read(name, both, DEFAULTS).clean())
        .containsExactly(name + "#L1=one", name + "#L2=two");
    for (int length = 0; length < both.length; length++) {
      if (length != first.length) {
        reading.read(name, Arrays.copyOf(both, length), DEFAULTS).refused("damaged");
      }
    }
  }

  @Test
  void entriesGoByTheSameRulesAsFiles() throws IOException {
    Packed.Member[] members = {
      file("./docs/", ""),
      file("./docs/报告 1.txt", "one"),
      file("_index.md", "two"),
      file("../x.txt.gz", gzip(utf8("three"))),
      file("d/".repeat(80) + "é", "four"),
      file("image.png", new byte[9]),
      file("cut.gz", Arrays.copyOf(gzip(utf8("lost")), 15)),
      file("__MACOSX/._a", new byte[9]),
      file("p/.git/HEAD", "ref"),
      file("_SUCCESS", "")
    };
    Map<String, byte[]> archives =
        Map.of(
            "a.ZIP", zip(members),
            "a.tar", tar(members),
            "pax.tar", tar(UTF_8, true, members),
            "padded.tgz", joined(gzip(tar(members)), new byte[700]),
            "a.tar.zst", Packed.compressed("zst", tar(members)));
    for (String name : archives.keySet()) {
      Collected read = reading.read(name, archives.get(name), DEFAULTS);
      assertThat(read.texts())
          .containsExactly(
              name + "!/docs/报告 1.txt=one",
              name + "!/_index.md=two",
              name + "!/../x.txt.gz=three",
              name + "!/" + "d/".repeat(80) + "é=four");
      assertThat(read.documents).allMatch(document -> document.origin().source().equals(name));
      assertThat(read.skipped())
          .containsExactly(name + "!/image.png: binary", name + "!/cut.gz: damaged");
    }
  }

  @Test
  void aTruncatedArchiveIsSkippedWhole() throws IOException {
    Packed.Member[] members = {file("a", "one"), file("b", "two ".repeat(3000))};
    for (var archive :
        List.of(
            file("a.zip", zip(members)),
            file("a.tgz", gzip(tar(members))),
            file("a.tar", tar(members)))) {
      boolean plainTar = archive.name().equals("a.tar");
      // A tar is whole from its first end marker on.
      int end = archive.bytes().length - (plainTar ? 512 : 0);
      for (int length = 0; length < end; length += plainTar ? 128 : 3) {
        Collected read =
            reading.read(archive.name(), Arrays.copyOf(archive.bytes(), length), DEFAULTS);
        assertThat(read.skipped())
            .as("%d bytes", length)
            .containsExactly(archive.name() + ": damaged");
        assertThat(read.texts()).isEmpty();
      }
    }
  }

  @Test
  void aDamagedByteNeverFailsTheTaskOrChangesText() throws IOException {
    Packed.Member[] members = {file("a", "one ".repeat(9)), file("b", "one ".repeat(9))};
    for (var archive : List.of(file("a.zip", zip(members)), file("a.tgz", gzip(tar(members))))) {
      for (int at = 0; at < archive.bytes().length; at++) {
        byte[] damaged = archive.bytes().clone();
        damaged[at] = (byte) (damaged[at] ^ 0x41);
        Collected read = reading.read(archive.name(), damaged, DEFAULTS);
        assertThat(read.documents).allMatch(document -> document.text().equals("one ".repeat(9)));
        assertThat(read.documents.size() == 2 || !read.skips.isEmpty())
            .as("byte %d of %s", at, archive.name())
            .isTrue();
      }
    }
  }

  @Test
  void aZipWithinATruncatedZipDoesNotPassForIt() throws IOException {
    byte[] inner = zip(file("a", "one"));
    byte[] outerHeader = Arrays.copyOf(zip(file("inner.zip", "")), 39);
    reading
        .read("a.zip", joined(outerHeader, inner, utf8("PK and so on")), DEFAULTS)
        .refused("damaged");
    assertThat(reading.read("a.zip", joined(inner, utf8("\r\n")), DEFAULTS).clean()).hasSize(1);
  }

  @Test
  void joinedTarsAreReadToTheEndAndLinksAreReported() throws IOException {
    byte[] tars = joined(tar(file("a", "one"), file("to.link", "")), tar(file("b", "two")));
    Collected read = reading.read("a.tar", tars, DEFAULTS);
    assertThat(read.texts()).containsExactly("a.tar!/a=one", "a.tar!/b=two");
    assertThat(read.skipped()).containsExactly("a.tar!/to.link: link");
  }

  @Test
  void aLockedEntryIsSkippedAlone() throws IOException {
    byte[] bytes = zip(file("secret", "one"), file("open", "two"));
    int flags = new String(bytes, ISO_8859_1).indexOf("PK\1\2") + 8;
    bytes[flags] = (byte) (bytes[flags] | 1);
    Collected read = reading.read("a.zip", bytes, DEFAULTS);
    assertThat(read.texts()).containsExactly("a.zip!/open=two");
    assertThat(read.skipped()).containsExactly("a.zip!/secret: locked");
  }

  @Test
  void nestingStopsAtTheLimit() throws IOException {
    byte[] third = zip(file("ok", "one"), file("deep.gz", gzip(utf8("two"))));
    Collected read =
        reading.read("1.zip", zip(file("2.tgz", gzip(tar(file("3.zip", third))))), DEFAULTS);
    assertThat(read.texts()).containsExactly("1.zip!/2.tgz!/3.zip!/ok=one");
    assertThat(read.skipped()).containsExactly("1.zip!/2.tgz!/3.zip!/deep.gz: nested_too_deep");
    assertThat(read.skips.get(0).detail()).contains("termdex.limits.archive-depth");
  }

  @Test
  void expansionIsCountedOverTheWholeSource() throws IOException {
    String text = "a ".repeat(60_000);
    assertThat(reading.read("a.tgz", gzip(tar(file("a", text))), DEFAULTS).clean()).hasSize(1);
    byte[] twice = zip(file("a", text), file("b", text));
    assertThat(reading.read("a.zip", twice, DEFAULTS).refused("expands_too_much"))
        .contains("termdex.limits.expansion-ratio");
  }

  @Test
  void aZipFromWindowsIsWhollyRightAfterOneRetry() throws IOException {
    InputFile file =
        reading.upload(
            "a.zip",
            zip(
                GBK,
                file("plain.txt", "已是"),
                file("legacy.txt", "倒排索引".getBytes(GBK)),
                file("报告.txt", "人权宣言".getBytes(GBK)),
                file("系统.txt", "统一码"),
                file("inner.zip", zip(file("fine", "好"), file("old", "旧的".getBytes(GBK)))),
                file("资料.zip", zip(file("new", "新的")))));
    Collected first = reading.read(file, DEFAULTS);
    assertThat(first.texts()).containsExactly("a.zip!/plain.txt=已是", "a.zip!/inner.zip!/fine=好");
    assertThat(first.skipped()).hasSize(5).contains("a.zip!/%B1%A8%B8%E6.txt: undecodable");
    assertThat(reading.retry(file, first, "GBK").clean())
        .containsExactly(
            "a.zip!/legacy.txt=倒排索引",
            "a.zip!/报告.txt=人权宣言",
            "a.zip!/系统.txt=统一码",
            "a.zip!/inner.zip!/old=旧的",
            "a.zip!/资料.zip!/new=新的");
  }

  @Test
  void namesThatTheCharsetCannotDecodeStayApart() throws IOException {
    Packed.Member[] members = {file("é.txt", "one"), file("è.txt", "two")};
    for (var archive :
        List.of(
            file("a.zip", zip(ISO_8859_1, members)),
            file("a.tar", tar(ISO_8859_1, false, members)))) {
      String name = archive.name();
      assertThat(reading.read(name, archive.bytes(), inCharset("UTF-8")).clean())
          .containsExactly(name + "!/%E9.txt=one", name + "!/%E8.txt=two");
      assertThat(reading.read(name, archive.bytes(), inCharset("latin1")).clean())
          .containsExactly(name + "!/é.txt=one", name + "!/è.txt=two");
    }
  }

  @Test
  void entriesOfOneNameGetIdsThatDoNotGrowWithTheirCount() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipArchiveOutputStream(bytes)) {
      zip.setEncoding(ISO_8859_1.name());
      for (int entry = 0; entry < 200; entry++) {
        zip.putArchiveEntry(new ZipArchiveEntry("é"));
        zip.closeArchiveEntry();
      }
    }

    assertThat(reading.read("a.zip", bytes.toByteArray(), inCharset("latin1")).clean())
        .hasSize(200)
        .doesNotHaveDuplicates()
        .allMatch(document -> document.length() < 30);
  }

  @Test
  void aRetryReportsAnEntryThatItCannotFind() throws IOException {
    InputFile file = reading.upload("a.zip", zip(file("a", "one")));
    assertThat(reading.read(file.narrowedTo(Set.of("a.zip!/b")), DEFAULTS).skipped())
        .containsExactly("a.zip!/b: vanished");
  }

  @Test
  void aDirectoryTooLargeForTheHeapIsRefused() throws IOException {
    byte[] bytes =
        zip(IntStream.range(0, 500).mapToObj(i -> file("n" + i, "")).toArray(Packed.Member[]::new));
    FileBytes content =
        FileBytes.of(new ByteArrayInputStream(bytes), new byte[FileBytes.HEAD_BYTES]);
    try (ScratchCopy copy = ScratchCopy.of(content, reading.folder);
        var channel = new ZipChannel(content, copy, 1 << 18)) {
      assertThatThrownBy(() -> new ZipArchive(content, channel, names -> null))
          .isInstanceOf(UnreadableException.class)
          .hasMessageContaining("does not fit");
    }
  }
}
