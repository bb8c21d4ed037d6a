package io.termdex.segment;

import java.util.List;
import org.apache.lucene.index.IndexWriter;
import org.jspecify.annotations.Nullable;

/**
 * What a reader must know of a segment before it opens any file. Counts include deleted documents.
 *
 * @param name its folder
 * @param format the stored format that it was written in. Older ones are read in place
 * @param documentsWithTokens what BM25 takes as the number of documents
 * @param ages null unless it has files that were read from paths, by format 2 or later
 */
public record SegmentInfo(
    String name,
    int format,
    int partitionCount,
    List<Table> tables,
    int documentsWithTokens,
    long tokenCount,
    long bytes,
    @Nullable Ages ages) {
  /** The format that new segments are written in. Records and manifests have their own. */
  public static final int FORMAT = 3;

  /** Lucene numbers a segment's documents with ints. An index may have any number of segments. */
  public static final int MAX_DOCUMENTS = IndexWriter.MAX_DOCS;

  /** When the oldest and the newest of its files were last modified, in milliseconds. */
  public record Ages(long oldest, long newest) {
    public Ages with(Ages other) {
      return new Ages(Math.min(oldest, other.oldest), Math.max(newest, other.newest));
    }
  }

  /**
   * One split's table.
   *
   * @param linesBefore how many lines of its first file earlier splits read
   */
  public record Table(int documentCount, long linesBefore) {}

  /** A segment that this version has just written. */
  public SegmentInfo(
      String name,
      int partitionCount,
      List<Table> tables,
      int documentsWithTokens,
      long tokenCount,
      long bytes,
      @Nullable Ages ages) {
    this(name, FORMAT, partitionCount, tables, documentsWithTokens, tokenCount, bytes, ages);
  }

  /**
   * A partition is one file, or before format 3 up to four: terms, their index, and two of
   * postings.
   */
  public int maxOpenFiles() {
    return (hasRuns() ? 1 : 4) * partitionCount + 3 * tables.size();
  }

  public int documentCount() {
    return tables.stream().mapToInt(Table::documentCount).sum();
  }

  /** Before format 3, each partition was a Lucene index. */
  public boolean hasRuns() {
    return format > 2;
  }

  /** Format 1 had no fields. */
  public boolean hasFields() {
    return format > 1;
  }
}
