package io.termdex.mapreduce.compact;

import io.termdex.mapreduce.task.CompactionPlan;
import io.termdex.mapreduce.task.ListReader;
import io.termdex.mapreduce.task.PlanSplit;
import io.termdex.mapreduce.task.StoredPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Gives each partition and each new table of a merged segment a task. Copying a table takes less
 * time than starting a task, so the copies are shared out among the partitions' tasks.
 */
public final class CompactionInputFormat
    extends InputFormat<NullWritable, CompactionInputFormat.Task> {
  /** The numbers of the partitions and tables that one mapper writes. */
  record Task(CompactionPlan plan, List<Integer> partitions, List<Integer> tables) {}

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    CompactionPlan plan = StoredPlan.read(job.getConfiguration(), CompactionPlan.class);
    List<Task> tasks = new ArrayList<>();
    for (int partition = 0; partition < plan.partitionCount(); partition++) {
      tasks.add(new Task(plan, List.of(partition), new ArrayList<>()));
    }
    for (int table = 0, copies = 0; table < plan.tableCount(); table++) {
      if (plan.tables().get(table).original() == null) {
        tasks.add(new Task(plan, List.of(), List.of(table)));
      } else {
        tasks.get(copies++ % plan.partitionCount()).tables().add(table);
      }
    }
    List<InputSplit> splits = new ArrayList<>();
    for (Task task : tasks) {
      splits.add(new PlanSplit(splits.size(), task, 1, List.of()));
    }
    return splits;
  }

  @Override
  public RecordReader<NullWritable, Task> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new ListReader<>(List.of(((PlanSplit) split).plan(Task.class)), task -> 1);
  }
}
