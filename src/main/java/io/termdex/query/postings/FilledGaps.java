package io.termdex.query.postings;

import static java.util.Objects.requireNonNull;

import io.termdex.analysis.TokenFinder;
import io.termdex.query.view.Address;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The places where a token stands at each of some offsets from a phrase's start. Postings cannot
 * tell that from the position which punctuation leaves empty in Chinese, so the stored text is
 * read.
 */
public record FilledGaps(List<Integer> offsets) implements TextRegion {
  /** A chunk of text, and the analyzer's buffers. */
  private static final int FINDER_BYTES = 256 * 1024;

  /** Its test may be called in any order. */
  @Override
  public TextRegion.Test in(SegmentView segment) {
    segment.drawWhileRead(FINDER_BYTES);
    var text = new InText();
    return (docId, start) -> text.fills(segment.address(docId), start);
  }

  /** Those of a phrase's matches that have their gaps filled. */
  Spans among(Spans matches) {
    return new Spans() {
      private final InText text = new InText();
      private @Nullable Address document;

      @Override
      public void enter(Address entered, int fromPosition) throws IOException {
        document = entered;
        matches.enter(entered, fromPosition);
      }

      @Override
      public @Nullable Span next() throws IOException {
        Span match = matches.next();
        while (match != null && !text.fills(requireNonNull(document), match.first())) {
          match = matches.next();
        }
        return match;
      }
    };
  }

  private final class InText {
    private @Nullable TokenFinder finder;
    private @Nullable Address entered;
    private int chunkIndex;
    private int firstPosition;

    boolean fills(Address document, int start) throws IOException {
      document.segment().deadline().check();
      if (finder == null) {
        finder = new TokenFinder(document.segment().analysis());
      }
      StoredText text = document.text();
      for (int offset : offsets) {
        int index = text.chunkIndexOf(start + offset);
        if (index != chunkIndex || !document.equals(entered)) {
          StoredText.Chunk chunk = text.chunk(index);
          entered = document;
          chunkIndex = index;
          firstPosition = chunk.firstPosition();
          finder.enter(chunk.utf8());
        }
        if (!finder.hasToken(start + offset - firstPosition)) {
          return false;
        }
      }
      return true;
    }
  }
}
