package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.Encoding;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Tells JSON and JSON Lines from other text by how a file starts. Other text costs a look at a byte
 * or two.
 */
public final class JsonSample {
  private static final int SAMPLE_LINES = 20;
  private static final int MAX_SAMPLE_BYTES = 4 << 20;

  /**
   * White space, the bytes of byte-order marks, and the NULs that UTF-16 has between ASCII
   * characters.
   */
  private static final String FILLERS = " \t\r\n\0\357\273\277\376\377";

  private JsonSample() {}

  /**
   * Whether the file starts with a key, or with an array of objects or strings. Many logs start
   * with a bracket too.
   */
  public static boolean startsAsJson(FileBytes bytes) {
    int first = afterFillers(bytes, 0);
    int opening = bytes.headAt(first);
    if (opening != '{' && opening != '[') {
      return false;
    }
    int next = bytes.headAt(afterFillers(bytes, first + 1));
    return next == '"' || (opening == '[' && next == '{');
  }

  private static int afterFillers(FileBytes bytes, int from) {
    return bytes.skipInHead(FILLERS, from);
  }

  /** Whether this first line of a file opens an object that is laid out over several lines. */
  public static boolean spansLines(String firstLine) {
    return firstLine.strip().equals("{");
  }

  /**
   * Counts the objects among the first lines. Returns 0 unless the first line is one, and at least
   * half of them are.
   */
  public static int recordCount(FileBytes bytes) throws IOException {
    if (!startsAsJson(bytes) || bytes.headAt(afterFillers(bytes, 0)) != '{') {
      return 0;
    }
    List<String> lines = firstLines(bytes);
    if (lines.isEmpty() || !isObject(lines.get(0))) {
      return 0;
    }
    int objects = (int) lines.stream().filter(JsonSample::isObject).count();
    return 2 * objects >= lines.size() ? objects : 0;
  }

  /** Looks further into a file whose lines are long, until it has several whole ones. */
  private static List<String> firstLines(FileBytes bytes) throws IOException {
    Encoding encoding =
        Objects.requireNonNullElse(Encoding.stated(bytes, false, null), Encoding.STRICT_UTF_8);
    for (int size = FileBytes.HEAD_BYTES; ; size *= 8) {
      byte[] sample = bytes.preview(size);
      List<String> lines =
          new String(
                  sample,
                  encoding.markBytes(),
                  sample.length - encoding.markBytes(),
                  encoding.charset())
              .lines()
              .filter(line -> !line.isBlank())
              .limit(SAMPLE_LINES)
              .toList();
      if (sample.length < size) {
        return lines;
      }
      if (lines.size() > 4 || size >= MAX_SAMPLE_BYTES) {
        return lines.subList(0, lines.size() - 1);
      }
    }
  }

  public static boolean isObject(String line) {
    byte[] utf8 = line.trim().getBytes(UTF_8);
    try (JsonParser parser = JsonParsers.ofLine(utf8, 0, utf8.length)) {
      return parser.nextToken() == JsonToken.START_OBJECT
          && parser.skipChildren().nextToken() == null;
    } catch (JacksonException e) {
      return false;
    }
  }
}
