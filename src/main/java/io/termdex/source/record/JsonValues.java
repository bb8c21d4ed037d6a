package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.UnreadableException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Gives a record builder what a JSON parser finds. */
final class JsonValues {
  /** Each value counts for its quotes too, so that empty ones cannot pile up without limit. */
  private static final int VALUE_OVERHEAD_BYTES = 2;

  private final RecordBuilder record;
  private final long maxBytes;
  private long left;

  JsonValues(RecordBuilder record, long maxBytes) {
    this.record = record;
    this.maxBytes = maxBytes;
  }

  /**
   * Begins a record with the value that the parser is at. What is no object is named {@code value}.
   */
  void read(JsonParser parser) throws UnreadableException {
    record.begin();
    left = maxBytes;
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      addMembers(parser);
    } else {
      record.key("value");
      add(parser.currentToken(), parser);
    }
  }

  private void addMembers(JsonParser parser) throws UnreadableException {
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      spend(key.length());
      record.key(key);
      add(parser.nextToken(), parser);
    }
  }

  private void add(JsonToken token, JsonParser parser) throws UnreadableException {
    switch (token) {
      case START_OBJECT -> {
        spend(0);
        record.startObject();
        addMembers(parser);
        record.endObject();
      }
      case START_ARRAY -> {
        spend(0);
        record.startList();
        for (JsonToken next = parser.nextToken();
            next != JsonToken.END_ARRAY;
            next = parser.nextToken()) {
          add(next, parser);
        }
        record.endList();
      }
      case VALUE_NULL -> {
        spend(0);
        record.addNull();
      }
      default -> {
        spend(parser.getStringLength());
        byte[] utf8 = parser.getString().getBytes(UTF_8);
        record.add(
            token == JsonToken.VALUE_STRING ? Scalar.STRING : Scalar.LITERAL, utf8, 0, utf8.length);
      }
    }
  }

  private void spend(int length) throws UnreadableException {
    if (left < length) {
      throw UnreadableException.pastLimit(
          "line_too_long", "A record of the JSON file is too long", "line-size and the heap");
    }
    left -= length + VALUE_OVERHEAD_BYTES;
  }
}
