package io.termdex.query.matches;

import io.termdex.analysis.LineCounter;
import io.termdex.analysis.TokenScanner;
import io.termdex.query.view.Address;
import io.termdex.query.view.View;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the lines of a file, whether it is one document or each line or event is. A record
 * counts as one line. Where each line is a document, a line with no token is not stored, so the
 * numbers have gaps. For one thread.
 */
public final class FileLines {
  private static final int WINDOW_BYTES = 256;

  /** A line, by its offset in a document's text and its number in the file. */
  public record Line(Address document, long start, long number) {}

  private final View view;
  private final AdjacentDocuments adjacent;
  private final byte[] window = new byte[WINDOW_BYTES];

  public FileLines(View view) {
    this.view = view;
    adjacent = new AdjacentDocuments(view);
  }

  public Line first(Address document) throws IOException {
    return new Line(document, 0, Math.max(1, document.line()));
  }

  /** The document's line with this number, or its last if it has fewer. */
  public Line numbered(Address document, long number) throws IOException {
    StoredText text = document.text();
    if (document.isOneLine() || text.chunkCount() == 0) {
      return first(document);
    }
    int chunk = text.chunkIndexBefore(number - document.linesBefore());
    Line line =
        new Line(
            document,
            startOf(document, text.chunkStart(chunk), Long.MAX_VALUE),
            document.linesBefore() + text.chunk(chunk).firstLine());
    for (Line later; line.number < number && (later = nextInDocument(line)) != null; ) {
      line = later;
    }
    return line;
  }

  /**
   * The start of the line at an offset. It looks back at most so many bytes, and returns where it
   * stopped.
   */
  long startOf(Address document, long offset, long most) throws IOException {
    long limit = Math.max(0, offset - most);
    if (document.isOneLine()) {
      return limit;
    }
    StoredText text = document.text();
    for (long to = offset; to > limit; view.deadline().step()) {
      int length = (int) Math.min(to - limit, WINDOW_BYTES);
      text.copy(to - length, window, 0, length);
      for (int at = length - 1; at >= 0; at--, to--) {
        if (endsALine(window[at])) {
          return to;
        }
      }
    }
    return limit;
  }

  /**
   * The end of the line at an offset, before its line ending. It looks ahead at most so many bytes.
   */
  long endOf(Address document, long offset, long most) throws IOException {
    StoredText text = document.text();
    long limit = offset + Math.min(most, text.length() - offset);
    if (document.isOneLine()) {
      return limit;
    }
    for (long from = offset; from < limit; view.deadline().step()) {
      int length = (int) Math.min(limit - from, WINDOW_BYTES);
      text.copy(from, window, 0, length);
      int ending = LineCounter.indexOfEnding(window, 0, length);
      from += ending;
      if (ending < length) {
        return from;
      }
    }
    return limit;
  }

  /** A line, with up to so many lines of its file on each side. */
  public List<Line> around(Line line, int context) throws IOException {
    List<Line> found = new ArrayList<>(before(line, line.number - context));
    found.add(line);
    found.addAll(after(line, line.number + context));
    return found;
  }

  /** Up to so many of a document's first lines. */
  public List<Line> firstLines(Address document, int most) throws IOException {
    List<Line> found = new ArrayList<>(List.of(first(document)));
    while (found.size() < most && !document.isOneLine()) {
      Line next = nextInDocument(found.get(found.size() - 1));
      if (next == null) {
        break;
      }
      found.add(next);
    }
    return found;
  }

  /** The lines before this one whose numbers are at least {@code first}, in order. */
  List<Line> before(Line line, long first) throws IOException {
    Deque<Line> found = new ArrayDeque<>();
    for (Line at = line;
        at.number > first && (at = previous(at, first)) != null && at.number >= first; ) {
      found.addFirst(at);
    }
    return List.copyOf(found);
  }

  /** The lines after this one whose numbers are at most {@code last}. */
  public List<Line> after(Line line, long last) throws IOException {
    List<Line> found = new ArrayList<>();
    for (Line at = line; at.number < last && (at = next(at, last)) != null && at.number <= last; ) {
      found.add(at);
    }
    return found;
  }

  private @Nullable Line previous(Line line, long first) throws IOException {
    if (line.start == 0 || line.document.isOneLine()) {
      Address earlier = adjacent.of(line.document, /* after= */ false, first);
      return earlier == null ? null : numbered(earlier, line.number - 1);
    }
    long end = line.start - (line.start > 1 && hasCrLf(line.document, line.start - 2) ? 2 : 1);
    return new Line(line.document, startOf(line.document, end, Long.MAX_VALUE), line.number - 1);
  }

  private @Nullable Line next(Line line, long last) throws IOException {
    Line own = line.document.isOneLine() ? null : nextInDocument(line);
    if (own != null) {
      return own;
    }
    Address later = adjacent.of(line.document, /* after= */ true, last);
    return later == null ? null : first(later);
  }

  private @Nullable Line nextInDocument(Line line) throws IOException {
    long end = endOf(line.document, line.start, Long.MAX_VALUE);
    long start = end + (hasCrLf(line.document, end) ? 2 : 1);
    return start < line.document.text().length()
        ? new Line(line.document, start, line.number + 1)
        : null;
  }

  private boolean hasCrLf(Address document, long offset) throws IOException {
    return document.text().read(offset, offset + 2).equals("\r\n");
  }

  private static boolean endsALine(byte value) {
    return value == '\n' || value == '\r' || value == TokenScanner.VALUE_BREAK;
  }
}
