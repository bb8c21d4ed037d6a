package io.termdex.query.matches;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.termdex.query.matches.FileLines.Line;
import io.termdex.query.matches.MatchDescriber.NumberedLine;
import io.termdex.query.postings.Span;
import io.termdex.query.postings.Spans;
import io.termdex.query.snippet.MatchLocator;
import io.termdex.query.view.Address;
import io.termdex.query.view.View;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows lines with every match of a query marked in them. For one thread. */
public final class LineMarker {
  /** Far into a long line, only this many bytes are shown on each side of a match. */
  private static final int BYTES_BESIDE_A_MATCH = 80;

  /** No further match is shown once a line's parts have this many characters. */
  private static final int MOST_CHARACTERS = 2 * Width.MOST_BYTES;

  /** What a line or a string takes beside its characters. A page may have a million short ones. */
  private static final int BYTES_PER_OBJECT = 48;

  /**
   * One line of a file.
   *
   * @param parts the line again if it has a match, as plain text and matches by turns
   */
  public record MarkedLine(
      String document,
      long line,
      String text,
      boolean cut,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<String> parts) {}

  /** The nearest lines of a document on which a match starts, before and after some line. */
  public record NearestMatches(@Nullable Long previous, @Nullable Long next) {}

  private final View view;
  private final Spans spans;
  private final FileLines lines;
  private final MatchDescriber describer;
  private final MatchLocator locator;

  /** The first match that has not been shown to its end. */
  private MatchLocator.@Nullable Location match;

  public LineMarker(View view, Spans spans) {
    this.view = view;
    this.spans = spans;
    lines = new FileLines(view);
    describer = new MatchDescriber(view);
    locator = new MatchLocator(view);
  }

  /** The lines of each document must come in their order, with none left out between them. */
  public List<MarkedLine> mark(List<Line> wanted) throws IOException {
    List<MarkedLine> marked = new ArrayList<>();
    Address document = null;
    for (Line line : wanted) {
      if (!line.document().equals(document)) {
        document = line.document();
        spans.enter(document, 0);
        skipTo(line);
      } else if (match != null && match.end() <= line.start()) {
        skipTo(line);
      }
      NumberedLine plain = describer.show(line);
      List<String> parts = partsOf(line);
      view.memory()
          .draw(
              BYTES_PER_OBJECT
                  + bytesOf(plain.document())
                  + bytesOf(plain.text())
                  + parts.stream().mapToLong(LineMarker::bytesOf).sum());
      marked.add(
          new MarkedLine(
              plain.document(),
              plain.line(),
              plain.text(),
              plain.cut(),
              parts.isEmpty() ? null : parts));
    }
    return marked;
  }

  public NearestMatches nearestTo(Line line) throws IOException {
    Address document = line.document();
    int nearby = positionBefore(line);
    spans.enter(document, 0);
    Span farBefore = null;
    Span span = spans.next();
    for (; span != null && span.first() < nearby; span = spans.next()) {
      view.deadline().step();
      farBefore = span;
    }
    Long previous = farBefore == null ? null : locator.locate(document, farBefore).line();
    for (; span != null; span = spans.next()) {
      long number = locator.locate(document, span).line();
      if (number > line.number()) {
        return new NearestMatches(previous, number);
      } else if (number < line.number()) {
        previous = number;
      }
    }
    return new NearestMatches(previous, null);
  }

  /** Moves to the first match that reaches into a line, or lies after it. */
  private void skipTo(Line line) throws IOException {
    int nearby = positionBefore(line);
    match = null;
    for (Span span; match == null && (span = spans.next()) != null; view.deadline().step()) {
      if (span.last() >= nearby) {
        MatchLocator.Location place = locator.locate(line.document(), span);
        match = place.end() > line.start() ? place : null;
      }
    }
  }

  /**
   * A token position before which all matches start on earlier lines. Those can be passed over
   * without locating them in the text, which is costly.
   */
  private static int positionBefore(Line line) throws IOException {
    if (line.start() == 0) {
      return 0;
    }
    StoredText text = line.document().text();
    return text.chunk(text.chunkIndexBefore(line.number() - line.document().linesBefore()))
        .firstPosition();
  }

  /** Empty if the line has no match. A phrase that runs over its end is marked on both lines. */
  private List<String> partsOf(Line line) throws IOException {
    Address document = line.document();
    StoredText text = document.text();
    List<String> parts = new ArrayList<>();
    long shownTo = line.start();
    int characters = 0;
    while (match != null && match.line() <= line.number() && characters < MOST_CHARACTERS) {
      long start = Math.max(shownTo, match.start());
      long end = Math.min(match.end(), lines.endOf(document, start, Width.MOST_BYTES));
      if (end > start) {
        String before = between(line, shownTo, start);
        parts.add(before);
        parts.add(text.read(start, end));
        characters += before.length() + (int) (end - start);
        shownTo = end;
      }
      if (end < match.end()) {
        break;
      }
      Span span = spans.next();
      match = span == null ? null : locator.locate(document, span);
    }
    if (!parts.isEmpty()) {
      long room = Math.max(BYTES_BESIDE_A_MATCH, line.start() + Width.MOST_BYTES - shownTo);
      long end = lines.endOf(document, shownTo, room + 1);
      parts.add(end - shownTo > room ? text.read(shownTo, end - 1) + "…" : text.read(shownTo, end));
    }
    return parts;
  }

  private static long bytesOf(String text) {
    return BYTES_PER_OBJECT + (long) Character.BYTES * text.length();
  }

  private static String between(Line line, long from, long to) throws IOException {
    StoredText text = line.document().text();
    return to - line.start() <= Width.MOST_BYTES || to - from <= 2 * BYTES_BESIDE_A_MATCH
        ? text.read(from, to)
        : text.read(from, from + BYTES_BESIDE_A_MATCH)
            + " … "
            + text.read(to - BYTES_BESIDE_A_MATCH, to);
  }
}
