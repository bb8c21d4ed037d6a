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
  private static final String NO_IDENT = " - ";
  private static final int NOWHERE = -1;

  private AccessLines() {}

  static Fit parse(byte[] line, int from, int to, LineFields fields) {
    // A client chooses its user name, which may be long and have brackets.
    boolean mayHaveUser = usualIdent(line, from, Math.min(to, from + LONGEST_START)) != NOWHERE;
    int limit = mayHaveUser ? to : Math.min(to, from + LONGEST_START);
    for (int bracket = Scan.find('[', line, from + 1, limit);
        bracket < limit;
        bracket = mayHaveUser ? Scan.find('[', line, bracket + 1, limit) : limit) {
      int afterTime = TimeFinder.endOfTime(line, bracket + 1, to);
      if (afterTime != TimeFinder.NONE && Scan.startsWith("] \"", line, afterTime, to)) {
        return parseAround(line, from, bracket + 1, afterTime, to, fields);
      }
    }
    return Fit.NONE;
  }

  private static Fit parseAround(
      byte[] line, int from, int time, int afterTime, int to, LineFields fields) {
    int request = afterTime + 3;
    int afterRequest = Scan.closingQuote(line, request, to);
    int status = afterRequest + 2;
    int afterStatus = Scan.afterDigits(line, status, to);
    if (afterStatus != status + 3 || !Scan.is(' ', line, afterStatus, to)) {
      return Fit.NONE;
    }
    int afterUser = time - " [".length();
    int ident = usualIdent(line, from, afterUser);
    if (ident == NOWHERE
        || Scan.find(' ', line, ident + NO_IDENT.length(), afterUser) < afterUser) {
      if (isOfOtherLog(line, from, to, fields)) {
        return Fit.NONE;
      }
      ident = likeliestIdent(line, from, afterUser);
    }
    fields.add(LineFields.TIME, time, afterTime);
    if (!addClientAndUser(line, from, ident, afterUser, fields)) {
      return Fit.NONE;
    }
    addRequest(line, request, afterRequest, fields);
    fields.add("status", status, afterStatus);
    int at = Scan.find(' ', line, afterStatus + 1, to);
    fields.addUnlessDash("bytes", line, afterStatus + 1, at);
    addQuoted("agent", line, addQuoted("referer", line, at, to, fields), to, fields);
    return Fit.CLEAR;
  }

  /** The space before an ident of "-" that is the second word, or the third after a host. */
  private static int usualIdent(byte[] line, int from, int to) {
    int first = Scan.find(' ', line, from, to);
    if (Scan.startsWith(NO_IDENT, line, first, to)) {
      return first;
    }
    int second = Scan.find(' ', line, first + 1, to);
    return Scan.startsWith(NO_IDENT, line, second, to) ? second : NOWHERE;
  }

  /**
   * The space before the ident where a label, such as Docker Compose's, may come before the client.
   * A dash after an address is likelier than one after any other word.
   */
  private static int likeliestIdent(byte[] line, int from, int to) {
    int firstDash = NOWHERE;
    boolean isAddress = false;
    for (int at = from; at < to; at++) {
      if (Scan.startsWith(NO_IDENT, line, at, to)) {
        if (isAddress) {
          return at;
        }
        firstDash = firstDash == NOWHERE ? at : firstDash;
      }
      isAddress = line[at] != ' ' && (isAddress || line[at] == '.' || line[at] == ':');
    }
    return firstDash == NOWHERE ? Scan.find(' ', line, from, to) : firstDash;
  }

  /** Hadoop, and servers that write to syslog, make a request the message of a line of theirs. */
  private static boolean isOfOtherLog(byte[] line, int from, int to, LineFields fields) {
    boolean fits =
        fields.tryParser(TimedLines::parse, line, from, to)
            || fields.tryParser(TimedLines::parseGlog, line, from, to)
            || fields.tryParser(SyslogLines::parse, line, from, to);
    fields.clear();
    return fits;
  }

  private static boolean addClientAndUser(
      byte[] line, int from, int afterClient, int to, LineFields fields) {
    int client = afterClient;
    while (client > from && line[client - 1] != ' ') {
      client--;
    }
    int afterIdent = Scan.find(' ', line, afterClient + 1, to);
    fields.addUnlessDash("client", line, client, afterClient);
    fields.addUnlessDash("user", line, afterIdent + 1, to);
    return afterClient > client && afterIdent < to;
  }

  /** What a scanner sends may be no request at all, and then has no method or path. */
  private static void addRequest(byte[] line, int from, int to, LineFields fields) {
    int afterMethod = Scan.afterLetters(line, from, to);
    // Such as UPnP's M-SEARCH and Microsoft's RPC_IN_DATA.
    while (afterMethod > from
        && (Scan.is('-', line, afterMethod, to) || Scan.is('_', line, afterMethod, to))) {
      afterMethod = Scan.afterLetters(line, afterMethod + 1, to);
    }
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
