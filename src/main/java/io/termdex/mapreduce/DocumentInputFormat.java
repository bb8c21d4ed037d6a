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
 * Step 1: divides the input into <b>splits</b>. Hadoop starts one mapper for each split.
 *
 * <p>Hadoop's {@code FileInputFormat} makes at least one split for each file, so a thousand small
 * files would start a thousand tasks. Here {@link IndexPlanner} has already packed the files into
 * splits of even size and stored that plan, and this class only hands the splits to Hadoop.
 */
public final class DocumentInputFormat extends InputFormat<NullWritable, Input> {

  /**
   * Runs once, when the job is submitted. Each split names the hosts that store its largest file,
   * so that Hadoop can run the mapper near its data.
   */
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

  /**
   * Runs in each map task, and supplies the arguments of {@code map}. One record is a whole file,
   * or a slice of a large file whose lines or rows are the documents. Records need no key.
   */
  @Override
  public RecordReader<NullWritable, Input> createRecordReader(
      InputSplit split, TaskAttemptContext task) throws IOException {
    IndexPlan planOfThisSplit = ((PlanSplit) split).plan(IndexPlan.class);
    return new ListReader<>(planOfThisSplit.splits().get(0).unpack(), Input::weight);
  }
}
