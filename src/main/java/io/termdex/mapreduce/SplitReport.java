package io.termdex.mapreduce;

import io.termdex.mapreduce.IndexPlan.Input;
import io.termdex.segment.TableWriter;
import io.termdex.source.Skip;
import java.util.List;

/**
 * What a mapper tells the service, in a file beside its table. Numbers are the split's own.
 *
 * @param splitCount how many such reports the job has
 */
record SplitReport(
    int splitCount, TableWriter.Summary table, List<Read> reads, List<Discard> discards) {

  static final String FOLDER = "reports";

  /**
   * How one input went.
   *
   * @param endDocument the number after that of its last document
   * @param skips how many entries it has in the split's file of skips, which are in order
   */
  record Read(
      Input input, boolean readable, int endDocument, long lines, long longTokens, long skips) {}

  /** Documents that are to be born deleted. */
  record Discard(int from, int to) {}

  static String fileName(int split) {
    return "split-" + split + ".json";
  }

  /** The file of the split's {@link Skip}s, one JSON value after another. They can be millions. */
  static String skipsFileName(int split) {
    return "split-" + split + ".skips";
  }
}
