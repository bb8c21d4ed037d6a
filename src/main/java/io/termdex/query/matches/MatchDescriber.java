package io.termdex.query.matches;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.termdex.query.matches.FileLines.Line;
import io.termdex.query.postings.Span;
import io.termdex.query.snippet.MatchLocator;
import io.termdex.query.view.Address;
import io.termdex.query.view.View;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a match with its whole line, and the lines around it. For one thread. */
public final class MatchDescriber {
  private static final String CUT_MARK = "…";

  /**
   * One occurrence. The three parts make up its line.
   *
   * @param cut whether the line is longer than is shown, so that an ellipsis stands for the rest
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record LineMatch(
      @Nullable String index,
      String document,
      String source,
      long line,
      String before,
      String match,
      String after,
      boolean cut,
      @Nullable List<NumberedLine> linesBefore,
      @Nullable List<NumberedLine> linesAfter) {
    /** About how much memory its text takes, in characters. */
    public long size() {
      return document.length()
          + source.length()
          + before.length()
          + match.length()
          + after.length()
          + Stream.of(linesBefore, linesAfter)
              .filter(Objects::nonNull)
              .flatMap(List::stream)
              .mapToLong(other -> (long) other.document.length() + other.text.length())
              .sum();
    }
  }

  public record NumberedLine(String document, long line, String text, boolean cut) {}

  private record LinesAround(
      Address document, long line, List<NumberedLine> before, List<NumberedLine> after) {}

  private final Width side;
  private final Width otherLines;
  private final FileLines lines;
  private final MatchLocator locator;
  private @Nullable LinesAround last;

  public MatchDescriber(View view) {
    this(view, null);
  }

  /**
   * @param width how many characters to show on each side of a match, or null for the whole line.
   *     The lines around it show twice as many from their start
   */
  public MatchDescriber(View view, @Nullable Integer width) {
    this.side = width == null ? Width.WHOLE : new Width(width);
    this.otherLines = width == null ? Width.WHOLE : new Width(2 * width);
    this.lines = new FileLines(view);
    this.locator = new MatchLocator(view);
  }

  /** With no match, it gives the document's first line. */
  public LineMatch describe(Address document, @Nullable Span match, int context)
      throws IOException {
    StoredText text = document.text();
    MatchLocator.Location place =
        match == null
            ? new MatchLocator.Location(text, 0, 0, lines.first(document).number())
            : locator.locate(document, match);
    long start = lines.startOf(document, place.start(), side.bytes() + 1);
    String read = text.read(start, place.start());
    String before = side.endOf(read);
    boolean isStartCut = place.start() - start > side.bytes() || before.length() < read.length();
    long end = Math.min(place.end(), lines.endOf(document, place.start(), Width.MOST_BYTES));
    NumberedLine rest = show(new Line(document, end, place.line()), side);
    LinesAround around = context == 0 ? null : contextOf(document, place, context);
    return new LineMatch(
        document.index(),
        document.id(),
        document.file().source(),
        place.line(),
        (isStartCut ? CUT_MARK : "") + before,
        text.read(place.start(), end),
        rest.text,
        isStartCut || rest.cut,
        around == null ? null : around.before,
        around == null ? null : around.after);
  }

  NumberedLine show(Line line) throws IOException {
    return show(line, otherLines);
  }

  /** A very long line may have many matches, so its ends are looked for only once. */
  private LinesAround contextOf(Address document, MatchLocator.Location place, int context)
      throws IOException {
    if (last == null || !last.document.equals(document) || last.line != place.line()) {
      Line line =
          new Line(document, lines.startOf(document, place.start(), Long.MAX_VALUE), place.line());
      last =
          new LinesAround(
              document,
              place.line(),
              show(lines.before(line, line.number() - context)),
              show(lines.after(line, line.number() + context)));
    }
    return last;
  }

  private List<NumberedLine> show(List<Line> around) throws IOException {
    List<NumberedLine> shown = new ArrayList<>();
    for (Line line : around) {
      shown.add(show(line));
    }
    return shown;
  }

  private NumberedLine show(Line line, Width width) throws IOException {
    long end = lines.endOf(line.document(), line.start(), width.bytes() + 1);
    String read = line.document().text().read(line.start(), end);
    String shown = width.startOf(read);
    boolean isCut = end - line.start() > width.bytes() || shown.length() < read.length();
    return new NumberedLine(
        line.document().id(), line.number(), shown + (isCut ? CUT_MARK : ""), isCut);
  }
}
