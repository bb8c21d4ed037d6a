package io.termdex.query.matches;

import io.termdex.analysis.LineFinder;
import io.termdex.query.matches.FileLines.Line;
import io.termdex.query.view.Address;
import io.termdex.query.view.View;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds the lines of a document's matches, which must come in the order of the text. */
final class LineLocator {
  private final View view;
  private @Nullable LineFinder finder;

  /** The chunk that the finder is in. */
  private @Nullable Address document;

  private int chunkIndex;
  private long chunkStart;
  private int firstPosition;
  private long firstLine;

  LineLocator(View view) {
    this.view = view;
  }

  /** A line that began in an earlier chunk is given from where its chunk starts. */
  Line locate(Address inDocument, StoredText text, int position) throws IOException {
    if (finder == null) {
      finder = new LineFinder(view.analysis());
    }
    int index = text.chunkIndexOf(position);
    if (index != chunkIndex || !inDocument.equals(document)) {
      view.deadline().check();
      StoredText.Chunk chunk = text.chunk(index);
      document = inDocument;
      chunkIndex = index;
      chunkStart = text.chunkStart(index);
      firstPosition = chunk.firstPosition();
      firstLine = inDocument.linesBefore() + chunk.firstLine();
      finder.enter(chunk.utf8());
    }
    finder.advance(position - firstPosition);
    return new Line(inDocument, chunkStart + finder.start(), firstLine + finder.line() - 1);
  }
}
