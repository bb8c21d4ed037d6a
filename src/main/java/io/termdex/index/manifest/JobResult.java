package io.termdex.index.manifest;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What a job did to its index.
 *
 * @param documents how many it added
 * @param replaced how many older documents those took the place of
 * @param unchanged how many files it passed over, since they were as last time
 * @param hidden how many files and folders it passed over for their names
 * @param missing how many files that were imported earlier have left its paths
 * @param tokens how many tokens the added documents have
 * @param longTokens how many tokens were left out for their length
 * @param readAs how many files it read in each way, such as {@code log} or {@code PDF}
 * @param tables the tables with versions under its paths, each as the index now holds it
 * @param generation the first generation that shows its effect
 */
public record JobResult(
    long documents,
    long replaced,
    long deleted,
    long unchanged,
    long hidden,
    long missing,
    long skipped,
    long tokens,
    long longTokens,
    Map<String, Long> readAs,
    List<Table> tables,
    long generation) {
  /**
   * One version of a table.
   *
   * @param version Delta's version or Iceberg's snapshot id; -1 if the table has none yet
   */
  public record Table(String path, String format, long version) {}

  /** What a compaction does to the documents. */
  public static final JobResult NOTHING = ofDeleting(0);

  public JobResult {
    // The results that 1.0.0 and 2.0.0 stored have none.
    readAs =
        Collections.unmodifiableMap(new TreeMap<>(Objects.requireNonNullElse(readAs, Map.of())));
    tables = Objects.requireNonNullElse(tables, List.of());
  }

  /** The result of a deletion. Its generation is set by {@link #at}. */
  public static JobResult ofDeleting(long deleted) {
    return new JobResult(0, 0, deleted, 0, 0, 0, 0, 0, 0, Map.of(), List.of(), 0);
  }

  public JobResult at(long generation) {
    return new JobResult(
        documents,
        replaced,
        deleted,
        unchanged,
        hidden,
        missing,
        skipped,
        tokens,
        longTokens,
        readAs,
        tables,
        generation);
  }
}
