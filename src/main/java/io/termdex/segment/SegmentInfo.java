package io.termdex.segment;

import static java.util.Objects.requireNonNullElse;

import io.termdex.segment.rows.SplitFiles;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.PagedFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.lucene.index.IndexWriter;
import org.jspecify.annotations.Nullable;

/**
 * What a reader must know of a segment before it opens any file. Counts include deleted documents.
 *
 * @param name its folder
 * @param format the stored format that it was written in. Older ones are read in place
 * @param documentsWithTokens what BM25 takes as the number of documents
 * @param ages null unless it has files that were read from paths, by format 2 or later
 * @param files the length of each of its files, by its {@link AttemptNames stored name}. Empty in
 *     formats 1 and 2
 */
public record SegmentInfo(
    String name,
    int format,
    int partitionCount,
    List<Table> tables,
    int documentsWithTokens,
    long tokenCount,
    long bytes,
    @Nullable Ages ages,
    Map<String, Long> files) {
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

  /** Older manifests have no list of files. */
  public SegmentInfo {
    files = Collections.unmodifiableMap(new TreeMap<>(requireNonNullElse(files, Map.of())));
  }

  /** A segment that this version has just written. */
  public SegmentInfo(
      String name,
      int partitionCount,
      List<Table> tables,
      int documentsWithTokens,
      long tokenCount,
      @Nullable Ages ages,
      Map<String, Long> files) {
    this(
        name,
        FORMAT,
        partitionCount,
        tables,
        documentsWithTokens,
        tokenCount,
        files.values().stream().mapToLong(Long::longValue).sum(),
        ages,
        files);
  }

  /**
   * The most files that a reader holds open. In formats 1 and 2, a partition has four: terms, their
   * index, and two of postings.
   */
  public int maxOpenFiles() {
    return listsFiles() ? files.size() : 4 * partitionCount + 3 * tables.size();
  }

  /**
   * Since format 3, the files are listed here and have page checksums, and each partition is a
   * single file.
   */
  public boolean listsFiles() {
    return format > 2;
  }

  /** Opens a listed file by its plain name. */
  public PagedFile open(Storage storage, String folder, String plainName) throws IOException {
    Map.Entry<String, Long> file =
        file(plainName)
            .orElseThrow(() -> new NoSuchFileException(storage.uri(folder) + "/" + plainName));
    return PagedFile.open(storage, folder + "/" + file.getKey(), file.getValue());
  }

  private Optional<Map.Entry<String, Long>> file(String plainName) {
    return files.entrySet().stream()
        .filter(file -> AttemptNames.plain(file.getKey()).equals(plainName))
        .findAny();
  }

  /** The size of all of a split's listed files. */
  public long tableBytes(int split) {
    return Arrays.stream(SplitFiles.Kind.values()).mapToLong(kind -> fileBytes(kind, split)).sum();
  }

  /** The size of one file of a split, or 0 if it is not listed. */
  long fileBytes(SplitFiles.Kind kind, int split) {
    return file(kind.fileName(split)).map(Map.Entry::getValue).orElse(0L);
  }

  public int documentCount() {
    return tables.stream().mapToInt(Table::documentCount).sum();
  }

  /** Format 1 had no fields. */
  boolean hasFields() {
    return format > 1;
  }
}
