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
  private record Head(BytesRef term, TermOccurrences occurrences) {}

  private final Queue<Head> ahead =
      new PriorityQueue<>(
          Comparator.comparing(Head::term)
              .thenComparingInt(head -> head.occurrences.segment.number()));
  private final List<Head> current = new ArrayList<>();
  private final Scope scope;
  private final BytesRef prefix;

  /** Walks the terms that start with {@code prefix}, beginning at {@code from}. */
  public TermWalk(Scope scope, BytesRef prefix, BytesRef from) throws IOException {
    this.scope = scope.remembered();
    this.prefix = prefix;
    for (SegmentView segment : scope.view().segments()) {
      TermsEnum terms = segment.terms();
      if (terms.seekCeil(from) != TermsEnum.SeekStatus.END) {
        ahead.add(new Head(terms.term(), new TermOccurrences(segment, terms)));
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
    for (Head head : current) {
      BytesRef following = head.occurrences.terms.next();
      if (following != null) {
        ahead.add(new Head(following, head.occurrences));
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
    for (Head head : current) {
      counts = counts.plus(hitsOf(head).totals());
    }
    return counts;
  }

  /**
   * Returns an upper bound on the term's occurrences. It includes deleted documents, and so needs
   * to read no postings.
   */
  public long mostOccurrences() throws IOException {
    long most = 0;
    for (Head head : current) {
      most += head.occurrences.terms.totalTermFreq();
    }
    return most;
  }

  /** Gives a collector the current term's postings. It may be called again for the same term. */
  public void visit(Collector collector) throws IOException {
    for (Head head : current) {
      if (!collector.collect(hitsOf(head))) {
        return;
      }
    }
  }

  private SegmentHits hitsOf(Head head) {
    return scope.hitsAmong(head.occurrences.segment, head.occurrences);
  }
}
