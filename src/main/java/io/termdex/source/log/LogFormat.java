package io.termdex.source.log;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.LinePattern;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.record.JsonSample;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.Encoding;
import io.termdex.source.text.Lines;
import io.termdex.value.Kind;
import io.termdex.value.Reading;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * How one log is read. Only its first bytes and the request decide that, so every mapper that has a
 * part of the file comes to the same one.
 */
public final class LogFormat {
  private final Layout layout;
  private final ReadOptions options;
  private final @Nullable LinePattern pattern;
  private final ValueReader times;

  /** What a pattern's group {@code time} holds on the first lines. */
  private final Kind kindOfTime;

  /** The {@link LineFields#markOfOpenTime} of the log's own times, or -1 if it has shown none. */
  private final int usualMark;

  private LogFormat(Layout layout, LogSample sample, ReadOptions options) {
    this.layout = layout;
    this.options = options;
    pattern = options.linePattern();
    usualMark = sample.usualMark(layout::parseMixed);
    ValueReader usual = options.valueReader().forLogTimes(layout == Layout.SPARK);
    List<BytesRef> firstTimes = sample.times(parser(usual, Kind.TEXT));
    times = usual.forColumn(firstTimes);
    var reading = new Reading();
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    for (BytesRef time : firstTimes) {
      times.read(time, reading);
      kinds.add(reading.form().type());
    }
    kindOfTime =
        kinds.contains(Kind.TIME)
            ? Kind.TIME
            : kinds.contains(Kind.NUMBER) ? Kind.NUMBER : Kind.TEXT;
  }

  /** Whether a file that the request says nothing about is clearly a log. */
  public static boolean isLog(String name, String extension, FileBytes start, ReadOptions options)
      throws IOException {
    if (LogNames.isOfOtherKind(extension)) {
      return false;
    }
    // Of the files that start as JSON only Docker's are read here, and the others are many.
    boolean isJson = JsonSample.startsAsJson(start);
    if (isJson && !start.headAsLatin1().contains("\"log\"")) {
      return false;
    }
    Encoding encoding =
        Objects.requireNonNullElse(
            Encoding.stated(start, false, options.statedCharset()), Encoding.STRICT_UTF_8);
    LogSample sample = LogSample.of(start, encoding);
    boolean isNamedAsLog = LogNames.isOfLog(name);
    // A rotation leaves empty logs. As plain text, each would count as a document.
    if (isNamedAsLog && sample.isOfBlankFile()) {
      return true;
    }
    Layout layout = sample.clearLayout(isNamedAsLog);
    return isJson ? layout == Layout.DOCKER : layout != null;
  }

  /**
   * The format of a file that is to be read as a log. Its events may begin after its first bytes.
   */
  public static LogFormat of(FileBytes start, Encoding encoding, ReadOptions options)
      throws IOException {
    LogSample sample = LogSample.of(start, encoding);
    return new LogFormat(
        Objects.requireNonNullElse(sample.likeliest(), Layout.TIME), sample, options);
  }

  /** The name that users see. */
  public String label() {
    return isByPattern() ? "log by a pattern" : layout.label();
  }

  /** All that the first bytes decided. If it changes as a file grows, the file is read anew. */
  public String decisions() {
    return layout + " " + times.dateOrder() + " " + (isByPattern() ? kindOfTime : usualMark);
  }

  /** The size of the longest line that can be read. */
  public int lineBytes(ReadLimits limits) {
    return hasJoinedLines() ? limits.recordBytes() : limits.lineBytes();
  }

  /**
   * Gives the sink the documents of lines that begin with the file, or at a {@link #nextStart}.
   *
   * @return the line from which those documents may change as the file grows
   */
  @CanIgnoreReturnValue
  public LineStart read(Lines lines, Origin origin, DocumentSink sink) throws IOException {
    if (hasJoinedLines()) {
      var inner = new FirstLines(withPattern(LogFormat::parseMessage));
      try (var messages = new ContainerMessages(layout, inner, origin, options, sink)) {
        return messages.read(lines);
      }
    }
    var firstLines = new FirstLines(parser(times, kindOfTime));
    return new Events(firstLines, new FieldReaders(times, options), origin, sink).read(lines);
  }

  /**
   * Among lines from the middle of the file, finds the first from which it can be read on without
   * those before. Lines that begin further on never give an earlier place.
   */
  public @Nullable LineStart nextStart(Lines lines) throws IOException {
    OpenStreams streams = OpenStreams.unknown();
    var firstLines = new FirstLines(parser(times, kindOfTime));
    var fields = new LineFields();
    while (lines.next()) {
      if (hasJoinedLines()
          ? streams.areClosedAt(lines.number())
          : firstLines.startsEvent(lines, fields) && lines.isEnded()) {
        return new LineStart(lines.offset(), lines.number() - 1);
      }
      streams.note(hasJoinedLines() ? ContainerLine.of(layout, lines) : null, lines.number());
    }
    return null;
  }

  private boolean isByPattern() {
    return pattern != null && pattern.timeGroup() >= 0;
  }

  /** Whether it is to be read as any JSON Lines are, and not by {@link #read}. */
  public boolean isJsonLines() {
    return layout == Layout.JSON_LINES && pattern == null;
  }

  /**
   * Whether it is a container's, in which a line cannot show by itself that it starts a document.
   */
  public boolean hasJoinedLines() {
    return layout.isContainer() && !isByPattern();
  }

  private LineParser parser(ValueReader reader, Kind kind) {
    return pattern != null && isByPattern()
        ? new PatternLines(pattern, reader, kind)
        : withPattern(this::parseByLayout);
  }

  /**
   * A message may quote a line whose time has no date, or a date in no clear order. Unless the
   * log's own times are written so, that line stays in its event, where it has a time that can be
   * read.
   */
  private LineParser.Fit parseByLayout(byte[] line, int from, int to, LineFields fields) {
    LineParser.Fit fit = layout.parseMixed(line, from, to, fields);
    int mark = fit == LineParser.Fit.NONE || usualMark < 0 ? 0 : fields.markOfOpenTime(line);
    return mark == 0 || (mark & 0xff) == usualMark ? fit : LineParser.Fit.NONE;
  }

  private LineParser withPattern(LineParser parser) {
    return pattern == null ? parser : PatternLines.adding(pattern, parser);
  }

  /**
   * Finds the fields in a container's message, which may have a layout of its own. Every message is
   * an event, so this always fits.
   */
  private static LineParser.Fit parseMessage(byte[] line, int from, int to, LineFields fields) {
    if (Layout.LOGFMT.parser().parse(line, from, to, fields) != LineParser.Fit.CLEAR
        && Layout.TIME.parseMixed(line, from, to, fields) == LineParser.Fit.NONE) {
      fields.clear();
    }
    return LineParser.Fit.CLEAR;
  }
}
