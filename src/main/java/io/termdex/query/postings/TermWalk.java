package io.termdex.query.postings;

import io.termdex.query.view.Collector;
import io.termdex.query.view.Counts;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/**
 * Merges the segments' terms that start with a prefix, in byte order. A term with no document in
 * scope is still visited; its {@link #counts} are zero.
 */
public final class TermWalk {
  private record SegmentTerm(BytesRef term, TermOccurrences occurrences) {}

  private final Queue<SegmentTerm> ahead =
      new PriorityQueue<>(
          Comparator.comparing(SegmentTerm::term)
              .thenComparingInt(inSegment -> inSegment.occurrences.segment.number()));
  private final List<SegmentTerm> current = new ArrayList<>();
  private final Scope scope;
  private final BytesRef prefix;

  /** Walks the terms that start with {@code prefix}, beginning at {@code from}. */
  public TermWalk(Scope scope, BytesRef prefix, BytesRef from) throws IOException {
    this.scope = scope.remembered();
    this.prefix = prefix;
    for (SegmentView segment : scope.view().segments()) {
      TermsEnum terms = segment.terms();
      if (terms.seekCeil(from) != TermsEnum.SeekStatus.END) {
        ahead.add(new SegmentTerm(terms.term(), new TermOccurrences(segment, terms)));
      }
    }
  }

  /** Walks all terms. */
  public TermWalk(View view) throws IOException {
    this(Scope.of(view), new BytesRef(), new BytesRef());
  }

  /** Moves to the next term, and returns whether there is one. */
  public boolean next() throws IOException {
    scope.view().deadline().step();
    for (SegmentTerm inSegment : current) {
      BytesRef following = inSegment.occurrences.terms.next();
      if (following != null) {
        ahead.add(new SegmentTerm(following, inSegment.occurrences));
      }
    }
    current.clear();
    while (!ahead.isEmpty() && (current.isEmpty() || ahead.element().term.bytesEquals(term()))) {
      current.add(ahead.remove());
    }
    return !current.isEmpty() && StringHelper.startsWith(term(), prefix);
  }

  /** Returns the current term as UTF-8. The bytes are valid until {@link #next} is called. */
  public BytesRef term() {
    return current.get(0).term;
  }

  public Counts counts() throws IOException {
    Counts counts = Counts.NONE;
    for (SegmentTerm inSegment : current) {
      counts = counts.plus(hitsOf(inSegment).totals());
    }
    return counts;
  }

  /**
   * Returns an upper bound on the term's occurrences. It includes deleted documents, and so needs
   * to read no postings.
   */
  public long mostOccurrences() throws IOException {
    long most = 0;
    for (SegmentTerm inSegment : current) {
      most += inSegment.occurrences.terms.totalTermFreq();
    }
    return most;
  }

  /** Gives a collector the current term's postings. It may be called again for the same term. */
  public void visit(Collector collector) throws IOException {
    for (SegmentTerm inSegment : current) {
      if (!collector.collect(hitsOf(inSegment))) {
        return;
      }
    }
  }

  private SegmentHits hitsOf(SegmentTerm inSegment) {
    return scope.hitsAmong(inSegment.occurrences.segment, inSegment.occurrences);
  }
}
