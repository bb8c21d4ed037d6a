package io.termdex.source.log;

import io.termdex.source.log.LineParser.Fit;
import io.termdex.source.record.JsonParsers;
import io.termdex.source.text.Lines;
import io.termdex.value.TimeFinder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * A line that a container's runtime wrote: Docker's {@code
 * {"log":"…\n","stream":"stdout","time":"…"}}, or the CRI's {@code time stdout F …}. Both cut a
 * long message into several lines.
 *
 * @param isPartial whether the message goes on in the next line of its stream
 * @param fields its time, its stream and whatever else the runtime added
 */
record ContainerLine(
    BytesRef message, boolean isOfStderr, boolean isPartial, Map<String, String> fields) {
  private static final String STREAM = "stream";
  private static final String STDOUT = "stdout";
  private static final String STDERR = "stderr";

  static Fit fitsDocker(byte[] line, int from, int to, LineFields unused) {
    return ofDocker(line, from, to) == null ? Fit.NONE : Fit.CLEAR;
  }

  static Fit fitsCri(byte[] line, int from, int to, LineFields unused) {
    return ofCri(line, from, to) == null ? Fit.NONE : Fit.CLEAR;
  }

  /** Returns null for a line that the runtime did not write. A CRI message points into the line. */
  static @Nullable ContainerLine of(Layout layout, Lines lines) {
    int from = lines.from();
    while (from < lines.to() && lines.bytes()[from] == 0) {
      from++;
    }
    return layout == Layout.DOCKER
        ? ofDocker(lines.bytes(), from, lines.to())
        : ofCri(lines.bytes(), from, lines.to());
  }

  private static @Nullable ContainerLine ofCri(byte[] line, int from, int to) {
    int afterTime = TimeFinder.endOfTime(line, from, to);
    if (afterTime == TimeFinder.NONE) {
      return null;
    }
    boolean isOfStderr = Scan.startsWith(" stderr ", line, afterTime, to);
    int tag = afterTime + " stdout ".length();
    boolean isPartial = Scan.is('P', line, tag, to);
    if (!(isOfStderr || Scan.startsWith(" stdout ", line, afterTime, to))
        || !(isPartial || Scan.is('F', line, tag, to))
        || (tag + 1 < to && line[tag + 1] != ' ' && line[tag + 1] != ':')) {
      return null;
    }
    int message = Math.min(to, Scan.find(' ', line, tag, to) + 1);
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put(STREAM, isOfStderr ? STDERR : STDOUT);
    fields.put(LineFields.TIME, new String(line, from, afterTime - from, StandardCharsets.UTF_8));
    return new ContainerLine(
        new BytesRef(line, message, to - message), isOfStderr, isPartial, fields);
  }

  private static @Nullable ContainerLine ofDocker(byte[] line, int from, int to) {
    Map<String, String> fields = new LinkedHashMap<>();
    if (!Scan.isInBraces(line, from, to) || !readStrings(line, from, to, fields)) {
      return null;
    }
    String message = fields.remove("log");
    boolean isOfStderr = STDERR.equals(fields.get(STREAM));
    if (message == null
        || !fields.containsKey(LineFields.TIME)
        || !(isOfStderr || STDOUT.equals(fields.get(STREAM)))) {
      return null;
    }
    var utf8 = new BytesRef(message);
    utf8.length -= message.endsWith("\r\n") ? 2 : message.endsWith("\n") ? 1 : 0;
    return new ContainerLine(utf8, isOfStderr, !message.endsWith("\n"), fields);
  }

  /** Reads an object that holds only strings, and perhaps more of them under {@code attrs}. */
  private static boolean readStrings(byte[] line, int from, int to, Map<String, String> into) {
    try (JsonParser parser = JsonParsers.ofLine(line, from, to)) {
      String prefix = "";
      for (parser.nextToken(); !parser.streamReadContext().inRoot(); ) {
        JsonToken token = parser.nextToken();
        if (token == JsonToken.VALUE_STRING) {
          into.put(prefix.concat(parser.currentName()), parser.getString());
        } else if (token == JsonToken.START_OBJECT
            && prefix.isEmpty()
            && parser.currentName().equals("attrs")) {
          prefix = "attrs.";
        } else if (token == JsonToken.END_OBJECT) {
          prefix = "";
        } else if (token != JsonToken.PROPERTY_NAME) {
          return false;
        }
      }
      return parser.nextToken() == null;
    } catch (JacksonException e) {
      return false;
    }
  }
}
