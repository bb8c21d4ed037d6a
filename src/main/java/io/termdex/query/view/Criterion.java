package io.termdex.query.view;

import java.io.IOException;
import org.apache.lucene.search.DocIdSetIterator;
import org.jspecify.annotations.Nullable;

/** What a question looks for: a word, a query, a value of a field, or every document. */
@FunctionalInterface
public interface Criterion {
  Criterion EVERYTHING = segment -> new Everything(segment.reader().maxDoc());

  /** Returns null if the segment has no such document. */
  @Nullable Candidates in(SegmentView segment) throws IOException;

  /** The documents of one segment that meet a criterion, deleted ones included. */
  @FunctionalInterface
  interface Candidates {
    /**
     * Starts the walk through them. If telling a match is costly, the iterator should be made of a
     * {@link org.apache.lucene.search.TwoPhaseIterator}, so that only documents in scope are tried.
     */
    DocIdSetIterator iterator() throws IOException;

    /** How often a word occurs in the iterator's document. Ask once at most for each. */
    default int occurrences() throws IOException {
      return 0;
    }

    /** The first docID, from this one on, that may have the word more often than a count. */
    default int firstPromising(int from, long countToBeat) throws IOException {
      return from;
    }

    /** The score of the iterator's document. */
    default float score() throws IOException {
      return 0;
    }

    /** The totals of the live documents, if they are known without a walk. */
    default @Nullable Counts liveTotals() throws IOException {
      return null;
    }
  }

  /** Every document of a segment. */
  record Everything(int count) implements Candidates {
    @Override
    public DocIdSetIterator iterator() {
      return DocIdSetIterator.all(count);
    }
  }
}
