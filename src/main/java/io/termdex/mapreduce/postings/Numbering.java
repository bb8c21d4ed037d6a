package io.termdex.mapreduce.postings;

import io.termdex.mapreduce.task.SegmentLimit;
import io.termdex.segment.documents.DocumentTableWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.BytesWritable;
import org.apache.lucene.util.ArrayUtil;

/**
 * Numbers a segment's documents split after split. Each mapper counts from 0, so a document's final
 * number is its own plus the documents of all earlier splits.
 */
public final class Numbering {
  private final SegmentLimit limit;
  private int[] firstDocuments = {};
  private int splitCount;
  private int documentCount;
  private long digest;

  public Numbering(SegmentLimit limit) {
    this.limit = limit;
  }

  /** Encodes the summary that a mapper sends to each reducer. */
  public static BytesWritable encode(DocumentTableWriter.Summary table) {
    ByteBuffer summary = ByteBuffer.allocate(Integer.BYTES + Long.BYTES);
    return new BytesWritable(summary.putInt(table.documentCount()).putLong(table.digest()).array());
  }

  /** Takes the next split's summary. */
  public void addSplit(BytesWritable encoded) throws IOException {
    ByteBuffer summary = ByteBuffer.wrap(encoded.getBytes());
    firstDocuments = ArrayUtil.grow(firstDocuments, splitCount + 1);
    firstDocuments[splitCount++] = documentCount;
    int added = summary.getInt();
    limit.check((long) documentCount + added);
    documentCount += added;
    digest = Long.rotateLeft(digest, 7) * 31 + summary.getLong();
  }

  public int firstDocument(int split) {
    return firstDocuments[split];
  }

  public int documentCount() {
    return documentCount;
  }

  /**
   * A hash of all the splits' tables. Two reducers that saw different tables get different digests.
   */
  public long digest() {
    return digest;
  }
}
