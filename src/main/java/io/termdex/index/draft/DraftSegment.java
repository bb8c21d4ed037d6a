package io.termdex.index.draft;

import io.termdex.index.manifest.IndexFolder;
import io.termdex.segment.Deletions;
import io.termdex.segment.Documents;
import io.termdex.segment.LiveSegment;
import io.termdex.segment.LiveSegmentReader;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** A segment in a {@link Draft}, with the deletions that are not yet committed. */
final class DraftSegment {
  final long start;
  final LiveSegmentReader reader;
  final Documents documents;
  private final LiveSegment before;
  private final int liveBefore;

  /** Null while no document is deleted, and again once all are. */
  private @Nullable FixedBitSet live;

  private int deletedDocuments;
  private long deletedTokens;

  /** A segment whose first document has the number {@code start} in the draft. */
  DraftSegment(LiveSegment before, LiveSegmentReader reader, long start) {
    this.before = before;
    this.start = start;
    this.reader = reader;
    this.documents = reader.documents();
    this.live = reader.getLiveDocs();
    this.liveBefore = before.documentCount();
  }

  long end() {
    return start + reader.maxDoc();
  }

  /** The docID here of a document, from its number in the draft. */
  int docId(long document) {
    return (int) (document - start);
  }

  LiveSegment before() {
    return before;
  }

  boolean isLive(int document) {
    return live == null ? !isEmpty() : live.get(document);
  }

  /** Whether this draft has deleted a document, as opposed to an earlier commit. */
  boolean hasLost(int document) {
    FixedBitSet committed = reader.getLiveDocs();
    return !isLive(document) && (committed == null || committed.get(document));
  }

  /** Deletes a live document. */
  void delete(int document) throws IOException {
    if (live == null) {
      live = new FixedBitSet(reader.maxDoc());
      live.set(0, live.length());
    } else if (deletedDocuments == 0) {
      live = live.clone(); // Lookups are reading the committed one.
    }
    live.clear(document);
    deletedDocuments++;
    deletedTokens += documents.length(document);
    if (isEmpty()) {
      live = null; // A delete of many whole segments holds the bits of only one at a time.
    }
  }

  /**
   * Deletes from a merged segment what one of its inputs has lost while it was being built.
   *
   * @param first the docID here of the input's first live document
   * @param now what is left of the input; null if nothing is
   */
  void carryOver(int first, LiveSegment input, @Nullable DraftSegment now, IndexFolder folder)
      throws IOException {
    if (now != null && now.before.equals(input)) {
      return;
    }
    FixedBitSet merged = input.readLive(folder.storage(), folder.path());
    for (int old = 0, here = first; old < input.info().documentCount(); old++) {
      if (merged == null || merged.get(old)) {
        if (now == null || !now.isLive(old)) {
          delete(here);
        }
        here++;
      }
    }
  }

  String name() {
    return before.info().name();
  }

  boolean isEmpty() {
    return deletedDocuments == liveBefore;
  }

  boolean hasChanged() {
    return deletedDocuments > 0;
  }

  /** Stores the new deletions, if there are any, and returns what the manifest is to list. */
  LiveSegment store(StorageWriter writer, IndexFolder folder, String fileName) throws IOException {
    FixedBitSet bits = live;
    if (bits == null || !hasChanged()) {
      return before;
    }
    writer.create(folder.child(LiveSegment.DELETIONS, fileName), out -> Deletions.write(bits, out));
    return new LiveSegment(
        before.info(),
        new Deletions(
            fileName,
            before.info().documentCount() - before.documentCount() + deletedDocuments,
            before.info().tokenCount() - before.tokenCount() + deletedTokens));
  }
}
