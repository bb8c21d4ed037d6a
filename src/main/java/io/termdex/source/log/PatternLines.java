package io.termdex.source.log;

import io.termdex.source.document.LinePattern;
import io.termdex.source.log.LineParser.Fit;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import io.termdex.value.Reading;
import io.termdex.value.TimeFinder;
import io.termdex.value.ValueReader;
import org.apache.lucene.util.BytesRef;

/**
 * Parses lines by a user's pattern. {@code ^(?<time>\S+)} also matches the lines of a stack trace,
 * so a line starts an event only if that group holds what it holds on the log's first lines.
 */
final class PatternLines implements LineParser {
  private final LinePattern pattern;
  private final ValueReader times;
  private final Kind kindOfTime;
  private final BytesRef value = new BytesRef();
  private final Reading reading = new Reading();

  /** With {@link Kind#TEXT}, any time that has a digit will do. */
  PatternLines(LinePattern pattern, ValueReader times, Kind kindOfTime) {
    this.pattern = pattern;
    this.times = times;
    this.kindOfTime = kindOfTime;
  }

  /** For a pattern with no time: the layout finds the events, and the groups add to its fields. */
  static LineParser adding(LinePattern pattern, LineParser layout) {
    return (line, from, to, fields) -> {
      Fit fit = layout.parse(line, from, to, fields);
      if (fit != Fit.NONE && pattern.find(line, from, to)) {
        for (int group = 0; group < pattern.groupCount(); group++) {
          if (pattern.start(group) < pattern.end(group)) {
            fields.remove(pattern.name(group));
            fields.add(pattern.name(group), pattern.start(group), pattern.end(group));
          }
        }
      }
      return fit;
    };
  }

  @Override
  public Fit parse(byte[] line, int from, int to, LineFields fields) {
    int time = pattern.timeGroup();
    if (!pattern.find(line, from, to) || !isTime(line, pattern.start(time), pattern.end(time))) {
      return Fit.NONE;
    }
    for (int group = 0; group < pattern.groupCount(); group++) {
      fields.add(pattern.name(group), pattern.start(group), pattern.end(group));
    }
    return Fit.CLEAR;
  }

  private boolean isTime(byte[] line, int from, int to) {
    if (from >= to) {
      return false;
    }
    if (TimeFinder.endOfTime(line, from, to) != TimeFinder.NONE) {
      return true;
    }
    value.bytes = line;
    value.offset = from;
    value.length = to - from;
    times.read(value, reading);
    return kindOfTime == Kind.TEXT
        ? reading.form() != Form.WORDS
        : reading.form().type() == kindOfTime;
  }
}
