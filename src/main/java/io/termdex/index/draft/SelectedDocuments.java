package io.termdex.index.draft;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.index.DocumentFilter;
import io.termdex.index.Snapshot;
import io.termdex.segment.DocumentFinder;
import io.termdex.segment.LiveSegmentReader;
import java.io.Closeable;
import java.io.IOException;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BitSet;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.SparseFixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The live documents that a selector selects in a snapshot, one segment at a time. A dry run counts
 * them and a delete removes them, so the two cannot differ.
 */
public final class SelectedDocuments implements Closeable {
  private final Snapshot index;
  private final Selector selector;
  private final DocumentFilter.@Nullable Passing passing;

  /** Refuses a wrong filter, and a prefix that was meant as a glob. */
  public SelectedDocuments(
      Snapshot index, Selector selector, DocumentFilter filter, DocumentFilter.Asker asker)
      throws IOException {
    this.index = index;
    this.selector = selector;
    selector.sourcesLike().check(index.segments());
    this.passing =
        selector.filters().isEmpty()
            ? null
            : filter.bind(
                index, selector.coveringSources(), selector.filters(), selector.values(), asker);
  }

  public long count() throws IOException {
    long count = 0;
    for (int segment = 0; segment < index.segments().size(); segment++) {
      for (DocIdSetIterator documents = in(segment); documents.nextDoc() != NO_MORE_DOCS; ) {
        count++;
      }
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(passing);
  }

  /** Those of the segment that has this place in the snapshot. */
  DocIdSetIterator in(int segment) throws IOException {
    if (passing != null && selector.namesNothing()) {
      return passing.in(segment, null);
    }
    BitSet named = named(index.segments().get(segment));
    if (named.nextSetBit(0) == NO_MORE_DOCS) {
      return DocIdSetIterator.empty();
    }
    return passing == null
        ? new BitSetIterator(named, named.approximateCardinality())
        : passing.in(segment, named);
  }

  private BitSet named(LiveSegmentReader segment) throws IOException {
    BitSet named = new SparseFixedBitSet(segment.maxDoc());
    Bits live = segment.getLiveDocs();
    DocumentFinder.Visitor keepIfLive =
        document -> {
          if (live == null || live.get(document)) {
            named.set(document);
          }
        };
    DocumentFinder finder = new DocumentFinder(segment);
    for (String id : selector.ids()) {
      finder.withId(id, keepIfLive);
    }
    for (String source : selector.sources()) {
      finder.withSource(source, keepIfLive);
    }
    if (!selector.sourcesLike().isAll()) {
      selector.sourcesLike().visit(segment, () -> {}, keepIfLive);
    }
    return named;
  }
}
