package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.UnreadableException;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.util.Arrays;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.UnexpectedEndOfInputException;

/**
 * Parses JSON Lines with one parser, which is shown a line at a time so that a broken line spoils
 * no other.
 */
final class JsonLineParser implements AutoCloseable {
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  private final PlainJson plain;
  private final JsonValues values;
  private final OneLine input = new OneLine();
  private final OutputStream nowhere = OutputStream.nullOutputStream();
  private JsonParser parser = JsonParsers.ofLines(input);

  JsonLineParser(RecordBuilder record) {
    plain = new PlainJson(record);
    values = new JsonValues(record, Long.MAX_VALUE);
  }

  /** Begins a record with the line's object. Returns false if the line is blank. */
  boolean parse(byte[] bytes, int from, int to) throws UnreadableException {
    return plain.parse(bytes, from, to) || parseUnusual(bytes, from, to);
  }

  private boolean parseUnusual(byte[] bytes, int from, int to) throws UnreadableException {
    int start = startOf(bytes, from, to);
    if (isBlank(bytes, start, to)) {
      return false;
    }
    input.show(bytes, start, to);
    try {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw notAnObject("it does not start with a brace");
      }
      values.read(parser);
      int rest = to - input.available() - parser.releaseBuffered(nowhere);
      input.show(bytes, rest, to);
      if (!isBlank(bytes, rest, to) && parser.nextToken() != null) {
        throw notAnObject("more follows the closing brace");
      }
      return true;
    } catch (UnexpectedEndOfInputException e) {
      throw notAnObject("it ends too early");
    } catch (JacksonException e) {
      throw notAnObject(e.getOriginalMessage());
    }
  }

  /**
   * Skips what may stand before a line's JSON: the NULs that a crash leaves in a log, and the
   * byte-order mark of a file that was appended to another.
   */
  private static int startOf(byte[] bytes, int from, int to) {
    int start = from;
    while (start < to && bytes[start] == 0) {
      start++;
    }
    int afterMark = start + BYTE_ORDER_MARK.length;
    return afterMark <= to
            && Arrays.equals(bytes, start, afterMark, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length)
        ? afterMark
        : start;
  }

  private static boolean isBlank(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && (bytes[at] == ' ' || bytes[at] == '\t')) {
      at++;
    }
    return at == to;
  }

  /** A parser cannot go on after a fault, so the next line gets a new one. */
  private UnreadableException notAnObject(String reason) {
    parser.close();
    parser = JsonParsers.ofLines(input);
    return UnreadableException.brokenRecord(
        "The line is not one JSON object (" + reason + "). Write each record on one line.");
  }

  @Override
  public void close() {
    parser.close();
  }

  private static final class OneLine extends ByteArrayInputStream {
    OneLine() {
      super(new byte[0]);
    }

    void show(byte[] bytes, int from, int to) {
      buf = bytes;
      pos = from;
      count = to;
    }
  }
}
