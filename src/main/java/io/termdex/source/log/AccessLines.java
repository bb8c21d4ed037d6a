package io.termdex.source.log;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.source.log.LineParser.Fit;
import io.termdex.value.TimeFinder;

/**
 * Parses the common and the combined format of Apache and nginx: {@code client ident user [time]
 * "request" status bytes "referer" "agent"}. A virtual host may come first, and more may follow.
 */
final class AccessLines {
  private static final int LONGEST_START = 512;

  private AccessLines() {}

  static Fit parse(byte[] line, int from, int to, LineFields fields) {
    int bracket = Scan.find('[', line, from + 1, Math.min(to, from + LONGEST_START));
    int time = bracket + 1;
    int afterTime =
        Scan.is('[', line, bracket, to) ? TimeFinder.endOfTime(line, time, to) : TimeFinder.NONE;
    if (afterTime == TimeFinder.NONE || !Scan.startsWith("] \"", line, afterTime, to)) {
      return Fit.NONE;
    }
    int request = afterTime + 3;
    int afterRequest = Scan.closingQuote(line, request, to);
    int status = afterRequest + 2;
    int afterStatus = Scan.afterDigits(line, status, to);
    if (afterStatus != status + 3 || !Scan.is(' ', line, afterStatus, to)) {
      return Fit.NONE;
    }
    fields.add(LineFields.TIME, time, afterTime);
    if (!addClientAndUser(line, from, bracket - 1, fields)) {
      return Fit.NONE;
    }
    addRequest(line, request, afterRequest, fields);
    fields.add("status", status, afterStatus);
    int at = Scan.find(' ', line, afterStatus + 1, to);
    fields.addUnlessDash("bytes", line, afterStatus + 1, at);
    addQuoted("agent", line, addQuoted("referer", line, at, to, fields), to, fields);
    return Fit.CLEAR;
  }

  private static boolean addClientAndUser(byte[] line, int from, int to, LineFields fields) {
    int client = from;
    int afterClient = Scan.find(' ', line, client, to);
    int afterIdent = Scan.find(' ', line, afterClient + 1, to);
    if (!Scan.startsWith(" - ", line, afterClient, to)
        && Scan.startsWith(" - ", line, afterIdent, to)) {
      client = afterClient + 1;
      afterClient = afterIdent;
      afterIdent += 2;
    }
    fields.addUnlessDash("client", line, client, afterClient);
    fields.addUnlessDash("user", line, afterIdent + 1, to);
    return afterClient > client && afterIdent < to;
  }

  /** What a scanner sends may be no request at all, and then has no method or path. */
  private static void addRequest(byte[] line, int from, int to, LineFields fields) {
    int afterMethod = Scan.afterLetters(line, from, to);
    if (afterMethod > from && Scan.is(' ', line, afterMethod, to)) {
      int lastSpace = to - 1;
      while (line[lastSpace] != ' ') {
        lastSpace--;
      }
      boolean hasVersion = Scan.startsWith(" HTTP/", line, lastSpace, to);
      fields.add("method", from, afterMethod);
      fields.add("path", afterMethod + 1, hasVersion ? lastSpace : to);
    }
  }

  /** Adds the quoted value after a space, if there is one, and returns where it ends. */
  @CanIgnoreReturnValue
  private static int addQuoted(String name, byte[] line, int from, int to, LineFields fields) {
    if (!Scan.startsWith(" \"", line, from, to)) {
      return to;
    }
    int end = Scan.closingQuote(line, from + 2, to);
    if (!Scan.startsWith("-\"", line, from + 2, to)) {
      fields.addQuoted(name, line, from + 2, end);
    }
    return end + 1;
  }
}
