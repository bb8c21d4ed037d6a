package io.termdex.query.postings;

import io.termdex.query.view.Address;
import io.termdex.query.view.SegmentView;
import java.io.IOException;
import org.apache.lucene.search.DocIdSetIterator;
import org.jspecify.annotations.Nullable;

/** The matches of a term or a phrase, in one pass over its postings if documents ascend. */
public final class PhraseSpans implements Spans {
  private final Phrase phrase;
  private int segmentNumber = -1;
  private @Nullable PhraseStarts starts;
  private DocIdSetIterator candidates = DocIdSetIterator.empty();
  private int entered;
  private boolean hasMore;

  public PhraseSpans(Phrase phrase) {
    this.phrase = phrase;
  }

  @Override
  public void enter(Address document, int fromPosition) throws IOException {
    SegmentView segment = document.segment();
    if (starts == null || segment.number() != segmentNumber || document.docId() <= entered) {
      segmentNumber = segment.number();
      starts = new PhraseStarts(phrase, segment.reader(), segment.deadline());
      candidates = starts.candidates();
    }
    int wanted = document.docId();
    entered = wanted;
    hasMore =
        (candidates.docID() < wanted ? candidates.advance(wanted) : candidates.docID()) == wanted;
    if (hasMore) {
      starts.enterCandidate();
    }
  }

  @Override
  public @Nullable Span next() throws IOException {
    int position = hasMore && starts != null ? starts.nextPosition() : Starts.END;
    hasMore = position != Starts.END;
    return hasMore ? phrase.startingAt(position) : null;
  }
}
