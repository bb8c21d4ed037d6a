package io.termdex.query.postings;

import io.termdex.query.view.Criterion;
import io.termdex.query.view.SegmentView;
import java.io.IOException;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.TwoPhaseIterator;

/** The occurrences of several tokens in a row. Ones that overlap all count. */
final class PhraseOccurrences implements Criterion.Candidates {
  /** The buffers in which the postings of a token and of its punctuation are decoded. */
  private static final int BYTES_PER_TOKEN = 4 * 1024;

  private final PhraseStarts starts;

  PhraseOccurrences(Phrase phrase, SegmentView segment) {
    segment.drawWhileRead((long) phrase.size() * BYTES_PER_TOKEN);
    this.starts = new PhraseStarts(phrase, segment.reader(), segment.deadline());
  }

  @Override
  public DocIdSetIterator iterator() throws IOException {
    return TwoPhaseIterator.asDocIdSetIterator(starts.documents((docId, start) -> true));
  }

  @Override
  public int occurrences() throws IOException {
    // The first was read to tell that the document is a hit.
    int count = 1;
    while (starts.nextPosition() != PhraseStarts.END) {
      count++;
    }
    return count;
  }
}
