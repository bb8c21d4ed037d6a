package io.termdex.mapreduce.documents;

import io.termdex.mapreduce.report.SplitReporter;
import io.termdex.mapreduce.task.IndexPlan;
import io.termdex.mapreduce.task.IndexPlan.Input;
import io.termdex.mapreduce.task.SegmentLimit;
import io.termdex.mapreduce.task.Workspace;
import io.termdex.segment.documents.DocumentTableWriter;
import io.termdex.source.DocumentReader;
import io.termdex.source.SliceRead;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.lucene.util.IOUtils;

/**
 * Reads the documents of one split for its mapper. On the way it writes all that does not go
 * through the shuffle: the split's document table, its stored text and its report.
 */
public final class SplitDocuments implements Closeable {
  private static final String COUNTER_GROUP = "Termdex";

  private final IndexPlan plan;
  private final TaskInputOutputContext<?, ?, ?, ?> task;
  private final Workspace workspace;
  private final DocumentTableWriter table;
  private final SplitReporter report;
  private final DocumentReader reader;
  private final DocumentScanner scanner;
  private final Deque<Closeable> opened = new ArrayDeque<>();

  /**
   * A hash of the bytes that were read. It tells apart two attempts at this split that read
   * different words but wrote identical tables.
   */
  private long contentDigest;

  public SplitDocuments(IndexPlan plan, int split, TaskInputOutputContext<?, ?, ?, ?> task)
      throws IOException, InterruptedException {
    this.plan = plan;
    this.task = task;
    try {
      workspace = closeLater(new Workspace(task));
      table = closeLater(new DocumentTableWriter(workspace.output(), split, plan.storeText()));
      report = closeLater(new SplitReporter(workspace, split));
      reader =
          closeLater(
              new DocumentReader(task.getConfiguration(), plan.limits(), workspace.scratch()));
      scanner =
          new DocumentScanner(
              plan.analysis(), table, report, workspace, SegmentLimit.of(task.getConfiguration()));
    } catch (IOException | RuntimeException | Error e) {
      IOUtils.closeWhileHandlingException(opened);
      throw e;
    }
  }

  /** Visits the documents of a file or slice, in order. What cannot be read goes in the report. */
  public void forEachIn(Input input, Document.Visitor visitor) throws IOException {
    IndexPlan.Request request = plan.requests().get(input.request());
    report.startInput(input);
    scanner.startInput(request.sequence(), input.slice(), visitor);
    SliceRead read = reader.read(input.slice(), request.optionsFor(input.slice().file()), scanner);
    report.endInput(read, table.documentCount(), table.tokenCount());
    contentDigest = 31 * contentDigest + (read.part() == null ? 0 : read.part().crc());
  }

  /** Completes the table and the report, and adds to the job's counters. */
  public DocumentTableWriter.Summary finish() throws IOException {
    DocumentTableWriter.Summary written = table.finish();
    var summary =
        new DocumentTableWriter.Summary(
            written.documentCount(),
            written.documentsWithTokens(),
            written.tokenCount(),
            written.digest() + contentDigest);
    report.finish(summary);
    task.getCounter(COUNTER_GROUP, "DOCUMENTS").increment(summary.documentCount());
    task.getCounter(COUNTER_GROUP, "TOKENS").increment(summary.tokenCount());
    return summary;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(opened);
  }

  private <T extends Closeable> T closeLater(T resource) {
    opened.push(resource);
    return resource;
  }
}
