package io.termdex.query.matches;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.matches.FileLines.Line;
import io.termdex.query.postings.Span;
import io.termdex.query.postings.Spans;
import io.termdex.query.view.Address;
import io.termdex.query.view.Collector;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.View;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the lines that have a match as {@code grep -n} does, each once and however long it is. */
public final class GrepWriter implements Collector {
  private final View view;
  private final Spans matches;
  private final FileLines lines;
  private final LineLocator locator;
  private final int context;
  private final GrepOutput out;
  private @Nullable Line lastMatch;

  public GrepWriter(View view, Spans matches, int context, OutputStream out) {
    this.matches = matches;
    this.view = view;
    this.lines = new FileLines(view);
    this.locator = new LineLocator(view);
    this.context = context;
    this.out = new GrepOutput(out, view.memory());
    view.readTextAhead();
  }

  @Override
  public boolean collect(SegmentHits hits) throws IOException {
    for (int docId = hits.next(); docId != NO_MORE_DOCS; docId = hits.next()) {
      writeHit(hits.segment().address(docId));
    }
    return true;
  }

  /** A hit with no match in its text, as after a condition on a field, gives its first line. */
  public void writeHit(Address document) throws IOException {
    StoredText text = document.text();
    if (document.isOneLine()) {
      writeMatch(lines.first(document), text, text.length());
      return;
    }
    matches.enter(document, 0);
    long written = 0;
    for (Span match = matches.next(); match != null; match = matches.next()) {
      Line line = locator.locate(document, text, match.first());
      if (line.number() > written) {
        written = line.number();
        long start = lines.startOf(document, line.start(), Long.MAX_VALUE);
        writeMatch(
            new Line(document, start, written),
            text,
            lines.endOf(document, line.start(), Long.MAX_VALUE));
      }
      view.deadline().restart();
    }
    if (written == 0) {
      writeMatch(lines.first(document), text, lines.endOf(document, 0, Long.MAX_VALUE));
    }
  }

  public void finish() throws IOException {
    if (lastMatch != null) {
      writeContext(lines.after(lastMatch, lastMatch.number() + context));
    }
    out.flush();
  }

  private void writeMatch(Line line, StoredText text, long end) throws IOException {
    if (context > 0) {
      writeContextBefore(line);
    }
    write(line, ':', text, end);
  }

  /** Writes what follows the match before, and then what precedes this one. */
  private void writeContextBefore(Line line) throws IOException {
    long firstWanted = line.number() - context;
    if (lastMatch != null) {
      long lastWanted = lastMatch.number() + context;
      // In a sorted list, a line may come after a later one of its file.
      boolean isFurtherOn =
          line.number() > lastMatch.number()
              && AdjacentDocuments.areOfOneFile(lastMatch.document(), line.document());
      writeContext(
          lines.after(
              lastMatch, isFurtherOn ? Math.min(lastWanted, line.number() - 1) : lastWanted));
      if (isFurtherOn && firstWanted <= lastWanted + 1) {
        firstWanted = lastWanted + 1;
      } else {
        out.endGroup();
      }
    }
    writeContext(lines.before(line, firstWanted));
    lastMatch = line;
  }

  private void writeContext(List<Line> around) throws IOException {
    for (Line line : around) {
      Address document = line.document();
      write(line, '-', document.text(), lines.endOf(document, line.start(), Long.MAX_VALUE));
    }
  }

  private void write(Line line, char mark, StoredText text, long end) throws IOException {
    out.write(line.document().file().name(), line.number(), mark, text, line.start(), end);
    view.deadline().restart();
  }
}
