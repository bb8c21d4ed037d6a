package io.termdex.mapreduce.report;

import io.termdex.mapreduce.report.SegmentOutput.Range;
import io.termdex.mapreduce.task.IndexPlan.Input;
import io.termdex.mapreduce.task.Workspace;
import io.termdex.segment.documents.DocumentTableWriter;
import io.termdex.source.SliceRead;
import io.termdex.source.document.Skip;
import io.termdex.source.document.SkipQuota;
import io.termdex.source.fs.Checkpoint;
import io.termdex.storage.checksum.Compressed;
import io.termdex.storage.checksum.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes a {@link SplitReport}. */
public final class SplitReporter implements Closeable {
  private final Workspace workspace;
  private final int split;
  private final List<SplitReport.InputReport> reads = new ArrayList<>();
  private final List<Range> discards = new ArrayList<>();
  private @Nullable OutputStream skips;
  private int request;
  private SkipQuota quota = new SkipQuota();
  private long skipCount;
  private long unlistedSkips;
  private long earlierTokens;
  private long longTokens;
  private @Nullable String readAs;

  public SplitReporter(Workspace workspace, int split) {
    this.workspace = workspace;
    this.split = split;
  }

  /**
   * Starts on an input. The limit on listed skips applies to each request of the build separately.
   */
  public void startInput(Input input) {
    if (input.request() != request) {
      request = input.request();
      quota = new SkipQuota();
    }
  }

  /** Lists a skip, or past the limit only counts it. */
  public void skip(Skip skip) throws IOException {
    if (!quota.admits(skip)) {
      unlistedSkips++;
      return;
    }
    if (skips == null) {
      skips = Compressed.onto(workspace.createReport(SplitReport.skipsFileName(split)));
    }
    skips.write(Json.MAPPER.writeValueAsBytes(skip));
    skipCount++;
  }

  public void discard(int from, int to) {
    if (from < to) {
      discards.add(new Range(from, to));
    }
  }

  public void readAs(String way) {
    readAs = way;
  }

  public void countLongTokens(int count) {
    longTokens += count;
  }

  public void endInput(SliceRead read, int endDocument, long tokensSoFar) throws IOException {
    Checkpoint part = read.part();
    reads.add(
        new SplitReport.InputReport(
            read.readable(),
            endDocument,
            tokensSoFar - earlierTokens,
            read.lines(),
            longTokens,
            skipCount,
            unlistedSkips,
            readAs,
            part == null ? null : part.toBytes()));
    earlierTokens = tokensSoFar;
    readAs = null;
    longTokens = 0;
    skipCount = 0;
    unlistedSkips = 0;
  }

  public void finish(DocumentTableWriter.Summary table) throws IOException {
    try (OutputStream out = workspace.createReport(SplitReport.fileName(split))) {
      Json.of(new SplitReport(table, reads, discards)).writeTo(out);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(skips);
  }
}
