package io.termdex.index.manifest;

import io.termdex.segment.LiveSegment;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One generation of an index.
 *
 * @param segments oldest first, which is the order of the documents
 * @param importLog the name of its {@link ImportLog}, once a path has been imported
 * @param jobs the jobs that made this generation from the last, by id, so that none is applied
 *     again after a crash
 * @param lastSequence the sequence of the last job that changed the index. Later jobs get higher
 *     ones
 * @param agedOutBefore the time, in milliseconds, before which a mirror has last dropped files;
 *     else 0
 */
public record Manifest(
    UUID uuid,
    IndexName name,
    long generation,
    IndexSettings settings,
    List<LiveSegment> segments,
    @Nullable String importLog,
    Map<String, JobResult> jobs,
    long lastSequence,
    long agedOutBefore) {
  public static Manifest first(IndexName name, IndexSettings settings) {
    return new Manifest(UUID.randomUUID(), name, 0, settings, List.of(), null, Map.of(), 0, 0);
  }

  public Manifest next(
      List<LiveSegment> segments,
      @Nullable String importLog,
      Map<String, JobResult> jobs,
      long sequence,
      long agedOutBefore) {
    // A compaction may commit after jobs that were accepted later.
    return new Manifest(
        uuid,
        name,
        generation + 1,
        settings,
        segments,
        importLog,
        jobs,
        Math.max(lastSequence, sequence),
        agedOutBefore);
  }

  public long documentCount() {
    return segments.stream().mapToLong(LiveSegment::documentCount).sum();
  }

  public long tokenCount() {
    return segments.stream().mapToLong(LiveSegment::tokenCount).sum();
  }

  /** The most files that its segments can have open. */
  public long fileCount() {
    return segments.stream().mapToLong(segment -> segment.info().maxOpenFiles()).sum();
  }

  /** What its segments take up. */
  public long bytes() {
    return segments.stream().mapToLong(segment -> segment.info().bytes()).sum();
  }
}
