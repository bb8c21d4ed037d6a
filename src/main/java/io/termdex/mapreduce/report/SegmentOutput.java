package io.termdex.mapreduce.report;

import io.termdex.mapreduce.postings.Numbering;
import io.termdex.mapreduce.task.CompactionPlan;
import io.termdex.mapreduce.task.IndexPlan;
import io.termdex.mapreduce.task.IndexPlan.Input;
import io.termdex.mapreduce.task.SegmentCommitter;
import io.termdex.mapreduce.task.SegmentLimit;
import io.termdex.mapreduce.task.SegmentPlan;
import io.termdex.segment.SegmentInfo;
import io.termdex.segment.postings.Partitions;
import io.termdex.segment.runs.PartitionReader;
import io.termdex.source.fs.Checkpoint;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.Json;
import io.termdex.storage.checksum.PagedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a finished Hadoop job left in its folder. Documents are numbered across the whole segment.
 *
 * @param reads one for each input of the plan, in order; none for a compaction
 * @param discards the documents of files that turned out to be unreadable halfway, which are to be
 *     published as deleted
 * @param strays the paths of the files that failed or repeated attempts left, which are to be
 *     removed
 */
public record SegmentOutput(
    SegmentInfo info, List<SliceOutcome> reads, List<Range> discards, List<String> strays) {
  /** Documents from {@code from} to before {@code to}. */
  public record Range(int from, int to) {}

  /**
   * What came of reading one file or slice.
   *
   * @param readable false if the whole file is to be left out, its other slices too
   * @param tokens how many tokens its documents have, discarded ones included
   * @param linesThrough how many of the file's lines this slice and those before it hold
   * @param readAs the way in which it was read, in words for users
   * @param readThrough the checkpoint as far as this slice, which is complete only at the last
   */
  public record SliceOutcome(
      Input input,
      boolean readable,
      Range documents,
      long tokens,
      long linesThrough,
      long longTokens,
      Skips skips,
      @Nullable String readAs,
      @Nullable Checkpoint readThrough) {

    /**
     * The whole file's checkpoint, if this is the last slice of a listed file that was readable.
     */
    public @Nullable Checkpoint checkpoint() {
      return input.slice().endsReading() ? readThrough : null;
    }
  }

  /**
   * Where to find what a slice skipped. The slices of one split share the file at {@code path}, and
   * this one has the next {@code count} entries in it.
   *
   * @param unlisted how many more lines were skipped, and only counted
   * @param linesBefore how many lines of the input file come before this slice
   */
  public record Skips(String path, long count, long unlisted, long linesBefore) {}

  /** Whether the job that writes to this folder has succeeded. */
  public static boolean isComplete(Storage storage, String folder) throws IOException {
    return storage.exists(successMarker(folder));
  }

  public static String successMarker(String folder) {
    return folder + "/" + SegmentCommitter.SUCCESS;
  }

  /** The folder of the tasks' reports. It can be removed once the segment is published. */
  public static String reportsFolder(String folder) {
    return folder + "/" + SegmentCommitter.REPORTS;
  }

  /**
   * Reads and checks a job's output.
   *
   * @param previous the last read of the build's previous segment, since a file can span both
   */
  public static SegmentOutput read(
      Storage storage, String folder, SegmentPlan plan, @Nullable SliceOutcome previous)
      throws IOException {
    var committed = new CommittedFiles(storage, folder);
    List<SegmentInfo.Table> tables = new ArrayList<>();

    List<SliceOutcome> reads = new ArrayList<>();
    List<Range> discards = new ArrayList<>();
    Numbering numbering = new Numbering(SegmentLimit.LUCENE);
    int withTokens = 0;
    long tokens = 0;
    List<SplitReport> reports =
        storage.readEach(
            IntStream.range(0, plan.tableCount()).mapToObj(SplitReport::fileName).toList(),
            name -> Json.read(storage, committed.report(name), SplitReport.class));
    for (int split = 0; split < plan.tableCount(); split++) {
      SplitReport report = reports.get(split);

      int first = numbering.documentCount();
      numbering.addSplit(Numbering.encode(report.table()));
      withTokens += report.table().documentsWithTokens();
      tokens += report.table().tokenCount();
      report.discards().forEach(d -> discards.add(new Range(first + d.from(), first + d.to())));

      List<Input> inputs =
          plan instanceof IndexPlan index ? index.splits().get(split).unpack() : List.of();
      List<SliceOutcome> own =
          reads(
              report, inputs, committed.report(SplitReport.skipsFileName(split)), first, previous);
      reads.addAll(own);
      long linesBefore = plan instanceof CompactionPlan merge ? merge.linesBefore(split) : 0;
      if (!own.isEmpty()) {
        // The mapper of a file's first slice knows the lines before it, and has added them.
        SliceOutcome head = own.get(0);
        boolean countsFromSlice = !head.input().slice().opensReading();
        linesBefore =
            countsFromSlice && head.documents().to() > first ? head.skips().linesBefore() : 0;
        previous = own.get(own.size() - 1);
      }
      tables.add(new SegmentInfo.Table(report.table().documentCount(), linesBefore));
    }
    var info =
        new SegmentInfo(
            new Path(folder).getName(),
            plan.partitionCount(),
            tables,
            withTokens,
            tokens,
            plan.ages().orElse(null),
            committed.files());
    // A compaction numbers documents by its plan, so its partitions have no digest.
    checkDigests(storage, folder, info, plan instanceof IndexPlan ? numbering.digest() : 0);
    return new SegmentOutput(info, reads, discards, committed.strays());
  }

  private static List<SliceOutcome> reads(
      SplitReport report,
      List<Input> inputs,
      String skipsPath,
      int first,
      @Nullable SliceOutcome previous)
      throws IOException {
    List<SliceOutcome> reads = new ArrayList<>();
    int from = first;
    for (SplitReport.InputReport read : report.reads()) {
      Input input = inputs.get(reads.size());
      SliceOutcome earlier = input.slice().opensReading() ? null : previous;
      long linesBefore =
          earlier == null ? input.slice().file().linesBefore() : earlier.linesThrough();
      Checkpoint part =
          read.part() == null ? null : Checkpoint.fromBytes(read.part()).afterLines(linesBefore);
      Range documents = new Range(from, first + read.endDocument());
      Skips skips = new Skips(skipsPath, read.skips(), read.unlistedSkips(), linesBefore);
      previous =
          new SliceOutcome(
              input,
              read.readable(),
              documents,
              read.tokens(),
              linesBefore + read.lines(),
              read.longTokens(),
              skips,
              read.readAs(),
              part == null ? null : readThrough(input, earlier, part));
      reads.add(previous);
      from = documents.to();
    }
    return reads;
  }

  /** {@code earlier} is the file's slice before this one, if it has one. */
  private static @Nullable Checkpoint readThrough(
      Input input, @Nullable SliceOutcome earlier, Checkpoint part) throws IOException {
    if (earlier != null) {
      return earlier.readThrough() == null ? null : earlier.readThrough().followedBy(part);
    }
    Checkpoint before = input.slice().file().before();
    return before == null ? part : before.withoutResume().followedBy(part);
  }

  /**
   * Checks that every reducer numbered its postings by the tables that were kept. On a cluster a
   * mapper can be attempted again after some reducers have fetched its first output, and it may
   * read a file differently the second time.
   */
  private static void checkDigests(Storage storage, String folder, SegmentInfo info, long digest)
      throws IOException {
    storage.sideBySide(
        IntStream.range(0, info.partitionCount()).mapToObj(Partitions::file).toList(),
        name -> {
          try (PagedFile file = info.open(storage, folder, name)) {
            if (PartitionReader.digest(file.content()) != digest) {
              throw new IOException(
                  "A task ran twice and read its files differently the second time, so nothing was"
                      + " published. Retry the job.");
            }
          }
        });
  }
}
