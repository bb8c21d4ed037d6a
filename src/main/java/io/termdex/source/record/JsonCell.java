package io.termdex.source.record;

import java.nio.ByteBuffer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Gives a value of a column whose type is JSON as what it says, with no escapes or quotes. */
@SuppressWarnings("ByteBufferBackingArray") // The offset is added.
public final class JsonCell {
  private JsonCell() {}

  /** Writers do not check the type, so what is not JSON after all is a string. */
  public static void add(ByteBuffer json, RowBuilder row) {
    if (!row.hasRoomFor(json.remaining()) || !isOneValue(json)) {
      row.add(Scalar.STRING, json);
      return;
    }
    try (JsonParser parser = parserOf(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        switch (token) {
          case START_OBJECT -> row.startObject();
          case END_OBJECT -> row.endObject();
          case START_ARRAY -> row.startList();
          case END_ARRAY -> row.endList();
          case PROPERTY_NAME -> row.key(Scalar.STRING, ValueText.of(parser.getString()));
          case VALUE_NULL -> row.addNull();
          case VALUE_STRING -> row.add(Scalar.STRING, ValueText.of(parser.getString()));
          default -> row.add(Scalar.LITERAL, ValueText.of(parser.getString()));
        }
      }
    }
  }

  private static boolean isOneValue(ByteBuffer json) {
    try (JsonParser parser = parserOf(json)) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (JacksonException e) {
      return false;
    }
  }

  private static JsonParser parserOf(ByteBuffer json) {
    return JsonParsers.ofLine(
        json.array(), json.arrayOffset() + json.position(), json.arrayOffset() + json.limit());
  }
}
