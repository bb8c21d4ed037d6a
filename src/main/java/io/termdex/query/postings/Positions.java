package io.termdex.query.postings;

import io.termdex.query.view.Address;
import io.termdex.query.view.Deadline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The positions at which a phrase starts in one document. There may be billions, so they are read
 * from the index during iteration. The view must still be open then.
 */
public final class Positions implements Iterable<Integer> {
  private final Phrase phrase;
  private final Address document;

  public Positions(Phrase phrase, Address document) {
    this.phrase = phrase;

    this.document = document;
  }

  @Override
  public Iterator<Integer> iterator() {
    return stream().iterator();
  }

  public List<Span> firstMatches(int most) {
    return stream().limit(most).mapToObj(phrase::startingAt).toList();
  }

  private IntStream stream() {
    // No deadline: counting has already read these positions in time, and the client may be slow.
    PhraseStarts starts = new PhraseStarts(phrase, document.segment().reader(), Deadline.never());
    try {
      if (starts.candidates().advance(document.docId()) != document.docId()) {
        return IntStream.empty();
      }
      starts.enterCandidate();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return IntStream.iterate(
        next(starts), position -> position != Starts.END, position -> next(starts));
  }

  private static int next(PhraseStarts starts) {
    try {
      return starts.nextPosition();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
