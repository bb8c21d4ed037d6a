package io.termdex.mapreduce;

import io.termdex.mapreduce.task.FileSystemAccess;
import io.termdex.mapreduce.task.IndexPlan;
import io.termdex.mapreduce.task.IndexPlan.Input;
import io.termdex.mapreduce.task.IndexPlanner;
import io.termdex.mapreduce.task.ListReader;
import io.termdex.mapreduce.task.PackedInputs;
import io.termdex.mapreduce.task.PlanSplit;
import io.termdex.mapreduce.task.StoredPlan;
import io.termdex.source.fs.BlockHosts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Step 1: gives each mapper its split of the files.
 *
 * <p>Hadoop's own formats give each file a split, and so a task, of its own. Here {@link
 * IndexPlanner} has packed the files into splits of even size, so a thousand small files share one.
 * A record is a file, or a slice of a large file whose lines are its documents.
 */
public final class DocumentInputFormat extends InputFormat<NullWritable, Input> {

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    IndexPlan plan = StoredPlan.read(conf, IndexPlan.class);
    FileSystemAccess.grant(
        job,
        plan.splits().stream().flatMap(split -> split.fileSystems().stream()).distinct().toList());
    List<InputSplit> splits = new ArrayList<>();
    for (PackedInputs inputs : plan.splits()) {
      int number = splits.size();
      List<String> hosts = BlockHosts.of(inputs.largest().slice(), conf);
      splits.add(new PlanSplit(number, plan.onlySplit(number), inputs.weight(), hosts));
    }
    return splits;
  }

  @Override
  public RecordReader<NullWritable, Input> createRecordReader(
      InputSplit split, TaskAttemptContext task) throws IOException {
    IndexPlan own = ((PlanSplit) split).plan(IndexPlan.class);
    return new ListReader<>(own.splits().get(0).unpack(), Input::weight);
  }
}
