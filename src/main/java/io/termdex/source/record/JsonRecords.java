package io.termdex.source.record;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.RecordMemory;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.text.Lines;
import java.io.IOException;
import java.io.InputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;

/** Reads JSON Lines or a JSON array as records. Numbers stay as they are written. */
public final class JsonRecords {

  private JsonRecords() {}

  /**
   * Reads a record from each line. If {@code mayBeLog}, a line that makes no record is taken as it
   * stands, and not skipped.
   */
  public static void readLines(
      Lines lines, boolean mayBeLog, Origin origin, ReadOptions options, DocumentSink sink)
      throws IOException {
    var record = new RecordBuilder(origin, options, sink);
    try (var parser = new JsonLineParser(record)) {
      while (lines.next()) {
        UnreadableException fault = lines.fault();
        if (fault != null) {
          sink.skip(fault.toSkip(origin, lines.number()));
          continue;
        }
        boolean isRecord = false;
        try {
          isRecord = parser.parse(lines.bytes(), lines.from(), lines.to());
        } catch (UnreadableException e) {
          fault = e;
        }
        if (isRecord) {
          fault = record.tryToEnd(lines.number());
        }
        if (fault != null && mayBeLog) {
          sink.line(origin, lines.number(), lines.bytes(), lines.from(), lines.to());
        } else if (fault != null) {
          sink.skip(fault.toSkip(origin, lines.number()));
        }
      }
    }
  }

  /**
   * Reads a record from each element of an array, or from each of several objects in a row. They
   * are numbered from 1, since many may share a line.
   *
   * @return how many there were
   */
  public static long readValues(
      InputStream utf8, int maxBytes, Origin origin, ReadOptions options, DocumentSink sink)
      throws IOException {
    var record = new RecordBuilder(origin, options, sink);
    var values = new JsonValues(record, maxBytes);
    long count = 0;
    try (var memory = new RecordMemory();
        JsonParser parser = JsonParsers.ofStream(memory.metered(utf8), maxBytes)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        boolean opensList =
            token == JsonToken.START_ARRAY && parser.streamReadContext().getNestingDepth() == 1;
        if (!opensList && token != JsonToken.END_ARRAY) {
          values.read(parser);
          record.end(++count);
          memory.endRecord();
        }
      }
      return count;
    } catch (JacksonIOException e) {
      throw e.getCause();
    } catch (JacksonException e) {
      throw UnreadableException.brokenRecord(
          "The JSON cannot be read after %d records (%s). Mend it, or add it with unit=file."
              .formatted(count, e.getOriginalMessage()));
    }
  }
}
