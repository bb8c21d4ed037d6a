package io.termdex.query.postings;

import io.termdex.index.Sources;
import io.termdex.query.view.Counts;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.Scope;
import io.termdex.query.view.View;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/**
 * Merges the segments' terms that start with a prefix, in byte order. A term whose documents are
 * all deleted is still visited; its {@link #counts} are zero.
 */
public final class TermWalk {
  private record Head(BytesRef term, TermOccurrences occurrences) {}

  private final Queue<Head> ahead =
      new PriorityQueue<>(
          Comparator.comparing(Head::term).thenComparingInt(head -> head.occurrences.segment.ord));
  private final List<Head> current = new ArrayList<>();
  private final BytesRef prefix;
  private final Deadline deadline;

  private TermWalk(
      IndexReader reader, BytesRef prefix, BytesRef from, Scope scope, Deadline deadline)
      throws IOException {
    this.prefix = prefix;
    this.deadline = deadline;
    for (LeafReaderContext segment : reader.leaves()) {
      TermsEnum terms =
          Terms.getTerms(segment.reader(), PostingsField.TEXT.luceneName()).iterator();
      if (terms.seekCeil(from) != TermsEnum.SeekStatus.END) {
        ahead.add(new Head(terms.term(), new TermOccurrences(terms, segment, scope, deadline)));
      }
    }
  }

  /** Walks the view's terms that start with {@code prefix}, beginning at {@code from}. */
  public static TermWalk over(View view, BytesRef prefix, BytesRef from) throws IOException {
    return new TermWalk(view.reader(), prefix, from, view.scope(), view.deadline());
  }

  /** Walks the whole index, with no time limit. */
  public static TermWalk over(IndexReader reader) throws IOException {
    Deadline never = Deadline.never();
    BytesRef any = new BytesRef();
    return new TermWalk(reader, any, any, new Scope(reader, Sources.ALL, never), never);
  }

  /** Moves to the next term, and returns whether there is one. */
  public boolean next() throws IOException {
    deadline.step();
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
      counts = counts.plus(head.occurrences.total());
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

  /** Visits all of the current term's postings. It may be called again for the same term. */
  public void visit(PostingVisitor visitor) throws IOException {
    for (Head head : current) {
      if (!head.occurrences.visit(0, visitor)) {
        return;
      }
    }
  }
}
