package io.termdex.source.document;

import io.termdex.memory.MemoryBudget;
import java.time.Duration;

/**
 * What one file may cost. A file past a limit is skipped, with a message that names the setting.
 *
 * @param lineBytes {@code termdex.limits.line-size}: a line or record that is a document
 * @param extractionBytes {@code termdex.limits.extraction-size}: a file that needs extraction
 * @param extractionTime {@code termdex.limits.extraction-time}
 * @param extractionHeapBytes {@code termdex.limits.extraction-memory}: the parsing JVM's heap
 * @param archiveDepth {@code termdex.limits.archive-depth}
 * @param expansionRatio {@code termdex.limits.expansion-ratio}
 * @param expansionFreeBytes {@code termdex.limits.expansion-threshold}: the size below which the
 *     ratio is not checked
 */
public record ReadLimits(
    int lineBytes,
    long extractionBytes,
    Duration extractionTime,
    long extractionHeapBytes,
    int archiveDepth,
    int expansionRatio,
    long expansionFreeBytes) {
  /** A record may take 1/32 of the heap, so that parsing it fits in a reader's memory. */
  static final int RECORD_HEAP_SHARE = 32;

  /** The most that a file of this size may unpack to. */
  public long expandedBytes(long size) {
    return Math.max(expansionFreeBytes, (long) ((double) size * expansionRatio));
  }

  /** The size of the largest record that this task can parse. */
  public int recordBytes() {
    return (int) Math.min(lineBytes, MemoryBudget.heapBytes() / RECORD_HEAP_SHARE);
  }

  public static UnreadableException recordTooLong(int maxBytes) {
    return UnreadableException.pastLimit(
        "line_too_long",
        "The line or record is longer than " + maxBytes + " bytes",
        "line-size, and for a record the heap to %d times its size".formatted(RECORD_HEAP_SHARE));
  }

  public UnreadableException expansionExceeded() {
    return UnreadableException.pastLimit(
        "expands_too_much",
        "The file unpacks to more than %d bytes and more than %d times its size"
            .formatted(expansionFreeBytes, expansionRatio),
        "expansion-ratio or termdex.limits.expansion-threshold");
  }
}
