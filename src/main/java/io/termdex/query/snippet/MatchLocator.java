package io.termdex.query.snippet;

import io.termdex.analysis.TokenFinder;
import io.termdex.query.postings.Span;
import io.termdex.query.view.Address;
import io.termdex.query.view.View;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Finds where matches lie in their documents' stored text. The index knows a match's position but
 * not its offset, so the chunk of text with that position is analyzed again. For one thread.
 */
public final class MatchLocator {
  /**
   * A match's bytes in its document's text.
   *
   * @param line the line of the file on which it starts; for a record, that on which the record
   *     does
   */
  public record Location(StoredText text, long start, long end, long line) {}

  private final View view;
  private @Nullable TokenFinder finder;
  private @Nullable Address document;
  private int chunkIndex;
  private StoredText.@Nullable Chunk chunk;

  public MatchLocator(View view) {
    this.view = view;
  }

  public Location locate(Address inDocument, Span match) throws IOException {
    view.deadline().check();
    StoredText text = inDocument.text();
    StoredText.Chunk entered = enter(inDocument, text, match.first());
    TokenFinder.Offsets token = finder().find(match.first() - entered.firstPosition());
    long start = text.chunkStart(chunkIndex) + token.start();
    long line =
        inDocument.isOneLine()
            ? inDocument.line()
            : inDocument.linesBefore() + entered.firstLine() + token.line() - 1;
    if (match.last() != match.first()) {
      int firstPosition = enter(inDocument, text, match.last()).firstPosition();
      token = finder().find(match.last() - firstPosition);
    }
    return new Location(
        text,
        start,
        text.chunkStart(chunkIndex) + (match.withSuffix() ? token.suffixEnd() : token.end()),
        line);
  }

  private StoredText.Chunk enter(Address inDocument, StoredText text, int position)
      throws IOException {
    int index = text.chunkIndexOf(position);
    if (chunk == null || !inDocument.equals(document) || index != chunkIndex) {
      document = inDocument;
      chunkIndex = index;
      chunk = text.chunk(index);
      finder().enter(chunk.utf8());
    }
    return chunk;
  }

  /** Made on first use, because a query with no word may span indexes whose analyzers differ. */
  private TokenFinder finder() {
    if (finder == null) {
      finder = new TokenFinder(view.analysis());
    }
    return finder;
  }
}
