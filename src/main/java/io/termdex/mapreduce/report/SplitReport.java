package io.termdex.mapreduce.report;

import io.termdex.mapreduce.report.SegmentOutput.Range;
import io.termdex.segment.documents.DocumentTableWriter;
import io.termdex.source.document.Skip;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a mapper tells the service, in a file beside its table. Documents are numbered from 0 within
 * the split.
 *
 * @param reads one for each of the split's inputs, in the plan's order
 * @param discards the documents of files that turned out to be unreadable halfway
 */
record SplitReport(
    DocumentTableWriter.Summary table, List<InputReport> reads, List<Range> discards) {
  /**
   * What came of reading one input.
   *
   * @param endDocument the number after that of its last document
   * @param skips how many entries it added to the split's file of skips
   * @param unlistedSkips how many more of its lines were skipped, and only counted
   * @param part the bytes of its part of the file's checkpoint, which as JSON would be far longer
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record InputReport(
      boolean readable,
      int endDocument,
      long tokens,
      long lines,
      long longTokens,
      long skips,
      long unlistedSkips,
      @Nullable String readAs,
      byte @Nullable [] part) {}

  static String fileName(int split) {
    return "split-" + split + ".json";
  }

  /** Names the file that holds the split's {@link Skip}s, one JSON value after another. */
  static String skipsFileName(int split) {
    return "split-" + split + ".skips";
  }
}
