package io.termdex.source.log;

import io.termdex.source.log.LineParser.Fit;
import io.termdex.value.TimeFinder;

/**
 * Parses RFC 5424's {@code <13>1 time host program pid …}, and RFC 3164's {@code Dec 2 08:00:00
 * host program[pid]: …}. The latter may have a priority too, or a time of RFC 3339 as rsyslog
 * writes it.
 */
final class SyslogLines {
  private static final int OLD_TIME = "Dec  2 08:00:00".length();
  private static final int ZONED_TIME = "2026-12-02T08:00:00Z".length();

  private SyslogLines() {}

  static Fit parse(byte[] line, int from, int to, LineFields fields) {
    int start = from;
    if (line[from] == '<') {
      start = Scan.afterDigits(line, from + 1, to) + 1;
      if (start == from + 2 || !Scan.is('>', line, start - 1, to)) {
        return Fit.NONE;
      }
      if (Scan.startsWith("1 ", line, start, to)) {
        return parse5424(line, start + 2, to, fields);
      }
    }
    int end = TimeFinder.endOfTime(line, start, to);
    int afterHost = end == TimeFinder.NONE ? end : afterHost(line, end, to);
    if (afterHost <= end + 1 || !isSyslogTime(line, start, end)) {
      return Fit.NONE;
    }
    fields.add(LineFields.TIME, start, end);
    fields.add("host", end + 1, afterHost);
    return addProgram(line, afterHost + 1, to, fields) ? Fit.CLEAR : Fit.LOOSE;
  }

  private static Fit parse5424(byte[] line, int from, int to, LineFields fields) {
    int afterTime = Scan.find(' ', line, from, to);
    int afterHost = Scan.find(' ', line, afterTime + 1, to);
    int afterProgram = Scan.find(' ', line, afterHost + 1, to);
    int afterPid = Scan.find(' ', line, afterProgram + 1, to);
    if (afterPid == to
        || (line[from] != '-' && TimeFinder.endOfTime(line, from, afterTime) != afterTime)) {
      return Fit.NONE;
    }
    fields.addUnlessDash(LineFields.TIME, line, from, afterTime);
    fields.addUnlessDash("host", line, afterTime + 1, afterHost);
    fields.addUnlessDash("program", line, afterHost + 1, afterProgram);
    fields.addUnlessDash("pid", line, afterProgram + 1, afterPid);
    return Fit.CLEAR;
  }

  private static boolean isSyslogTime(byte[] line, int from, int to) {
    return Scan.isLetter(line[from])
        ? to - from >= OLD_TIME - 1
            && Scan.afterLetters(line, from, to) == from + 3
            && !Scan.isLetter(line[from + 4])
        : to - from >= ZONED_TIME
            && line[from + 10] == 'T'
            && (line[to - 1] == 'Z'
                || line[to - 3] == ':'
                || line[to - 5] == '+'
                || line[to - 5] == '-');
  }

  /** The end of the host that follows the space at {@code space}, or {@code space} if none does. */
  private static int afterHost(byte[] line, int space, int to) {
    int at = space + 1;
    while (at < to
        && (Scan.isLetter(line[at]) || Scan.isDigit(line[at]) || "-._:".indexOf(line[at]) >= 0)) {
      at++;
    }
    boolean isHost =
        Scan.is(' ', line, space, to)
            && Scan.is(' ', line, at, to)
            && line[at - 1] != ':'
            && !isLevelInCapitals(line, space + 1, at);
    return isHost ? at : space;
  }

  private static boolean addProgram(byte[] line, int from, int to, LineFields fields) {
    int end = from;
    while (end < to && line[end] != '[' && line[end] != ':' && line[end] != ' ') {
      end++;
    }
    int afterPid = Scan.is('[', line, end, to) ? Scan.afterDigits(line, end + 1, to) : end;
    boolean hasPid = afterPid > end + 1 && Scan.is(']', line, afterPid, to);
    if (end == from
        || isLevelInCapitals(line, from, end)
        || !(hasPid || Scan.is(':', line, end, to))) {
      return false;
    }
    fields.add("program", from, end);
    fields.add("pid", end + 1, afterPid);
    return true;
  }

  /**
   * Only a word in capitals is taken for a level here, since a host or a program may be named alert
   * or debug.
   */
  private static boolean isLevelInCapitals(byte[] line, int from, int to) {
    return to > from && line[from] <= 'Z' && Levels.isLevel(line, from, to);
  }
}
