package io.termdex.query.view;

import io.termdex.memory.Allowance;
import org.apache.lucene.util.BitSet;
import org.apache.lucene.util.SparseFixedBitSet;

/** Gathers documents of one segment, and draws the memory for them as they come. */
final class GrowingDocumentSet {
  private static final int DRAWING_STEP = 64 * 1024;

  private final Allowance memory;
  private final SparseFixedBitSet documents;
  private long drawn;

  GrowingDocumentSet(SegmentView segment) {
    memory = segment.memory();
    documents = new SparseFixedBitSet(segment.reader().maxDoc());
  }

  void add(int docId) {
    documents.set(docId);
    if (documents.ramBytesUsed() > drawn + DRAWING_STEP) {
      memory.draw(documents.ramBytesUsed() - drawn);
      drawn = documents.ramBytesUsed();
    }
  }

  /** Hands the set over. Whoever keeps it draws for it from now on. */
  BitSet finish() {
    memory.giveBack(drawn);
    return documents;
  }
}
