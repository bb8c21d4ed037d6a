package io.termdex.query.postings;

import static java.util.Objects.requireNonNull;

import io.termdex.query.view.Counts;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.LiveSegmentReader;
import java.io.IOException;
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

  TermOccurrences(SegmentView segment, TermsEnum terms) {
    this.segment = segment;
    this.terms = terms;
  }

  @Override
  public DocIdSetIterator iterator() throws IOException {
    postings = terms.postings(postings, PostingsEnum.FREQS);
    return postings;
  }

  @Override
  public int occurrences() throws IOException {
    return requireNonNull(postings).freq();
  }

  /** Lucene's statistics include deleted documents, so the few that there are get taken out. */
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
