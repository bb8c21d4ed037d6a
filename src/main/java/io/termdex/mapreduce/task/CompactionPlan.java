package io.termdex.mapreduce.task;

import static java.util.Objects.requireNonNull;

import io.termdex.segment.LiveSegment;
import io.termdex.segment.SegmentInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adjacent segments to merge into one. Their terms are partitioned already, so the job needs no
 * shuffle: a mapper either writes one partition and copies some document tables, or writes one
 * table anew.
 *
 * @param indexFolder the folder, in storage, of the index that the segments belong to
 */
public record CompactionPlan(
    String indexFolder,
    List<LiveSegment> segments,
    boolean storeText,
    List<Table> tables,
    int partitionCount)
    implements SegmentPlan {
  /** {@link Capacity} counts bytes of text, and text is about this many times its index's size. */
  private static final int TEXT_PER_INDEX_BYTE = 3;

  private static final long MAX_TABLE_TEXT_BYTES = 256L << 20;

  /** A smaller table is never copied, so that many small uploads end as few tables. */
  private static final long TINY_BYTES = 1L << 20;

  /** A table of at least this size is always copied, if it can be. */
  private static final long LARGE_BYTES = 16L << 20;

  /** At most this many tables between those two sizes are copied. */
  private static final int MAX_MIDDLING_COPIES = 64;

  /**
   * A table of the merged segment, for its documents from {@code from} to before {@code to}.
   *
   * @param original the table that it is a copy of, or null if it is written anew
   */
  public record Table(int from, int to, @Nullable Original original) {}

  /**
   * A table whose files can be copied as they are.
   *
   * @param segment its segment's place in the plan
   */
  public record Original(int segment, int split, long bytes) {}

  public static CompactionPlan of(
      String indexFolder, List<LiveSegment> segments, boolean storeText, Capacity capacity) {
    long text = TEXT_PER_INDEX_BYTE * segments.stream().mapToLong(LiveSegment::bytes).sum() + 1;
    int partitions = capacity.partitionCount(text);
    for (LiveSegment segment : segments) {
      partitions = Math.max(partitions, segment.info().partitionCount());
    }
    return new CompactionPlan(
        indexFolder, segments, storeText, tablesOf(segments, capacity), partitions);
  }

  /** The copies, and between them the tables that are written anew. */
  private static List<Table> tablesOf(List<LiveSegment> segments, Capacity capacity) {
    List<Table> copies = copiesOf(segments);
    int documents = segments.stream().mapToInt(LiveSegment::documentCount).sum();
    long rewritten = textBytes(segments, 0, documents);
    for (Table copy : copies) {
      rewritten -= textBytes(segments, copy.from(), copy.to());
    }
    rewritten = Math.max(1, rewritten);
    long tableText = rewritten / capacity.splitCount(rewritten, MAX_TABLE_TEXT_BYTES) + 1;
    List<Table> tables = new ArrayList<>();
    int from = 0;
    for (Table copy : copies) {
      tables.addAll(
          divide(from, copy.from(), textBytes(segments, from, copy.from()) / tableText + 1));
      tables.add(copy);
      from = copy.to();
    }
    tables.addAll(divide(from, documents, textBytes(segments, from, documents) / tableText + 1));
    return tables;
  }

  /**
   * The tables to copy as they are. None is from a segment with deletions, whose documents get new
   * numbers, or from one of an older format, whose files have no page checksums.
   */
  private static List<Table> copiesOf(List<LiveSegment> segments) {
    List<Table> candidates = new ArrayList<>();
    long allBytes = 0;
    int first = 0;
    for (int place = 0; place < segments.size(); place++) {
      LiveSegment segment = segments.get(place);
      SegmentInfo info = segment.info();
      if (segment.deletions() == null && info.listsFiles()) {
        for (int split = 0, from = first; split < info.tables().size(); split++) {
          int to = from + info.tables().get(split).documentCount();
          var original = new Original(place, split, info.tableBytes(split));
          candidates.add(new Table(from, to, original));
          allBytes += original.bytes();
          from = to;
        }
      }
      first += segment.documentCount();
    }
    long least = Math.max(TINY_BYTES, Math.min(LARGE_BYTES, allBytes / MAX_MIDDLING_COPIES));
    return candidates.stream()
        .filter(table -> table.from() < table.to())
        .filter(table -> requireNonNull(table.original()).bytes() >= least)
        .toList();
  }

  /** Cuts documents into tables of even size, none of them empty. */
  private static List<Table> divide(int from, int to, long wanted) {
    long documents = (long) to - from;
    long count = Math.min(documents, wanted);
    return LongStream.range(0, count)
        .mapToObj(
            table ->
                new Table(
                    from + (int) (documents * table / count),
                    from + (int) (documents * (table + 1) / count),
                    null))
        .toList();
  }

  /** About how much text some documents of the merged segment have. */
  private static long textBytes(List<LiveSegment> segments, int from, int to) {
    double bytes = 0;
    int first = 0;
    for (LiveSegment segment : segments) {
      int shared = Math.min(to, first + segment.documentCount()) - Math.max(from, first);
      bytes += shared > 0 ? (double) segment.bytes() * shared / segment.documentCount() : 0;
      first += segment.documentCount();
    }
    return (long) (TEXT_PER_INDEX_BYTE * bytes);
  }

  @Override
  public int tableCount() {
    return tables.size();
  }

  /**
   * What to add to the line numbers of a table's first file. A copy needs the same as its original.
   * A table that is written anew stores the final numbers, and needs 0.
   */
  public long linesBefore(int table) {
    Original original = tables.get(table).original();
    return original == null
        ? 0
        : segments.get(original.segment()).info().tables().get(original.split()).linesBefore();
  }

  @Override
  public long inputBytes() {
    return segments.stream().mapToLong(segment -> segment.info().bytes()).sum();
  }

  @Override
  public Optional<SegmentInfo.Ages> ages() {
    return segments.stream()
        .flatMap(segment -> Stream.ofNullable(segment.info().ages()))
        .reduce(SegmentInfo.Ages::with);
  }
}
