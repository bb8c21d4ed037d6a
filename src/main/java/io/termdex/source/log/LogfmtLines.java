package io.termdex.source.log;

import io.termdex.source.log.LineParser.Fit;
import java.util.List;

/** Parses {@code time=… level=info msg="served the page"}. */
final class LogfmtLines {
  /**
   * Other names for the time. It is given as {@code time} too, so that one filter suits all logs.
   */
  private static final List<String> TIME_KEYS = List.of("ts", "t", "timestamp");

  private static final int LONGEST_KEY = 255;

  private LogfmtLines() {}

  static Fit parse(byte[] line, int from, int to, LineFields fields) {
    int pairs = 0;
    boolean hasOtherText = false;
    for (int at = from; at < to; at = Scan.afterSpaces(line, at, to)) {
      int sign = afterKey(line, at, to);
      if (sign > at && Scan.is('=', line, sign, to)) {
        at = addValue(fields.nameOf(line, at, sign), line, sign + 1, to, fields);
        pairs++;
      } else if (at == from) {
        return Fit.NONE;
      } else {
        at = Scan.find(' ', line, at, to);
        hasOtherText = true;
      }
    }
    for (int key = 0; key < TIME_KEYS.size() && !fields.has(LineFields.TIME); key++) {
      int value = fields.indexOf(TIME_KEYS.get(key));
      if (value >= 0 && fields.isTime(value, line)) {
        fields.addAgain(LineFields.TIME, value);
      }
    }
    if (pairs < 2) {
      return fields.has(LineFields.TIME) ? Fit.LOOSE : Fit.NONE;
    }
    return hasOtherText ? Fit.LOOSE : Fit.CLEAR;
  }

  private static int afterKey(byte[] line, int from, int to) {
    int at = from;
    while (at < to
        && at - from < LONGEST_KEY
        && (Scan.isLetter(line[at])
            || "_@".indexOf(line[at]) >= 0
            || (at > from && (Scan.isDigit(line[at]) || ".-/#".indexOf(line[at]) >= 0)))) {
      at++;
    }
    return at;
  }

  /** Returns where the value ends. */
  private static int addValue(String key, byte[] line, int from, int to, LineFields fields) {
    if (Scan.is('"', line, from, to)) {
      int end = Scan.closingQuote(line, from + 1, to);
      fields.addQuoted(key, line, from + 1, end);
      return Math.min(end + 1, to);
    }
    int end = Scan.find(' ', line, from, to);
    fields.add(key, from, end);
    return end;
  }
}
