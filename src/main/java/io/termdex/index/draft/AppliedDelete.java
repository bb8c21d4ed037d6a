package io.termdex.index.draft;

import java.io.IOException;
import java.util.BitSet;
import java.util.function.Predicate;
import org.apache.lucene.search.DocIdSetIterator;

/** Deletes from a draft what a selector matches, and then tells what each source has lost. */
final class AppliedDelete {
  private static final int SOURCE_BITS = 1 << 20;

  /** How many of a source's documents were deleted. */
  enum Loss {
    NONE,
    SOME,
    ALL
  }

  private final Draft draft;
  private final Predicate<String> isSelectedWhole;
  private long count;

  /**
   * Has a bit set for the hash of each source that lost a document. A filter can touch millions of
   * sources, so their names are not kept. The bits spare {@link #lossOf} from reading the others.
   */
  private final BitSet touchedSources = new BitSet();

  AppliedDelete(Draft draft, Selector selector) {
    this.draft = draft;
    this.isSelectedWhole = selector.wholeSources();
  }

  /** Deletes these documents of a segment, which must be live. */
  void applyTo(DraftSegment segment, DocIdSetIterator selected) throws IOException {
    while (selected.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
      segment.delete(selected.docID());
      touchedSources.set(bitOf(segment.documents.source(selected.docID())));
      count++;
    }
  }

  long count() {
    return count;
  }

  /** How much of a source was deleted. It is quickest when the sources are asked for in order. */
  Loss lossOf(String source) throws IOException {
    if (isSelectedWhole.test(source)) {
      return Loss.ALL;
    }
    if (!touchedSources.get(bitOf(source))) {
      return Loss.NONE;
    }
    var seen =
        new Object() {
          boolean lost;
          boolean live;
        };
    draft
        .finder()
        .withSource(
            source,
            document -> {
              seen.lost |= draft.hasLost(document);
              seen.live |= draft.isLive(document);
            });
    if (!seen.lost) {
      return Loss.NONE;
    }
    return seen.live ? Loss.SOME : Loss.ALL;
  }

  private static int bitOf(String source) {
    return source.hashCode() & (SOURCE_BITS - 1);
  }
}
