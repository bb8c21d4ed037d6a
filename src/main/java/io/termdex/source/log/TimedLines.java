package io.termdex.source.log;

import io.termdex.source.log.LineParser.Fit;
import io.termdex.value.TimeFinder;

/** Parses the lines that start with a time, perhaps in brackets or after a level. */
final class TimedLines {
  private static final int MOST_WORDS_BEFORE_LEVEL = 3;
  private static final int LONGEST_THREAD = 100;

  /** Spark has had no earlier year, so 02/12/26 is the date of some other program. */
  private static final char FIRST_DECADE_OF_SPARK = '1';

  private static final int SPARK_TIME = "26/12/02 09:00:00".length();

  private TimedLines() {}

  static Fit parse(byte[] line, int from, int to, LineFields fields) {
    return parse(line, from, to, 0, fields);
  }

  static Fit parseWithLevel(byte[] line, int from, int to, LineFields fields) {
    Fit fit = parse(line, from, to, MOST_WORDS_BEFORE_LEVEL, fields);
    return fit == Fit.CLEAR && !fields.has(LineFields.LEVEL) ? Fit.LOOSE : fit;
  }

  /** Parses {@code 26/12/02 09:00:00 INFO SparkContext: …}. */
  static Fit parseSpark(byte[] line, int from, int to, LineFields fields) {
    int end = from + SPARK_TIME;
    if (end >= to || line[from + 2] != '/' || line[from] < FIRST_DECADE_OF_SPARK) {
      return Fit.NONE;
    }
    int afterLevel = Scan.afterLetters(line, end + 1, to);
    int afterLogger = Scan.find(' ', line, afterLevel + 1, to);
    boolean fits =
        line[from + 5] == '/'
            && line[end] == ' '
            && line[afterLogger - 1] == ':'
            && Levels.isLevel(line, end + 1, afterLevel);
    return fits ? parse(line, from, to, fields) : Fit.NONE;
  }

  /** Parses {@code I1202 09:00:00.123456 7 main.go:12] …}. Newer versions write the year too. */
  static Fit parseGlog(byte[] line, int from, int to, LineFields fields) {
    int space = Scan.afterDigits(line, from + 1, to);
    boolean hasDate =
        (space - from == "I1202".length() || space - from == "I20261202".length())
            && "IWEF".indexOf(line[from]) >= 0
            && Scan.is(' ', line, space, to);
    int end = hasDate ? TimeFinder.endOfClock(line, space + 1, to) : TimeFinder.NONE;
    if (end == TimeFinder.NONE) {
      return Fit.NONE;
    }
    fields.add(LineFields.TIME, from + 1, end);
    fields.add(LineFields.LEVEL, from, from + 1);
    return Fit.CLEAR;
  }

  private static Fit parse(byte[] line, int from, int to, int mostWords, LineFields fields) {
    int start = line[from] == '[' ? from + 1 : from;
    int end = TimeFinder.endOfTime(line, start, to);
    boolean hasDate = end != TimeFinder.NONE;
    end = hasDate ? end : TimeFinder.endOfClock(line, start, to);
    if (end == TimeFinder.NONE) {
      return parseLevelFirst(line, from, to, fields);
    }
    if (!endsTime(line, end, to)) {
      return Fit.NONE;
    }
    fields.add(LineFields.TIME, start, end);
    int rest = Scan.is(']', line, end, to) ? end + 1 : end;
    boolean hasLevel = Levels.find(line, rest, to, hasDate ? mostWords : 0, fields);
    if (hasDate) {
      return Fit.CLEAR;
    }
    // Logback's default has no date, but neither have subtitles and transcripts.
    return !hasLevel ? Fit.NONE : end - start < "09:00:00".length() ? Fit.LOOSE : Fit.CLEAR;
  }

  /** Parses {@code INFO [main] 2026-…}, {@code [INFO] [2026-…} and Ruby's {@code I, [2026-…}. */
  private static Fit parseLevelFirst(byte[] line, int from, int to, LineFields fields) {
    int level = line[from] == '[' ? from + 1 : from;
    int afterLevel = Scan.afterLetters(line, level, to);
    boolean isRuby = afterLevel == from + 1 && Scan.startsWith(", [", line, afterLevel, to);
    if (!isRuby && !Levels.isLevel(line, level, afterLevel)) {
      return Fit.NONE;
    }
    int start = afterMarks(line, afterLevel, to);
    int end = TimeFinder.endOfTime(line, start, to);
    if (end == TimeFinder.NONE && line[start - 1] == '[') {
      start =
          afterMarks(line, Scan.find(']', line, start, Math.min(to, start + LONGEST_THREAD)), to);
      end = TimeFinder.endOfTime(line, start, to);
    }
    if (end == TimeFinder.NONE || !endsTime(line, end, to)) {
      return Fit.NONE;
    }
    fields.add(LineFields.TIME, start, end);
    if (isRuby) {
      Levels.find(line, end, to, 0, fields);
    } else {
      fields.add(LineFields.LEVEL, level, afterLevel);
    }
    return Fit.CLEAR;
  }

  private static int afterMarks(byte[] line, int from, int to) {
    int at = from;
    while (at < to && " \t[]:,|-".indexOf(line[at]) >= 0) {
      at++;
    }
    return at;
  }

  /** A comma or a semicolon would make it the first cell of a table's row. */
  private static boolean endsTime(byte[] line, int at, int to) {
    return at == to || line[at] == ' ' || "]\t|:[".indexOf(line[at]) >= 0;
  }
}
