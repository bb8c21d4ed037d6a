package io.termdex.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnknownFieldSet;
import io.termdex.index.Index;
import io.termdex.index.Indexes;
import io.termdex.index.manifest.IndexName;
import io.termdex.segment.LiveSegment;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
  private final Api api = SharedService.api();

  @Test
  void listsTermsInByteOrderAndEscapesIds() {
    String index = SharedService.newIndex("whitespace");
    api.succeeded(
        api.post(
            "/documents?wait=true&index=" + index,
            Map.of(
                "documents",
                List.of(
                    Map.of("id", "50%;\t\r\n16:00", "text", "b 12:30 b"),
                    Map.of("id", "报告", "text", "𠀀 ｚ Z b")))));

    assertThat(api.export(index))
        .isEqualTo(
            """
            12:30\t50%25%3B%09%0D%0A16:00:1;
            Z\t报告:1;
            b\t50%25%3B%09%0D%0A16:00:2;报告:1;
            ｚ\t报告:1;
            𠀀\t报告:1;
            """);
  }

  /** The numbers are those of CIFF's published CommonIndexFileFormat.proto. */
  @Test
  void ciffAgreesWithTheTextAfterDeletions() throws IOException {
    String index = SharedService.newIndex();
    String byLine = "/documents?wait=true&unit=line&index=" + index;
    api.succeeded(
        api.upload(
            byLine,
            Upload.of("a", "gone common\n".repeat(3)),
            Upload.of("b", "common 索引 common\n".repeat(300))));
    api.add(index, Upload.of("a", "common last"), Upload.of("empty", ""));

    var in =
        CodedInputStream.newInstance(
            api.get("/export?format=ciff&index=" + index).expect(200).bytes());
    UnknownFieldSet header = UnknownFieldSet.parseFrom(in.readBytes());
    List<UnknownFieldSet> lists = read(in, number(header, 2));
    List<UnknownFieldSet> records = read(in, number(header, 3));

    assertThat(in.isAtEnd()).isTrue();
    assertThat(List.of(1, 2, 3, 4, 5, 6))
        .map(field -> number(header, field))
        .containsExactly(1, 4, 302, 4, 302, 1202);
    assertThat(Double.longBitsToDouble(header.getField(7).getFixed64List().get(0)))
        .isEqualTo(1202.0 / 302);
    int[] lengths = new int[records.size()];
    StringBuilder listing = new StringBuilder();
    for (UnknownFieldSet list : lists) {
      listing.append(text(list, 1)).append('\t');
      int document = 0;
      int occurrences = 0;
      for (var bytes : list.getField(4).getLengthDelimitedList()) {
        UnknownFieldSet posting = UnknownFieldSet.parseFrom(bytes);
        document += number(posting, 1);
        occurrences += number(posting, 2);
        lengths[document] += number(posting, 2);
        listing.append(text(records.get(document), 2) + ":" + number(posting, 2) + ";");
      }
      listing.append('\n');
      assertThat(number(list, 2)).isEqualTo(list.getField(4).getLengthDelimitedList().size());
      assertThat(number(list, 3)).isEqualTo(occurrences);
    }
    assertThat(listing.toString()).isEqualTo(api.export(index)).doesNotContain("gone");
    for (int document = 0; document < lengths.length; document++) {
      assertThat(number(records.get(document), 1)).isEqualTo(document);
      assertThat(number(records.get(document), 3)).isEqualTo(lengths[document]);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "ciff"})
  void aFailureMidwayAbortsTheConnection(String format) throws Exception {
    String index = SharedService.newIndex();
    api.succeeded(
        api.upload(
            "/documents?wait=true&unit=line&index=" + index,
            Upload.of("a", "early\n".repeat(20_000))));
    api.add(index, Upload.of("b", "late"));
    scramble(newestDocumentTable(index));

    // HttpClient may report an abort that comes quickly in place of the status that preceded it.
    URI export = URI.create(api.base() + "/export?format=" + format + "&index=" + index);
    var reply = (HttpURLConnection) export.toURL().openConnection();

    assertThat(reply.getResponseCode()).isEqualTo(200);
    try (InputStream body = reply.getInputStream()) {
      assertThatIOException().isThrownBy(body::readAllBytes);
    }
  }

  /** Goes by the manifest: a job that has ended may still be tidying up its segment's folder. */
  private static Path newestDocumentTable(String name) throws IOException {
    Index index = SharedService.context().getBean(Indexes.class).get(new IndexName(name));
    List<LiveSegment> segments = index.manifest().segments();
    String folder = index.folder().segment(segments.get(segments.size() - 1).info().name());
    return SharedService.storageRoot().resolve(folder).resolve("split-0.0.docs");
  }

  /** Spares the header and the footer, which are checked when the file is opened. */
  private static void scramble(Path file) throws IOException {
    int spared = 32;
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, spared, bytes.length - spared, Byte.MAX_VALUE);
    Files.write(file, bytes, StandardOpenOption.WRITE);
  }

  private static List<UnknownFieldSet> read(CodedInputStream in, int count) throws IOException {
    List<UnknownFieldSet> messages = new ArrayList<>();
    while (messages.size() < count) {
      messages.add(UnknownFieldSet.parseFrom(in.readBytes()));
    }
    return messages;
  }

  private static int number(UnknownFieldSet message, int field) {
    return Math.toIntExact(message.getField(field).getVarintList().get(0));
  }

  private static String text(UnknownFieldSet message, int field) {
    return message.getField(field).getLengthDelimitedList().get(0).toStringUtf8();
  }
}
