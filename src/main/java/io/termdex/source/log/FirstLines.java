package io.termdex.source.log;

import io.termdex.analysis.TerminalCodes;
import io.termdex.source.text.Lines;
import org.apache.lucene.util.ArrayUtil;

/** Tells whether a line is the first of an event, and finds its fields. For one thread. */
final class FirstLines {
  private static final String BYTE_ORDER_MARK = "\357\273\277";

  private final LineParser parser;
  private byte[] plain = {};

  FirstLines(LineParser parser) {
    this.parser = parser;
  }

  /** Leaves the line's fields in {@code fields} if it fits. */
  LineParser.Fit parse(byte[] line, int from, int to, LineFields fields) {
    if (!TerminalCodes.mayBeIn(line, from, to)) {
      return parsePlain(line, from, to, fields);
    }
    byte[] stripped = to - from > Events.MOST_BYTES ? new byte[to - from] : roomFor(to - from);
    LineParser.Fit fit =
        parsePlain(stripped, 0, TerminalCodes.strip(line, from, to, stripped), fields);
    fields.detach(stripped, 0);
    return fit;
  }

  boolean startsEvent(Lines lines, LineFields fields) {
    return parse(lines.bytes(), lines.from(), lines.to(), fields) != LineParser.Fit.NONE;
  }

  /** A crash leaves NULs before the next line, and files that were joined have byte-order marks. */
  private LineParser.Fit parsePlain(byte[] line, int from, int to, LineFields fields) {
    fields.begin(from);
    int start = from;
    while (start < to && line[start] == 0) {
      start++;
    }
    if (to - start >= BYTE_ORDER_MARK.length() && isByteOrderMark(line, start)) {
      start += BYTE_ORDER_MARK.length();
    }
    return start == to ? LineParser.Fit.NONE : parser.parse(line, start, to, fields);
  }

  private static boolean isByteOrderMark(byte[] line, int at) {
    return line[at] == (byte) BYTE_ORDER_MARK.charAt(0)
        && line[at + 1] == (byte) BYTE_ORDER_MARK.charAt(1)
        && line[at + 2] == (byte) BYTE_ORDER_MARK.charAt(2);
  }

  private byte[] roomFor(int length) {
    plain = ArrayUtil.growNoCopy(plain, length);
    return plain;
  }
}
