package io.termdex.query.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.analysis.Bytes;
import io.termdex.query.csv.OutputBuffer;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.lucene.util.BytesRef;
import tools.jackson.core.io.JsonStringEncoder;

/** Writes the pieces of JSON as bytes. The caller puts the commas and brackets. */
final class JsonOutput {
  static final int BUFFER_BYTES = 32 * 1024;

  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final byte[][] ESCAPES = escapes();

  private final OutputBuffer out;

  JsonOutput(OutputStream out) {
    this.out = new OutputBuffer(out, BUFFER_BYTES);
  }

  void put(int ascii) throws IOException {
    out.put(ascii);
  }

  void putNull() throws IOException {
    out.put(NULL, 0, NULL.length);
  }

  /** Writes bytes that are valid JSON as they are. */
  void put(BytesRef json) throws IOException {
    out.put(json.bytes, json.offset, json.offset + json.length);
  }

  /** A key with its quotation marks and its colon, to {@link #put} for row after row. */
  static BytesRef key(String key) {
    var json = new StringBuilder("\"");
    JsonStringEncoder.getInstance().quoteAsString(key, json);
    return new BytesRef(json.append("\":"));
  }

  void string(BytesRef utf8) throws IOException {
    put('"');
    escape(utf8.bytes, utf8.offset, utf8.offset + utf8.length);
    put('"');
  }

  /** Writes a text of any length as a string. */
  void string(StoredText text) throws IOException {
    put('"');
    for (long from = 0; from < text.length(); from += BUFFER_BYTES) {
      byte[] part = text.bytes(from, Math.min(text.length(), from + BUFFER_BYTES));
      escape(part, 0, part.length);
    }
    put('"');
  }

  /** Passes on all that was written. */
  void drain() throws IOException {
    out.drain();
  }

  private void escape(byte[] utf8, int from, int to) throws IOException {
    int start = from;
    for (int at; (at = Bytes.indexOfJsonEscape(utf8, start, to)) < to; start = at + 1) {
      out.put(utf8, start, at);
      out.put(ESCAPES[utf8[at]], 0, ESCAPES[utf8[at]].length);
    }
    out.put(utf8, start, to);
  }

  private static byte[][] escapes() {
    byte[][] escapes = new byte['\\' + 1][];
    Arrays.setAll(
        escapes,
        character ->
            (switch (character) {
                  case '"', '\\' -> "\\" + (char) character;
                  case '\n' -> "\\n";
                  case '\r' -> "\\r";
                  case '\t' -> "\\t";
                  default -> "\\u%04x".formatted(character);
                })
                .getBytes(UTF_8));
    return escapes;
  }
}
