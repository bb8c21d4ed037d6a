package io.termdex.query.neighbours;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.analysis.TermWindow;
import io.termdex.analysis.TokenScanner;
import io.termdex.query.postings.Phrase;
import io.termdex.query.postings.PhraseSpans;
import io.termdex.query.postings.Span;
import io.termdex.query.postings.Spans;
import io.termdex.query.view.Address;
import io.termdex.query.view.Collector;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.View;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import org.apache.lucene.util.BytesRefBuilder;

/**
 * Counts what stands beside each occurrence. It reads only the chunks of text that hold the
 * neighbours.
 */
final class NeighbourCollector implements Collector {
  /** Stands for a position with no term, as it stands for any token in a phrase. */
  private static final byte NO_TERM = '*';

  /** The scanner's buffers, a chunk, and the first block of the counts. */
  private static final int FIXED_BYTES = 6 * TokenScanner.CHUNK_BYTES;

  private static final int NO_CHUNK = -1;

  private final NeighbourRequest request;
  private final NeighbourCounts counts;
  private final Spans spans;
  private final TermWindow window;
  private final Deadline deadline;
  private final BytesRefBuilder neighbour = new BytesRefBuilder();
  private int chunkIndex;
  private long occurrences;

  NeighbourCollector(View view, Phrase phrase, NeighbourRequest request, NeighbourCounts counts) {
    view.memory().draw(FIXED_BYTES);
    this.request = request;
    this.counts = counts;
    this.spans = new PhraseSpans(phrase);
    this.window = new TermWindow(view.analysis(), view.memory()::draw);
    this.deadline = view.deadline();
  }

  long occurrences() {
    return occurrences;
  }

  @Override
  public boolean collect(SegmentHits hits) throws IOException {
    for (int docId = hits.next(); docId != NO_MORE_DOCS; docId = hits.next()) {
      Address document = hits.segment().address(docId);
      StoredText text = document.text();
      chunkIndex = NO_CHUNK;
      spans.enter(document, 0);
      for (Span match; (match = spans.next()) != null; occurrences++) {
        deadline.step();
        move(text, Math.max(0, match.first() - request.before()), match.last() + request.after());
        addNeighbours(match);
      }
    }
    return true;
  }

  private void move(StoredText text, int from, int to) throws IOException {
    boolean isInWindow = chunkIndex != NO_CHUNK && from < window.end();
    int holder = isInWindow ? chunkIndex : text.chunkIndexOf(from);
    if (holder > chunkIndex) {
      window.restartAt(from);
      enter(text, holder);
    } else {
      window.dropBefore(from);
    }
    while (!window.reach(to) && chunkIndex + 1 < text.chunkCount()) {
      enter(text, chunkIndex + 1);
    }
  }

  private void enter(StoredText text, int index) throws IOException {
    StoredText.Chunk chunk = text.chunk(index);
    window.enter(chunk.utf8(), chunk.firstPosition());
    chunkIndex = index;
  }

  private void addNeighbours(Span match) {
    int first = furthest(match.first(), -1, request.before());
    int last = furthest(match.last(), 1, request.after());
    if (request.isWindow()) {
      addEach(first, match.first() - 1);
      addEach(match.last() + 1, last);
    } else if (request.before() > 0) {
      addAsOne(first, match.first() - 1);
    } else {
      addAsOne(match.last() + 1, last);
    }
  }

  /** Steps away from a position, and stops at the edge of its document or its value. */
  private int furthest(int position, int step, int mostSteps) {
    for (int steps = 0; steps < mostSteps && window.isInText(position + step); steps++) {
      position += step;
    }
    return position;
  }

  private void addEach(int first, int last) {
    for (int position = first; position <= last; position++) {
      neighbour.clear();
      if (window.appendTerm(position, neighbour)) {
        counts.add(neighbour.get());
      }
    }
  }

  private void addAsOne(int first, int last) {
    neighbour.clear();
    for (int position = first; position <= last; position++) {
      if (position > first) {
        neighbour.append((byte) ' ');
      }
      if (!window.appendTerm(position, neighbour)) {
        neighbour.append(NO_TERM);
      }
    }
    counts.add(neighbour.get());
  }
}
