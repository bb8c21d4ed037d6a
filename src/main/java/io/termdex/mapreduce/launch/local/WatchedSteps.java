package io.termdex.mapreduce.launch.local;

import io.termdex.mapreduce.launch.SegmentJob;
import io.termdex.mapreduce.task.SegmentCommitter;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Wraps the steps of an in-process job, so as to learn why it failed. Hadoop's local runner does
 * not pass the reason on: the status of a failed job says only "NA".
 */
@SuppressWarnings("SameNameButDifferent") // Mappers and reducers each have a class Context.
final class WatchedSteps {
  private static final String MAPPER = "termdex.watched-mapper";
  private static final String REDUCER = "termdex.watched-reducer";

  @FunctionalInterface
  interface Action<E extends Exception> {
    void run() throws IOException, E;
  }

  private WatchedSteps() {}

  static void install(Job job) throws ClassNotFoundException {
    Configuration conf = job.getConfiguration();
    conf.setClass(MAPPER, job.getMapperClass(), Mapper.class);
    conf.setClass(REDUCER, job.getReducerClass(), Reducer.class);
    job.setMapperClass(WatchedMapper.class);
    job.setReducerClass(WatchedReducer.class);
    conf.set(PathOutputCommitterFactory.COMMITTER_FACTORY_CLASS, Committers.class.getName());
  }

  /** Performs a step. If it is the first of its job to fail, its failure becomes the job's. */
  static <E extends Exception> void watch(Configuration job, Action<E> step) throws IOException, E {
    // This is looked up beforehand, because the failure may be that the heap is full.
    AtomicReference<Throwable> first = LocalLeftovers.firstFailure(job);
    try {
      step.run();
    } catch (Throwable failure) {
      first.compareAndSet(null, failure);
      throw failure;
    }
  }

  @SuppressWarnings({
    "unchecked",
    "TypeParameterUnusedInFormals"
  }) // Settings hold no generic types.
  private static <T> T create(Configuration job, String key) {
    return (T) ReflectionUtils.newInstance(job.getClass(key, null), job);
  }

  static final class WatchedMapper<A, B, C, D> extends Mapper<A, B, C, D> {
    @Override
    public void run(Context task) throws IOException, InterruptedException {
      Configuration job = task.getConfiguration();
      watch(job, () -> WatchedSteps.<Mapper<A, B, C, D>>create(job, MAPPER).run(task));
    }
  }

  static final class WatchedReducer<A, B, C, D> extends Reducer<A, B, C, D> {
    @Override
    public void run(Context task) throws IOException, InterruptedException {
      Configuration job = task.getConfiguration();
      watch(
          job,
          () ->
              WatchedSteps.<Reducer<A, B, C, D>>create(job, REDUCER)
                  .run(InPlaceShuffle.<A, B, C, D>contextFor(task)));
    }
  }

  /**
   * Registers each of the job's threads with {@link LocalLeftovers}. This is the earliest chance,
   * since the runner and each task ask for a committer before they do anything else.
   */
  static final class Committers extends PathOutputCommitterFactory {
    @Override
    public PathOutputCommitter createOutputCommitter(Path output, TaskAttemptContext context)
        throws IOException {
      LocalLeftovers.noteStart(context);
      if (!SegmentJob.TaskFiles.class
          .getName()
          .equals(context.getConfiguration().get(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR))) {
        return super.createOutputCommitter(output, context); // Such as the textbook's job.
      }
      return new SegmentCommitter(output, context) {
        @Override
        public void commitTask(TaskAttemptContext task) throws IOException {
          watch(task.getConfiguration(), () -> super.commitTask(task));
        }

        @Override
        public void commitJob(JobContext job) throws IOException {
          watch(job.getConfiguration(), () -> super.commitJob(job));
        }
      };
    }
  }
}
