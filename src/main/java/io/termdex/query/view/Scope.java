package io.termdex.query.view;

import static java.util.Objects.requireNonNull;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.termdex.index.Sources;
import io.termdex.memory.MemoryBudget;
import io.termdex.segment.LiveSegmentReader;
import java.io.IOException;
import java.util.Arrays;
import org.apache.commons.io.function.IOFunction;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BitSet;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.SparseFixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The documents that a request counts: the live ones that come from its sources and pass its
 * filters.
 */
public final class Scope {
  private record Key(Object readerKey, Sources within) {}

  /**
   * People ask many questions of one folder, and finding its documents takes longer than answering.
   */
  private static final Cache<Key, BitSet> RECENT =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MemoryBudget.rememberedSourcesBytes())
          .<Key, BitSet>weigher(
              (sources, documents) ->
                  Math.toIntExact(documents.ramBytesUsed() + sources.within.heapBytes()))
          .build();

  private final Sources within;
  private final Deadline deadline;
  private final @Nullable BitSet[] chosenBySegment;
  private @Nullable IOFunction<LeafReaderContext, DocIdSetIterator> filter;

  public Scope(IndexReader reader, Sources within, Deadline deadline) throws IOException {
    this.within = within;
    this.deadline = deadline;
    this.chosenBySegment = new BitSet[reader.leaves().size()];
  }

  /** From now on, counts only the documents that a filter gives for their segment. */
  public void narrow(IOFunction<LeafReaderContext, DocIdSetIterator> passing) {
    filter = passing;
    Arrays.fill(chosenBySegment, null);
  }

  /** Whether any live document may be left out. */
  public boolean isNarrowed() {
    return !within.isAll() || filter != null;
  }

  /** The documents of a segment that count, or null if all do. */
  public @Nullable BitSet documents(LeafReaderContext segment) throws IOException {
    if (!isNarrowed()) {
      return ((LiveSegmentReader) segment.reader()).getLiveDocs();
    }
    if (chosenBySegment[segment.ord] == null) {
      chosenBySegment[segment.ord] = choose(segment);
    }
    return chosenBySegment[segment.ord];
  }

  /** The first document of a segment that counts, from this one on. */
  public int next(LeafReaderContext segment, int from) throws IOException {
    if (from >= segment.reader().maxDoc()) {
      return NO_MORE_DOCS;
    }
    BitSet chosen = documents(segment);
    return chosen == null ? from : chosen.nextSetBit(from);
  }

  private BitSet choose(LeafReaderContext segment) throws IOException {
    LiveSegmentReader reader = (LiveSegmentReader) segment.reader();
    BitSet ofSources = within.isAll() ? reader.getLiveDocs() : fromSources(reader);
    if (filter == null) {
      return requireNonNull(ofSources);
    }
    BitSet chosen = new SparseFixedBitSet(reader.maxDoc());
    for (DocIdSetIterator passing = filter.apply(segment);
        passing.nextDoc() != NO_MORE_DOCS;
        deadline.step()) {
      if (ofSources == null || ofSources.get(passing.docID())) {
        chosen.set(passing.docID());
      }
    }
    return chosen;
  }

  private BitSet fromSources(LiveSegmentReader segment) throws IOException {
    Key sources = new Key(segment.key(), within);
    BitSet found = RECENT.getIfPresent(sources);
    if (found == null) {
      found = findSources(segment);
      RECENT.put(sources, found);
    }
    return found;
  }

  private BitSet findSources(LiveSegmentReader segment) throws IOException {
    BitSet chosen = new SparseFixedBitSet(segment.maxDoc());
    Bits live = segment.getLiveDocs();
    within.visit(
        segment,
        deadline::step,
        document -> {
          deadline.step();
          if (live == null || live.get(document)) {
            chosen.set(document);
          }
        });
    return chosen;
  }
}
