package io.termdex.query.matches;

import io.termdex.query.view.Address;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import io.termdex.segment.DocumentFinder;
import io.termdex.segment.Documents;
import io.termdex.segment.documents.DocumentFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the live documents before and after a line, an event or a record in its file. Mostly they
 * lie beside it. But a file that grows is read in parts, which lie among other files, and each part
 * may replace the end of the one before. For one thread.
 */
final class AdjacentDocuments {
  private static final int BYTES_PER_STRETCH = 48;

  /**
   * The documents from {@code first} to {@code last} are of one file, in the order of its lines.
   */
  private record Stretch(SegmentView segment, int first, int last, long firstLine, long lastLine) {}

  private final View view;

  /** The stretches of the file that holds the document {@link #listed}. */
  private final List<Stretch> stretches = new ArrayList<>();

  private @Nullable Address listed;
  private int mostStretches;

  AdjacentDocuments(View view) {
    this.view = view;
  }

  /**
   * Whether two documents are lines of the same file. An equal name is not enough for records with
   * ids of their own, since they stay when another file is uploaded under that name.
   */
  static boolean areOfOneFile(Address document, Address other) throws IOException {
    if (document.line() == 0 || other.line() == 0) {
      return document.equals(other);
    }
    DocumentFile file = document.file();
    return document.segment().index().equals(other.segment().index())
        && (file.equals(other.file())
            || (file.name().equals(other.file().name())
                && !hasOwnId(document)
                && !hasOwnId(other)));
  }

  /**
   * The nearest live document on one side, or null if there is none.
   *
   * @param furthest the line past which none is wanted
   */
  @Nullable Address of(Address document, boolean after, long furthest) throws IOException {
    long line = document.line();
    if (line == 0 || (line == 1 && !after)) {
      return null;
    }
    int beside = document.docId() + (after ? 1 : -1);
    if (beside >= 0 && beside < document.segment().reader().maxDoc()) {
      Address other = document.segment().address(beside);
      if (other.isLive()
          && other.line() > 0
          && document.file().equals(other.file())
          && (other.line() > line) == after) {
        return other;
      }
    }
    Address nearest = null;
    for (Stretch stretch : stretchesOf(document)) {
      boolean reaches =
          after
              ? stretch.lastLine > line && stretch.firstLine <= furthest
              : stretch.firstLine < line && (nearest == null || stretch.lastLine > nearest.line());
      Address found = reaches ? nearestIn(stretch, line, after, furthest) : null;
      if (found != null
          && areOfOneFile(document, found)
          && (nearest == null || (found.line() < nearest.line()) == after)) {
        nearest = found;
      }
    }
    return nearest;
  }

  private static @Nullable Address nearestIn(
      Stretch stretch, long line, boolean after, long furthest) throws IOException {
    Documents documents = stretch.segment.documents();
    int docId =
        after
            ? Math.max(stretch.first, documents.floorOfLine(stretch.first, line) + 1)
            : documents.floorOfLine(stretch.first, line - 1);
    for (; docId >= stretch.first && docId <= stretch.last; docId += after ? 1 : -1) {
      Address found = stretch.segment.address(docId);
      if (found.isLive()) {
        return found;
      }
      if (after ? found.line() >= furthest : found.line() <= furthest) {
        break;
      }
    }
    return null;
  }

  /** The latest come first, since a line's neighbour is mostly in the part just before its own. */
  private List<Stretch> stretchesOf(Address document) throws IOException {
    String name = document.file().name();
    if (listed == null
        || !listed.segment().index().equals(document.segment().index())
        || !listed.file().name().equals(name)) {
      listed = document;
      stretches.clear();
      for (SegmentView segment : view.segments()) {
        if (segment.index().equals(document.segment().index())) {
          new DocumentFinder(segment.reader()).stretchesOfLines(name, first -> add(segment, first));
        }
      }
      Collections.reverse(stretches);
    }
    view.deadline().check();
    return stretches;
  }

  private void add(SegmentView segment, int first) throws IOException {
    if (stretches.size() == mostStretches) {
      view.memory().draw(BYTES_PER_STRETCH);
      mostStretches++;
    }
    Documents documents = segment.documents();
    int last = documents.stretchEnd(first) - 1;
    stretches.add(new Stretch(segment, first, last, documents.line(first), documents.line(last)));
  }

  private static boolean hasOwnId(Address document) throws IOException {
    return document.segment().documents().hasOwnId(document.docId());
  }
}
