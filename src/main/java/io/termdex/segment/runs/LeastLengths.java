package io.termdex.segment.runs;

import java.io.IOException;
import org.apache.lucene.index.ImpactsEnum;

/** Tells how short the documents in a range can be, which runs do not store. */
@FunctionalInterface
public interface LeastLengths {
  /** No document from {@code first} to {@code last} has fewer tokens than this. */
  int of(int first, int last) throws IOException;

  /** Tightens the bounds on scores that new postings give. Older formats keep theirs. */
  default void tighten(ImpactsEnum postings) {
    if (postings instanceof RunPostings runs) {
      runs.boundBy(this);
    }
  }
}
