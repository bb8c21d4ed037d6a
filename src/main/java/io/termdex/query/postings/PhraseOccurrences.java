package io.termdex.query.postings;

import static java.util.Objects.requireNonNull;

import io.termdex.query.view.Criterion;
import io.termdex.query.view.SegmentView;
import java.io.IOException;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.TwoPhaseIterator;
import org.jspecify.annotations.Nullable;

/** The occurrences of several tokens in a row. Ones that overlap all count. */
final class PhraseOccurrences implements Criterion.Candidates {
  /** The buffers in which the postings of a token and of its punctuation are decoded. */
  private static final int BYTES_PER_TOKEN = 4 * 1024;

  private static final float MATCH_COST = 100;

  private final Phrase phrase;
  private final SegmentView segment;
  private final TextRegion.Test region;
  private @Nullable Hits hits;

  /** A document is a hit if one of its occurrences passes the test. All of them are counted. */
  PhraseOccurrences(Phrase phrase, SegmentView segment, TextRegion.Test region) {
    segment.drawWhileRead((long) phrase.size() * BYTES_PER_TOKEN);
    this.phrase = phrase;
    this.segment = segment;
    this.region = region;
  }

  @Override
  public DocIdSetIterator iterator() throws IOException {
    Starts bulk = BulkStarts.ifQuicker(phrase, segment);
    hits =
        new Hits(
            bulk != null ? bulk : new PhraseStarts(phrase, segment.reader(), segment.deadline()),
            region);
    return TwoPhaseIterator.asDocIdSetIterator(hits);
  }

  @Override
  public int occurrences() throws IOException {
    return requireNonNull(hits).count();
  }

  private static final class Hits extends TwoPhaseIterator {
    private final Starts starts;
    private final TextRegion.Test region;
    private int read;

    Hits(Starts starts, TextRegion.Test region) throws IOException {
      super(starts.candidates());
      this.starts = starts;
      this.region = region;
    }

    @Override
    public boolean matches() throws IOException {
      starts.enterCandidate();
      read = 0;
      for (int start; (start = starts.nextPosition()) != Starts.END; ) {
        read++;
        if (region.accepts(approximation.docID(), start)) {
          return true;
        }
      }
      return false;
    }

    @Override
    public float matchCost() {
      return MATCH_COST;
    }

    int count() throws IOException {
      while (starts.nextPosition() != Starts.END) {
        read++;
      }
      return read;
    }
  }
}
