package io.termdex.mapreduce.launch;

import io.termdex.mapreduce.DocumentInputFormat;
import io.termdex.mapreduce.InvertedIndexMapper;
import io.termdex.mapreduce.InvertedIndexReducer;
import io.termdex.mapreduce.PostingsCombiner;
import io.termdex.mapreduce.TermKey;
import io.termdex.mapreduce.TermPartitioner;
import io.termdex.mapreduce.compact.CompactionInputFormat;
import io.termdex.mapreduce.compact.CompactionMapper;
import io.termdex.mapreduce.task.FileSystemAccess;
import io.termdex.mapreduce.task.IndexPlan;
import io.termdex.mapreduce.task.SegmentCommitter;
import io.termdex.mapreduce.task.SegmentPlan;
import io.termdex.mapreduce.task.StoredPlan;
import io.termdex.mapreduce.task.Workspace;
import io.termdex.storage.Storage;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;

/** Wires up the Hadoop job that reads a stored plan and writes one segment. */
public final class SegmentJob {
  /**
   * The setting that holds how much work the mappers will report to {@link Workspace#advance} in
   * all. Progress is measured against it.
   */
  public static final String MAP_WORK = "termdex.map-work";

  /** The setting that holds the size of the job's input. */
  public static final String INPUT_BYTES = "termdex.input-bytes";

  private SegmentJob() {}

  /**
   * Makes a job, named for the folder that it writes.
   *
   * @param planPath where in storage the plan is
   * @param folder a path in storage that has never been used
   */
  public static Job create(
      Launcher launcher, Storage storage, SegmentPlan plan, String planPath, String folder)
      throws IOException {
    Job job = Job.getInstance(launcher.configuration(), new Path(folder).getName());
    Configuration conf = job.getConfiguration();
    StoredPlan.setLocation(conf, storage, planPath);
    conf.setLong(INPUT_BYTES, plan.inputBytes());

    job.setOutputFormatClass(TaskFiles.class);
    FileOutputFormat.setOutputPath(job, new Path(storage.uri(folder)));
    conf.set(
        PathOutputCommitterFactory.COMMITTER_FACTORY_CLASS,
        SegmentCommitter.Factory.class.getName());
    // Two attempts at one split might not number its documents alike.
    job.setSpeculativeExecution(false);

    if (plan instanceof IndexPlan index) {
      wireIndexing(job, index);
      conf.setLong(PostingsCombiner.BUFFER_BYTES, launcher.capacity().taskBytes());
    } else {
      wireCompaction(job, plan);
    }
    return job;
  }

  private static void wireIndexing(Job job, IndexPlan plan) {
    job.setInputFormatClass(DocumentInputFormat.class);
    job.setMapperClass(InvertedIndexMapper.class);
    job.setMapOutputKeyClass(TermKey.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setPartitionerClass(TermPartitioner.class);
    job.setSortComparatorClass(TermKey.SortOrder.class);
    job.setGroupingComparatorClass(TermKey.Grouping.class);
    job.setReducerClass(InvertedIndexReducer.class);
    job.setNumReduceTasks(plan.partitionCount());
    job.getConfiguration().setLong(MAP_WORK, plan.inputBytes());
  }

  private static void wireCompaction(Job job, SegmentPlan plan) {
    job.setInputFormatClass(CompactionInputFormat.class);
    job.setMapperClass(CompactionMapper.class);
    job.setNumReduceTasks(0);
    job.getConfiguration().setLong(MAP_WORK, (long) plan.partitionCount() + plan.tableCount());
  }

  /** An output format that takes no records, since tasks write files to their {@link Workspace}. */
  public static final class TaskFiles<K, V> extends FileOutputFormat<K, V> {
    /** The folder's name is new, so storage need not be asked whether it is taken. */
    @Override
    public void checkOutputSpecs(JobContext job) throws IOException {
      FileSystemAccess.grant(job, List.of(getOutputPath(job).toUri()));
    }

    @Override
    public RecordWriter<K, V> getRecordWriter(TaskAttemptContext task) {
      return new NullOutputFormat<K, V>().getRecordWriter(task);
    }
  }
}
