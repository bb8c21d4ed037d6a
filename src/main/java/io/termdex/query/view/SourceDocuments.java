package io.termdex.query.view;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.termdex.index.Sources;
import io.termdex.memory.MemoryBudget;
import java.io.IOException;
import org.apache.lucene.util.BitSet;
import org.apache.lucene.util.Bits;

/**
 * Finds the live documents that come from some sources. People ask many questions of one folder,
 * and finding its documents takes longer than answering, so recent results are remembered.
 */
final class SourceDocuments {
  private record CacheKey(Object reader, Sources sources) {}

  private static final Cache<CacheKey, BitSet> RECENT =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MemoryBudget.rememberedSourcesBytes())
          .<CacheKey, BitSet>weigher(
              (key, documents) ->
                  Math.toIntExact(documents.ramBytesUsed() + key.sources.heapBytes()))
          .build();

  private SourceDocuments() {}

  static BitSet find(SegmentView segment, Sources sources) throws IOException {
    CacheKey key = new CacheKey(segment.reader().key(), sources);
    BitSet known = RECENT.getIfPresent(key);
    if (known != null) {
      return known;
    }
    var found = new GrowingDocumentSet(segment);
    Bits live = segment.reader().getLiveDocs();
    Deadline deadline = segment.deadline();
    sources.visit(
        segment.reader(),
        deadline::step,
        docId -> {
          deadline.step();
          if (live == null || live.get(docId)) {
            found.add(docId);
          }
        });
    BitSet documents = found.finish();
    RECENT.put(key, documents);
    return documents;
  }
}
