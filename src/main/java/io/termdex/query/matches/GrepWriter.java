package io.termdex.query.matches;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.matches.FileLines.Line;
import io.termdex.query.postings.Span;
import io.termdex.query.postings.Spans;
import io.termdex.query.snippet.MatchLocator;
import io.termdex.query.view.Address;
import io.termdex.query.view.Collector;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.View;
import io.termdex.segment.text.StoredText;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the lines that have a match as {@code grep -n} does, each once and however long it is. */
public final class GrepWriter implements Collector {
  private static final int BUFFER_BYTES = 32 * 1024;

  private final View view;
  private final Spans matches;
  private final FileLines lines;
  private final MatchLocator locator;
  private final int context;
  private final OutputStream out;
  private @Nullable Line lastMatch;

  public GrepWriter(View view, Spans matches, int context, OutputStream out) {
    this.matches = matches;
    this.view = view;
    this.lines = new FileLines(view);
    this.locator = new MatchLocator(view);
    this.context = context;
    this.out = new BufferedOutputStream(out, BUFFER_BYTES);
  }

  @Override
  public boolean collect(SegmentHits hits) throws IOException {
    for (int docId = hits.next(); docId != NO_MORE_DOCS; docId = hits.next()) {
      writeHit(hits.segment().address(docId));
    }
    return true;
  }

  /** A hit with no match in its text, as after a condition on a field, gives its first line. */
  private void writeHit(Address document) throws IOException {
    if (!lines.isOneLine(document)) {
      matches.enter(document, 0);
      for (Span match = matches.next(); match != null; match = matches.next()) {
        MatchLocator.Place place = locator.locate(document, match);
        if (!isWritten(document, place.line())) {
          writeMatch(
              new Line(
                  document, lines.startOf(document, place.start(), Long.MAX_VALUE), place.line()));
        }
        view.deadline().restart();
      }
    }
    if (!isWritten(document, 1)) {
      writeMatch(lines.first(document));
    }
  }

  public void finish() throws IOException {
    if (lastMatch != null) {
      writeContext(lines.after(lastMatch, lastMatch.number() + context));
    }
    out.flush();
  }

  private boolean isWritten(Address document, long number) {
    return lastMatch != null
        && lastMatch.document().equals(document)
        && number <= lastMatch.number();
  }

  private void writeMatch(Line line) throws IOException {
    long firstWanted = line.number() - context;
    if (lastMatch != null && context > 0) {
      long lastWanted = lastMatch.number() + context;
      boolean isSameFile = lines.areOfOneFile(lastMatch.document(), line.document());
      writeContext(
          lines.after(
              lastMatch, isSameFile ? Math.min(lastWanted, line.number() - 1) : lastWanted));
      if (isSameFile && firstWanted <= lastWanted + 1) {
        firstWanted = lastWanted + 1;
      } else {
        out.write("--\n".getBytes(UTF_8));
      }
    }
    writeContext(lines.before(line, firstWanted));
    write(line, ':');
    lastMatch = line;
  }

  private void writeContext(List<Line> around) throws IOException {
    for (Line line : around) {
      write(line, '-');
    }
  }

  /** The line endings in a name, or between a record's values, would pass for further lines. */
  private void write(Line line, char mark) throws IOException {
    String name = line.document().file().name().replace("\n", "%0A").replace("\r", "%0D");
    long end = lines.endOf(line.document(), line.start(), Long.MAX_VALUE);

    out.write((name + mark + line.number() + mark).getBytes(UTF_8));
    StoredText text = line.document().text();
    for (long from = line.start(); from < end; from += BUFFER_BYTES) {
      byte[] part = text.bytes(from, Math.min(end, from + BUFFER_BYTES));
      for (int at = 0; at < part.length; at++) {
        if (part[at] == '\n' || part[at] == '\r') {
          part[at] = '\t';
        }
      }
      out.write(part);
    }
    out.write('\n');
    view.deadline().restart();
  }
}
