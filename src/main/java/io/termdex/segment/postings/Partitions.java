package io.termdex.segment.postings;

import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/** Says which partition a term belongs in. */
public final class Partitions {
  private Partitions() {}

  /** The partition of a term, among a power of two of them. */
  public static int of(BytesRef term, int partitionCount) {
    return StringHelper.murmurhash3_x86_32(term, 0) & (partitionCount - 1);
  }

  public static String file(int partition) {
    return "part-" + partition + ".postings";
  }
}
