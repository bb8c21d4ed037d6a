package io.termdex.query.matches;

import io.termdex.analysis.TokenScanner;
import io.termdex.query.postings.Span;
import io.termdex.query.postings.Spans;
import io.termdex.query.postings.TermSetQuery;
import io.termdex.query.view.Address;
import io.termdex.query.view.View;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Predicate;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The matches of a prefix or a wildcard. It may stand for millions of terms, so they are found in
 * the text and not in the postings.
 */
final class TermSetSpans implements Spans {
  /** The analyzer's buffers, and the positions of a chunk's tokens. */
  private static final int SCANNER_BYTES = 256 * 1024;

  private final View view;
  private final TokenScanner scanner;
  private final Queue<Integer> inChunk = new ArrayDeque<>();
  private @Nullable StoredText text;
  private int nextChunk;
  private int firstPosition;

  TermSetSpans(TermSetQuery clause, View view) {
    this.view = view;
    view.memory().draw(SCANNER_BYTES);
    Predicate<BytesRef> isWanted = clause.membership();
    scanner =
        view.analysis()
            .scanner(
                (bytes, offset, length, position) -> {
                  if (isWanted.test(new BytesRef(bytes, offset, length))) {
                    inChunk.add(position);
                  }
                });
  }

  @Override
  public void enter(Address document, int fromPosition) throws IOException {
    text = document.text();
    nextChunk = text.chunkCount() == 0 ? 0 : text.chunkIndexOf(fromPosition);
    inChunk.clear();
  }

  @Override
  public @Nullable Span next() throws IOException {
    while (inChunk.isEmpty() && text != null && nextChunk < text.chunkCount()) {
      view.deadline().check();
      StoredText.Chunk chunk = text.chunk(nextChunk++);
      firstPosition = chunk.firstPosition();
      scanner.scan(chunk.utf8(), 0, chunk.utf8().length, (bytes, from, to, position) -> {});
    }
    Integer position = inChunk.poll();
    return position == null ? null : new Span(firstPosition + position, firstPosition + position);
  }
}
