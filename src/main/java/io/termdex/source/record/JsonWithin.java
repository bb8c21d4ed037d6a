package io.termdex.source.record;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.UnreadableException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Makes records of the JSON objects that are the messages of a container's log. */
public final class JsonWithin implements AutoCloseable {
  /** Goes before the name of a runtime's field if the record has that name itself. */
  private static final String CLASH_PREFIX = "container.";

  private final RecordBuilder record;
  private final JsonLineParser parser;

  public JsonWithin(Origin origin, ReadOptions options, DocumentSink sink) {
    // An id in a message is that of a request or a user, and many messages share it.
    record = new RecordBuilder(origin, options.withoutIdsUnasked(), sink);
    parser = new JsonLineParser(record);
  }

  /** Gives the sink the message with the runtime's fields, or returns false if it is no object. */
  public boolean give(byte[] message, int length, Map<String, String> fields, long line)
      throws IOException {
    try {
      if (length == 0 || message[0] != '{' || !parser.parse(message, 0, length)) {
        return false;
      }
    } catch (UnreadableException e) {
      return false;
    }
    for (Map.Entry<String, String> field : fields.entrySet()) {
      byte[] value = field.getValue().getBytes(StandardCharsets.UTF_8);
      record.key(record.has(field.getKey()) ? CLASH_PREFIX + field.getKey() : field.getKey());
      record.add(Scalar.STRING, value, 0, value.length);
    }
    return record.tryToEnd(line) == null;
  }

  @Override
  public void close() {
    parser.close();
  }
}
