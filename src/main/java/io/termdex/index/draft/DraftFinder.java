package io.termdex.index.draft;

import io.termdex.segment.DocumentFinder;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/**
 * A {@link DocumentFinder} for all of a draft's segments, and for many names in mostly ascending
 * order. It asks only the segments that have a name. A visitor must not call it.
 */
final class DraftFinder {
  /** Takes a document's number in the draft. */
  @FunctionalInterface
  interface Visitor {
    void visit(long document) throws IOException;
  }

  /** One of a finder's methods. */
  @FunctionalInterface
  private interface FinderMethod {
    void ask(DocumentFinder finder, String name, DocumentFinder.Visitor visitor) throws IOException;
  }

  private final List<DraftSegment> segments;
  private final List<DocumentFinder> finders = new ArrayList<>();
  private final MergedNames ids;
  private final MergedNames sources;
  private final BitSet holders = new BitSet();

  DraftFinder(List<DraftSegment> segments) throws IOException {
    this.segments = List.copyOf(segments);
    ids = new MergedNames(segments, PostingsField.ID);
    sources = new MergedNames(segments, PostingsField.SOURCE);
    for (int number = 0; number < segments.size(); number++) {
      finders.add(
          new DocumentFinder(segments.get(number).documents, ids.of(number), sources.of(number)));
    }
  }

  void withId(String id, Visitor visitor) throws IOException {
    String file = DocumentFinder.fileOfLine(id);
    if (file != null) {
      markHolders(file);
    }
    markHolders(id);
    askHolders(DocumentFinder::withId, id, visitor);
  }

  /** See {@link DocumentFinder#stretchesPast}. */
  void stretchesPast(long line, String file, Visitor visitor) throws IOException {
    markHolders(file);
    askHolders((finder, name, found) -> finder.stretchesPast(line, name, found), file, visitor);
  }

  /** Visits a file's stretches of lines in the segments that start at this document or later. */
  void stretchesFrom(long document, String file, Visitor visitor) throws IOException {
    markHolders(file);
    for (int number = holders.nextSetBit(0);
        number >= 0 && segments.get(number).start < document;
        number = holders.nextSetBit(number + 1)) {
      holders.clear(number);
    }
    askHolders(DocumentFinder::stretchesOfLines, file, visitor);
  }

  void withSource(String source, Visitor visitor) throws IOException {
    sources.markHolders(new BytesRef(source), holders);
    askHolders(DocumentFinder::withSource, source, visitor);
  }

  private void markHolders(String name) throws IOException {
    BytesRef term = new BytesRef(name);
    ids.markHolders(term, holders);
    sources.markHolders(term, holders);
  }

  private void askHolders(FinderMethod method, String name, Visitor visitor) throws IOException {
    for (int number = holders.nextSetBit(0); number >= 0; number = holders.nextSetBit(number + 1)) {
      long start = segments.get(number).start;
      method.ask(finders.get(number), name, document -> visitor.visit(start + document));
    }
    holders.clear();
  }
}
