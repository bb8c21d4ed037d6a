package io.termdex.mapreduce.task;

import io.termdex.segment.SegmentInfo;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * The most documents in one segment. {@link IndexPlanner} keeps plain files below it. What a
 * compressed file or a table holds shows only when it is read, so the tasks check too, before any
 * posting list is written.
 */
public record SegmentLimit(int documents) {
  public static final SegmentLimit LUCENE = new SegmentLimit(SegmentInfo.MAX_DOCUMENTS);

  /** The Hadoop setting that lowers the limit, so that a test can reach it. */
  public static final String KEY = "termdex.segment-documents";

  private static final String OPENING = "The input of one segment holds more than ";

  public static SegmentLimit of(Configuration conf) {
    return new SegmentLimit(Math.min(conf.getInt(KEY, LUCENE.documents), LUCENE.documents));
  }

  /** Finds this limit's message in a Hadoop job's failure, which reaches the service as text. */
  public static Optional<String> messageIn(String failure) {
    int start = failure.indexOf(OPENING);
    return start < 0 ? Optional.empty() : Optional.of(failure.substring(start));
  }

  public void check(long documentCount) throws IOException {
    if (documentCount > documents) {
      throw new IOException(
          OPENING
              + documents
              + " documents, which is the most that a segment can have. Lower"
              + " termdex.jobs.segment-size and retry. If one file holds that many, split it.");
    }
  }
}
