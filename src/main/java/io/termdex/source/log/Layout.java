package io.termdex.source.log;

import io.termdex.source.record.JsonSample;
import java.nio.charset.StandardCharsets;

/**
 * The table of logs that need no pattern. Of those that fit a file's first lines, the first wins.
 */
@SuppressWarnings("ImmutableEnumChecker") // Parsers have no state.
enum Layout {
  DOCKER("Docker log", ContainerLine::fitsDocker),
  CRI("CRI log", ContainerLine::fitsCri),
  JSON_LINES("JSON Lines", (line, from, to, fields) -> fitsJson(line, from, to)),
  ACCESS("access log", AccessLines::parse),
  SYSLOG("syslog", SyslogLines::parse),
  LOGFMT("logfmt", LogfmtLines::parse),
  GLOG("glog", TimedLines::parseGlog),
  SPARK("Spark log", TimedLines::parseSpark),
  /**
   * A log in which nearly all lines have a level, so that one is accepted even after a host's or a
   * logger's name.
   */
  TIME_AND_LEVEL("log", TimedLines::parseWithLevel),
  TIME("log", TimedLines::parse);

  private final String label;
  private final LineParser parser;

  Layout(String label, LineParser parser) {
    this.label = label;
    this.parser = parser;
  }

  /** The name that users see. */
  String label() {
    return label;
  }

  LineParser parser() {
    return parser;
  }

  boolean isContainer() {
    return this == DOCKER || this == CRI;
  }

  /**
   * Parses a line of a file that has this layout. Programs mix layouts, as nginx does with its
   * requests and errors on one terminal, and such a line must not take the time of the one before.
   */
  LineParser.Fit parseMixed(byte[] line, int from, int to, LineFields fields) {
    if (line[from] == '\t') {
      return LineParser.Fit.NONE;
    }
    boolean fits =
        fields.tryParser(parser, line, from, to)
            || (this != TIME && fields.tryParser(TIME.parser, line, from, to))
            || fields.tryParser(GLOG.parser, line, from, to)
            || fields.tryParser(ACCESS.parser, line, from, to)
            || (fields.tryParser(LOGFMT.parser, line, from, to) && fields.hasWrittenTime(line));
    return fits ? LineParser.Fit.CLEAR : LineParser.Fit.NONE;
  }

  private static LineParser.Fit fitsJson(byte[] line, int from, int to) {
    return Scan.isInBraces(line, from, to)
            && JsonSample.isObject(new String(line, from, to - from, StandardCharsets.UTF_8))
        ? LineParser.Fit.CLEAR
        : LineParser.Fit.NONE;
  }
}
