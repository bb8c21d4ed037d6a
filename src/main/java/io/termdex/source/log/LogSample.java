package io.termdex.source.log;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.analysis.LineCounter;
import io.termdex.source.log.LineParser.Fit;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.Encoding;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** A file's first lines that are not blank, and what they say about it. */
final class LogSample {
  private static final int MOST_LINES = 200;

  /** A file whose name says nothing must show an event within so many lines. */
  private static final int LONGEST_BANNER = 12;

  /** Holds a whole line of Docker's, which has 16 KiB of text that it may have to escape. */
  private static final int LONG_SAMPLE_BYTES = 128 << 10;

  private static final List<Layout> LAYOUTS = List.of(Layout.values());

  private final byte[] text;
  private final boolean isWholeFile;
  private final List<BytesRef> lines = new ArrayList<>();
  private final LineFields fields = new LineFields();
  private int next;

  /**
   * How the sample fits one layout.
   *
   * @param events how many lines clearly fit it
   * @param first the index of the first of those
   * @param telling how many of them could hardly be anything but a log's: see {@link #isTelling}
   */
  private record LayoutCount(Layout layout, int events, int first, int telling) {}

  private LogSample(byte[] text, boolean isWholeFile) {
    this.text = text;
    this.isWholeFile = isWholeFile;
  }

  static LogSample of(FileBytes bytes, Encoding encoding) throws IOException {
    byte[] head = bytes.head();
    int wanted = FileBytes.HEAD_BYTES;
    if (head.length == wanted && endsInLongLine(head)) {
      wanted = LONG_SAMPLE_BYTES;
      head = bytes.preview(wanted);
    }
    byte[] utf8 =
        encoding.charset().equals(StandardCharsets.UTF_8)
            ? head
            : new String(
                    head,
                    encoding.markBytes(),
                    head.length - encoding.markBytes(),
                    encoding.charset())
                .getBytes(StandardCharsets.UTF_8);
    return new LogSample(utf8, head.length < wanted);
  }

  private static boolean endsInLongLine(byte[] head) {
    return LineCounter.indexOfEnding(head, head.length / 2, head.length) == head.length;
  }

  boolean isOfBlankFile() {
    return isWholeFile && !hasLine(0);
  }

  /** The layout that fits most lines, or null if none fits any. */
  @Nullable Layout likeliest() {
    LayoutCount best = best();
    return best == null ? null : best.layout;
  }

  /** The layout of a file that is clearly a log, or else null. */
  @Nullable Layout clearLayout(boolean isNamedAsLog) {
    LayoutCount best = isNamedAsLog || hasEventInFirstLines() ? best() : null;
    if (best == null) {
      return null;
    }
    int fromFirst = lines.size() - best.first;
    boolean isClear;
    if (best.layout == Layout.JSON_LINES) {
      isClear =
          isNamedAsLog
              ? 2 * best.events >= fromFirst
              : best.events > best.first + 1 && 10 * best.events >= 9 * fromFirst;
    } else if (isNamedAsLog) {
      isClear = best.first == 0 || best.events > 1;
    } else if (best.layout == Layout.TIME) {
      isClear = best.telling > 2 && 10 * best.telling >= 9 * lines.size();
    } else {
      isClear =
          2 * best.telling > best.events
              && (best.first == 0 || (best.events > 1 && 2L * best.events > unindentedLines()));
    }
    // JSON with no banner above it is left to the formats that know it.
    return isClear && (best.layout != Layout.JSON_LINES || best.first > 0) ? best.layout : null;
  }

  /** The values of {@code time} in the lines that a parser takes. */
  List<BytesRef> times(LineParser parser) {
    var firstLines = new FirstLines(parser);
    List<BytesRef> times = new ArrayList<>();
    for (int index = 0; hasLine(index); index++) {
      BytesRef line = lines.get(index);
      BytesRef time =
          parse(firstLines, line) == Fit.NONE
              ? null
              : fields.valueOf(LineFields.TIME, text, line.offset);
      if (time != null) {
        times.add(BytesRef.deepCopyOf(time));
      }
    }
    return times;
  }

  /**
   * The {@link LineFields#markOfOpenTime} of most lines that a parser takes, or -1 for no lines.
   */
  int usualMark(LineParser parser) {
    int[] counts = new int[256];
    var counting =
        new FirstLines(
            (line, from, to, found) -> {
              Fit fit = parser.parse(line, from, to, found);
              if (fit != Fit.NONE) {
                counts[found.markOfOpenTime(line) & 0xff]++;
              }
              return fit;
            });
    for (int index = 0; hasLine(index); index++) {
      parse(counting, lines.get(index));
    }
    int most = Arrays.stream(counts).max().orElse(0);
    return most == 0
        ? -1
        : IntStream.range(0, counts.length)
            .filter(mark -> counts[mark] == most)
            .findFirst()
            .orElse(0);
  }

  private boolean hasEventInFirstLines() {
    for (int index = 0; index <= LONGEST_BANNER && hasLine(index); index++) {
      BytesRef line = lines.get(index);
      if (mayBeEvent(line)
          && LAYOUTS.stream()
              .anyMatch(layout -> parse(new FirstLines(layout.parser()), line) == Fit.CLEAR)) {
        return true;
      }
    }
    return false;
  }

  /**
   * A quick test that keeps most other text from the parsers. An event has a time of day, or is
   * JSON, or has logfmt's {@code msg=}.
   */
  private boolean mayBeEvent(BytesRef line) {
    int to = line.offset + line.length;
    for (int at = line.offset + 1; at + 1 < to; at++) {
      if ((text[at] == ':' && Scan.isDigit(text[at - 1]) && Scan.isDigit(text[at + 1]))
          || (text[at] == '='
              && at - 3 >= line.offset
              && Scan.startsWith("msg", text, at - 3, to))) {
        return true;
      }
    }
    return Scan.isInBraces(text, line.offset, to);
  }

  /**
   * The first {@link Layout} that fits over two thirds as many lines as the best does. Later
   * layouts are more general and fit more lines, but find fewer fields.
   */
  private @Nullable LayoutCount best() {
    List<LayoutCount> counts = LAYOUTS.stream().map(this::count).toList();
    int most = counts.stream().mapToInt(LayoutCount::events).max().orElse(0);
    return counts.stream().filter(count -> 3 * count.events > 2 * most).findFirst().orElse(null);
  }

  private LayoutCount count(Layout layout) {
    var firstLines = new FirstLines(layout.parser());
    int events = 0;
    int first = 0;
    int telling = 0;
    for (int index = 0; hasLine(index); index++) {
      BytesRef line = lines.get(index);
      if (parse(firstLines, line) == Fit.CLEAR) {
        first = events++ == 0 ? index : first;
        telling += isTelling(layout, line) ? 1 : 0;
      }
    }
    return new LayoutCount(layout, events, first, telling);
  }

  /**
   * Whether the line that was just parsed could hardly be anything but a log's. A settings file
   * also fits logfmt, so that needs a time, or a message and a level. A diary or a table also has
   * lines that start with a time, but a diary has no seconds, and a table has tabs or no words.
   */
  private boolean isTelling(Layout layout, BytesRef line) {
    BytesRef time = fields.valueOf(LineFields.TIME, text, line.offset);
    if (layout == Layout.LOGFMT) {
      return fields.hasWrittenTime(text)
          || (fields.has("msg") && (fields.has(LineFields.LEVEL) || fields.has("lvl")));
    }
    if (time == null || (layout != Layout.TIME && layout != Layout.TIME_AND_LEVEL)) {
      return true;
    }
    String written = time.utf8ToString();
    String whole = new String(text, line.offset, line.length, StandardCharsets.UTF_8);
    String rest = whole.substring(whole.indexOf(written) + written.length());
    return written.chars().filter(character -> character == ':').count() > 1
        && (layout == Layout.TIME_AND_LEVEL
            || (!rest.startsWith("\t") && rest.chars().anyMatch(Character::isLetter)));
  }

  private long unindentedLines() {
    return lines.stream()
        .filter(line -> text[line.offset] != ' ' && text[line.offset] != '\t')
        .count();
  }

  @CanIgnoreReturnValue
  private Fit parse(FirstLines firstLines, BytesRef line) {
    return firstLines.parse(text, line.offset, line.offset + line.length, fields);
  }

  /**
   * Cuts lines off the text as they are needed. One that the sample ends in counts only if it is
   * the first.
   */
  private boolean hasLine(int index) {
    while (index >= lines.size() && lines.size() < MOST_LINES && next < text.length) {
      int end = next;
      while (end < text.length && text[end] != '\n' && text[end] != '\r') {
        end++;
      }
      if (Scan.afterSpaces(text, next, end) < end
          && (end < text.length || isWholeFile || lines.isEmpty())) {
        lines.add(new BytesRef(text, next, end - next));
      }
      next = end + 1;
    }
    return index < lines.size();
  }
}
