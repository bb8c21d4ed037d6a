package io.termdex.mapreduce.compact;

import io.termdex.mapreduce.compact.CompactionInputFormat.Task;
import io.termdex.mapreduce.report.SplitReporter;
import io.termdex.mapreduce.task.CompactionPlan;
import io.termdex.mapreduce.task.StoredPlan;
import io.termdex.mapreduce.task.Workspace;
import io.termdex.segment.LiveSegment;
import io.termdex.segment.LiveSegmentReader;
import io.termdex.segment.Segment;
import io.termdex.segment.SegmentMerger;
import io.termdex.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;

/** Writes some partitions or tables of a merged segment. */
public final class CompactionMapper extends Mapper<NullWritable, Task, NullWritable, NullWritable> {
  @Override
  protected void map(NullWritable key, Task task, Context context)
      throws IOException, InterruptedException {
    CompactionPlan plan = task.plan();
    Storage storage = StoredPlan.storage(context.getConfiguration());
    List<Segment> open = new ArrayList<>();
    try (Workspace workspace = new Workspace(context)) {
      List<LiveSegmentReader> readers = new ArrayList<>();
      for (LiveSegment segment : plan.segments()) {
        Segment files = new Segment(storage, plan.indexFolder(), segment.info());
        open.add(files);
        readers.add(segment.reader(files, storage, plan.indexFolder()));
      }
      SegmentMerger merger = new SegmentMerger(readers, workspace::heartbeat);
      for (int table : task.tables()) {
        writeTable(merger, table, plan, workspace);
        workspace.advance(1);
      }
      for (int partition : task.partitions()) {
        merger.writePartition(
            workspace.output(), workspace.scratch(), partition, plan.partitionCount());
        workspace.advance(1);
      }
    } finally {
      IOUtils.close(open);
    }
  }

  private static void writeTable(
      SegmentMerger merger, int number, CompactionPlan plan, Workspace workspace)
      throws IOException {
    CompactionPlan.Table table = plan.tables().get(number);
    CompactionPlan.Original original = table.original();
    Directory output = workspace.output();
    try (SplitReporter report = new SplitReporter(workspace, number)) {
      report.finish(
          original == null
              ? merger.writeTable(output, number, table.from(), table.to(), plan.storeText())
              : merger.copyTable(
                  output, number, original.segment(), original.split(), plan.storeText()));
    }
  }
}
