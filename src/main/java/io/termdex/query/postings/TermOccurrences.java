package io.termdex.query.postings;

import static java.util.Objects.requireNonNull;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.view.Counts;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.LiveSegmentReader;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.Impact;
import org.apache.lucene.index.Impacts;
import org.apache.lucene.index.ImpactsEnum;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.jspecify.annotations.Nullable;

/** The occurrences of the current term of a {@link TermsEnum}. */
final class TermOccurrences implements Criterion.Candidates {
  /** Skipping to one document costs about as much as reading this many postings. */
  private static final int POSTINGS_PER_SKIP = 32;

  final SegmentView segment;
  final TermsEnum terms;
  private @Nullable PostingsEnum postings;
  private @Nullable ImpactsEnum largestCounts;
  private int promisingUpTo;

  TermOccurrences(SegmentView segment, TermsEnum terms) {
    this.segment = segment;
    this.terms = terms;
  }

  @Override
  public DocIdSetIterator iterator() throws IOException {
    postings = terms.postings(postings, PostingsEnum.FREQS);
    largestCounts = null;
    promisingUpTo = -1;
    return postings;
  }

  @Override
  public int occurrences() throws IOException {
    return requireNonNull(postings).freq();
  }

  /** Each block of postings knows its largest count, so most need not be decoded. */
  @Override
  public int firstPromising(int from, long countToBeat) throws IOException {
    int target = from;
    while (target > promisingUpTo) {
      segment.deadline().step();
      if (largestCounts == null) {
        largestCounts = terms.impacts(PostingsEnum.FREQS);
      }
      largestCounts.advanceShallow(target);
      Impacts block = largestCounts.getImpacts();
      int last = block.getDocIdUpTo(0);
      List<Impact> ascending = block.getImpacts(0);
      if (last == NO_MORE_DOCS || ascending.get(ascending.size() - 1).freq > countToBeat) {
        promisingUpTo = last;
      } else {
        target = last + 1;
      }
    }
    return target;
  }

  /**
   * Lucene's statistics include deleted documents, so those are subtracted. With many deletions a
   * walk is quicker, and this returns null.
   */
  @Override
  public @Nullable Counts liveTotals() throws IOException {
    LiveSegmentReader reader = segment.reader();
    if (reader.numDeletedDocs() > terms.docFreq() / POSTINGS_PER_SKIP) {
      return null;
    }
    long documents = terms.docFreq();
    long occurrences = terms.totalTermFreq();
    if (reader.hasDeletions()) {
      DocIdSetIterator holders = iterator();
      for (int deleted : reader.deletedDocuments().ints) {
        if ((holders.docID() < deleted ? holders.advance(deleted) : holders.docID()) == deleted) {
          documents--;
          occurrences -= occurrences();
        }
      }
    }
    return new Counts(documents, occurrences);
  }
}
