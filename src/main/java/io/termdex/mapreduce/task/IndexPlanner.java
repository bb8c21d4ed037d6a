package io.termdex.mapreduce.task;

import io.termdex.analysis.Analysis;
import io.termdex.mapreduce.task.IndexPlan.Input;
import io.termdex.mapreduce.task.IndexPlan.Request;
import io.termdex.source.Contents;
import io.termdex.source.DocumentReader;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Packs a stream of files into segments, and each segment's files into splits of even weight. This
 * is the only place where files are cut. It holds the files of one segment at a time.
 */
public final class IndexPlanner {
  /** Bounds the memory of a plan, which is held whole when it is made and when it is read. */
  static final int MAX_FILES_PER_SEGMENT = 100_000;

  private static final long MAX_SPLIT_BYTES = 256L << 20;

  /**
   * A segment that is at least a sixteenth full ends where the files of a newer day begin. It can
   * then be dropped whole when its files age out.
   */
  private static final int DAY_BREAK_DIVISOR = 16;

  /** A line or a record takes a character and a line break at the least. */
  private static final int MIN_DOCUMENT_BYTES = 2;

  /**
   * If a local file becomes longer than it was listed, only hashes of its first and last bytes,
   * taken earlier, tell whether it has grown or was written anew. Taking them costs too much for
   * every file of a large folder, so it is done for each large file and for this many small ones.
   */
  private static final int MAX_SMALL_FILES_LOOKED_AT = 256;

  private static final long LARGE_FILE_BYTES = 1 << 20;

  /** What all the plans of one build have in common. */
  public record Settings(
      Analysis analysis, boolean storeText, ReadLimits limits, List<Request> requests) {}

  private final Settings settings;
  private final Capacity capacity;
  private final Configuration hadoop;
  private final IOConsumer<? super IndexPlan> plans;
  private final Packer segments;

  /** Plain text of up to this size cannot have more lines or records than a segment may hold. */
  private final long safeBytes;

  private long newestDay;
  private long smallFiles;

  /** Hands each plan to {@code plans} as soon as its segment is full. */
  public IndexPlanner(
      Settings settings,
      long segmentBytes,
      Capacity capacity,
      Configuration hadoop,
      IOConsumer<? super IndexPlan> plans) {
    this.settings = settings;
    this.capacity = capacity;
    this.hadoop = hadoop;
    this.plans = plans;
    this.safeBytes = (long) MIN_DOCUMENT_BYTES * SegmentLimit.of(hadoop).documents();
    this.segments = new Packer(segmentBytes, this::planSegment);
  }

  /** Takes the next file. Documents are numbered in the order of these calls. */
  public void add(Input input) throws IOException {
    if (segments.maxWeight > safeBytes && hasLinesOrRecords(input)) {
      segments.keepWithin(safeBytes);
    }
    long day = TimeUnit.MILLISECONDS.toDays(input.slice().file().modifiedAt());
    if (day > newestDay) {
      newestDay = day;
      if (segments.packedWeight % segments.groupWeight
          >= segments.groupWeight / DAY_BREAK_DIVISOR) {
        segments.startAfresh();
      }
    }
    segments.add(needsEnds(input.slice().file()) ? withEnds(input) : input);
  }

  private boolean needsEnds(InputFile file) {
    return file.mayBeRewrittenInPlace()
        && (file.length() >= LARGE_FILE_BYTES || smallFiles++ < MAX_SMALL_FILES_LOOKED_AT);
  }

  private Input withEnds(Input input) throws IOException {
    FileSlice slice = input.slice();
    try (var contents = new Contents(hadoop)) {
      InputFile file = contents.withEnds(slice.file());
      return new Input(input.request(), new FileSlice(file, slice.start(), slice.end()));
    }
  }

  /** Hands out the last plan, if any file is left. */
  public void finish() throws IOException {
    segments.endGroup();
  }

  /**
   * Whether a file holds many documents. A small file is judged by its name and the request's
   * options, and only a large one is opened.
   */
  private boolean hasLinesOrRecords(Input input) throws IOException {
    ReadOptions options = settings.requests().get(input.request()).options();
    InputFile file = input.slice().file();
    return options.asksForLinesOrEvents()
        || DocumentReader.isNamedAsRecords(file.source(), options)
        || (input.slice().length() >= safeBytes / 8
            && DocumentReader.isCuttable(file, options, hadoop));
  }

  private void planSegment(List<Input> inputs) throws IOException {
    long weight = IndexPlan.weightOf(inputs);
    // A mapper holds the list of its files, so one with little memory gets fewer.
    long fitting = Math.min(capacity.taskBytes(), MAX_SPLIT_BYTES);
    int count = capacity.splitCount(weight, hadoop.getLong(FileInputFormat.SPLIT_MAXSIZE, fitting));
    List<PackedInputs> splits = new ArrayList<>();
    Packer packer =
        new Packer((weight + count - 1) / count, split -> splits.add(PackedInputs.of(split)));
    for (Input input : inputs) {
      packer.add(input);
    }
    packer.endGroup();
    plans.accept(
        new IndexPlan(
            settings.analysis(),
            settings.storeText(),
            settings.limits(),
            settings.requests(),
            splits,
            capacity.partitionCount(weight)));
  }

  /**
   * Lays inputs end to end, with a boundary after every {@code groupWeight}. A large file whose
   * lines or rows are its documents is cut at the boundaries. Any other joins the group of its
   * middle byte.
   */
  private final class Packer {
    private final IOConsumer<List<Input>> groups;
    private List<Input> group = new ArrayList<>();
    private long groupWeight;
    private long maxWeight = Long.MAX_VALUE;
    private long weightInGroup;
    private long groupNumber;
    private long packedWeight;

    Packer(long groupWeight, IOConsumer<List<Input>> groups) {
      this.groupWeight = groupWeight;
      this.groups = groups;
    }

    void add(Input input) throws IOException {
      if (group.size() == MAX_FILES_PER_SEGMENT) {
        startAfresh();
      }
      FileSlice slice = input.slice();
      long start = slice.start();
      long boundary = start + groupWeight - packedWeight % groupWeight;
      Input cuttable = boundary < slice.end() ? readyToCut(input) : null;
      if (cuttable == null) {
        place(input, packedWeight);
      } else {
        for (; start < slice.end(); start = boundary, boundary += groupWeight) {
          place(
              cuttable.cut(start, Math.min(boundary, slice.end())),
              packedWeight + start - slice.start());
        }
      }
      packedWeight += input.weight();
    }

    /**
     * Limits the weight of groups from now on. Only a single input that cannot be cut may exceed
     * it. Boundaries are set an eighth lower, which leaves room for a small file that lies across
     * one.
     */
    void keepWithin(long weight) throws IOException {
      maxWeight = weight;
      long withRoom = weight - weight / 8;
      if (groupWeight > withRoom) {
        groupWeight = withRoom;
        if (packedWeight >= withRoom) {
          startAfresh();
        }
      }
    }

    void startAfresh() throws IOException {
      endGroup();
      packedWeight = 0;
    }

    void endGroup() throws IOException {
      if (!group.isEmpty()) {
        groups.accept(group);
        group = new ArrayList<>();
        weightInGroup = 0;
      }
    }

    private void place(Input input, long weightBefore) throws IOException {
      long number = (weightBefore + input.slice().length() / 2) / groupWeight;
      if (number != groupNumber || weightInGroup + input.weight() > maxWeight) {
        endGroup();
        groupNumber = number;
      }
      group.add(input);
      weightInGroup += input.weight();
    }

    /**
     * Returns the input ready to be cut, or null if it stays whole. A small one hardly unbalances a
     * group, so it is not opened to see if it can be cut.
     */
    private @Nullable Input readyToCut(Input input) throws IOException {
      ReadOptions options = settings.requests().get(input.request()).options();
      FileSlice slice = input.slice();
      InputFile file = slice.file();
      if (slice.length() < groupWeight / 8 || !DocumentReader.isCuttable(file, options, hadoop)) {
        return null;
      }
      if (file.kind() != InputFile.Kind.LISTED || file.ends() != null) {
        return input;
      }
      Input pinned = withEnds(input);
      return pinned.slice().file().ends() == null ? null : pinned;
    }
  }
}
