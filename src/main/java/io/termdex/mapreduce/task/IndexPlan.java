package io.termdex.mapreduce.task;

import io.termdex.analysis.Analysis;
import io.termdex.segment.SegmentInfo;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which files make one segment, and which mapper reads each. {@link IndexPlanner} decides that, and
 * every later step only reads it.
 *
 * @param requests the Termdex jobs that share this build
 * @param splits the inputs of each mapper, in the order in which their documents are numbered
 */
public record IndexPlan(
    Analysis analysis,
    boolean storeText,
    ReadLimits limits,
    List<Request> requests,
    List<PackedInputs> splits,
    int partitionCount)
    implements SegmentPlan {
  /** Opening a file costs about as much as indexing this many bytes. */
  private static final int FILE_WEIGHT = 2048;

  /** How one Termdex job wants its files read, and the job's place in the order of all jobs. */
  public record Request(ReadOptions options, long sequence, Instant submittedAt) {
    public ReadOptions optionsFor(InputFile file) {
      boolean isListed = file.kind() == InputFile.Kind.LISTED;
      return options.forFileOf(isListed ? Instant.ofEpochMilli(file.modifiedAt()) : submittedAt);
    }
  }

  /**
   * A file, or a slice of one.
   *
   * @param request the index, among the plan's requests, of the one that brought the file
   */
  public record Input(int request, FileSlice slice) {
    public long weight() {
      return weightOf(slice.length());
    }

    public Input cut(long start, long end) {
      return new Input(request, new FileSlice(slice.file(), start, end));
    }
  }

  /** Estimates the work of indexing a file of this length, in bytes. */
  public static long weightOf(long fileLength) {
    return fileLength + FILE_WEIGHT;
  }

  public static long weightOf(List<Input> inputs) {
    return inputs.stream().mapToLong(Input::weight).sum();
  }

  public long weight() {
    return splits.stream().mapToLong(PackedInputs::weight).sum();
  }

  /** The part of this plan that one mapper needs. */
  public IndexPlan onlySplit(int split) {
    return new IndexPlan(
        analysis, storeText, limits, requests, List.of(splits.get(split)), partitionCount);
  }

  @Override
  public int tableCount() {
    return splits.size();
  }

  @Override
  public long inputBytes() {
    return splits.stream().mapToLong(PackedInputs::bytes).sum();
  }

  @Override
  public Optional<SegmentInfo.Ages> ages() {
    return splits.stream()
        .flatMap(split -> Stream.ofNullable(split.ages()))
        .reduce(SegmentInfo.Ages::with);
  }
}
