package io.termdex.source;

import static io.termdex.source.Packed.utf8;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.analysis.TokenScanner;
import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.Skip;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A sink that keeps all it is given. */
public class Collected implements DocumentSink {
  long bytesRead;
  public int valueBreaks;

  public record Document(Origin origin, String id, String text) {}

  public final List<Document> documents = new ArrayList<>();
  public final List<Skip> skips = new ArrayList<>();

  /** The lines of earlier slices. */
  long linesBefore;

  @Override
  public void file(Origin origin, InputStream text) throws IOException {
    documents.add(new Document(origin, origin.file(), decode(text.readAllBytes())));
  }

  @Override
  public void line(Origin origin, long line, byte[] text, int from, int to) throws IOException {
    record(origin, line, null, Arrays.copyOfRange(text, from, to));
  }

  @Override
  public void lines(Origin origin, long firstLine, byte[] text, int from, int to)
      throws IOException {
    line(origin, firstLine, text, from, to);
  }

  @Override
  public void record(Origin origin, long line, String id, byte[] text) throws IOException {
    documents.add(new Document(origin, id == null ? idOf(origin, line) : id, decode(text)));
  }

  private String decode(byte[] text) {
    // A value break is shown as a line break, so that expected texts can be written as strings.
    for (int at = 0; at < text.length; at++) {
      if (text[at] == TokenScanner.VALUE_BREAK) {
        text[at] = '\n';
        valueBreaks++;
      }
    }
    String decoded = new String(text, UTF_8);
    assertThat(Arrays.equals(utf8(decoded), text)).as("the text is valid UTF-8").isTrue();
    return decoded;
  }

  private String idOf(Origin origin, long line) {
    return origin.file() + origin.numberMark() + (linesBefore + line);
  }

  public String readAs = "";

  @Override
  public void readAs(String way) {
    readAs = way;
  }

  @Override
  public void skip(Skip skip) {
    long line = skip.line() == 0 ? 0 : linesBefore + skip.line();
    skips.add(new Skip(skip.origin(), line, skip.code(), skip.detail()));
  }

  @Override
  public void advance(int bytes) {
    bytesRead += bytes;
  }

  @Override
  public int mark() {
    return documents.size();
  }

  @Override
  public void discardSince(int mark) {
    documents.subList(mark, documents.size()).clear();
  }

  /** Each document as {@code id=text}. */
  public List<String> texts() {
    return documents.stream().map(document -> document.id() + "=" + document.text()).toList();
  }

  /** Each skip as {@code id: code}. */
  public List<String> skipped() {
    return skips.stream()
        .map(
            s ->
                s.origin().file()
                    + (s.line() == 0 ? "" : s.origin().numberMark() + s.line())
                    + ": "
                    + s.code())
        .toList();
  }

  /** The documents, where nothing may have been skipped. */
  public List<String> clean() {
    assertThat(skips).isEmpty();
    return texts();
  }

  /** The detail of the one skip, which must have this code and have left no document. */
  @CanIgnoreReturnValue
  public String refused(String code) {
    assertThat(texts()).isEmpty();
    assertThat(skips).extracting(Skip::code).containsExactly(code);
    return skips.get(0).detail();
  }

  /** Each value of a hidden column that was given. */
  public final List<String> shapes = new ArrayList<>();

  @Override
  public void hiddenValue(String column, byte[] utf8, int from, int to) {
    shapes.add(new String(utf8, from, to - from, UTF_8));
  }

  /** Each field that was given, as name=value. */
  public final List<String> fields = new ArrayList<>();

  @Override
  public void field(
      String name, byte[] utf8, int from, int to, int textOffset, ValueReader reader) {
    fields.add(name + "=" + new String(utf8, from, to - from, UTF_8));
  }
}
