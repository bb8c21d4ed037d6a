package io.termdex.source.record;

import java.io.InputStream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Makes parsers that accept JSON as programs really write it, such as with Python's NaN. */
public final class JsonParsers {
  /** The limit on a line's size already bounds its strings. */
  private static final JsonFactory LINES =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .build();

  private static final JsonFactory UTF_8_LINES =
      LINES.rebuild().disable(TokenStreamFactory.Feature.CHARSET_DETECTION).build();

  private JsonParsers() {}

  /** Makes a parser that reads nothing until it is asked for a token. */
  static JsonParser ofLines(InputStream utf8) {
    return UTF_8_LINES.createParser(ObjectReadContext.empty(), utf8);
  }

  public static JsonParser ofLine(byte[] bytes, int from, int to) {
    return LINES.createParser(ObjectReadContext.empty(), bytes, from, to - from);
  }

  static JsonParser ofStream(InputStream utf8, int maxStringLength) {
    return LINES
        .rebuild()
        .streamReadConstraints(
            StreamReadConstraints.builder().maxStringLength(maxStringLength).build())
        .build()
        .createParser(ObjectReadContext.empty(), utf8);
  }
}
