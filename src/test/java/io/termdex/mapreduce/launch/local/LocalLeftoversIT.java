package io.termdex.mapreduce.launch.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.job.Rig;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However an in-process job ends, its threads and its scratch folder go with it. */
// Hadoop names both the mapper's and the reducer's context Context.
@SuppressWarnings("SameNameButDifferent")
class LocalLeftoversIT {
  private static final Semaphore stuck = new Semaphore(0);

  @TempDir Path home;

  @Test
  void cancelledWhileMapping() throws IOException {
    assertThat(run(job -> job.setMapperClass(DeafMapper.class), /* cancel= */ true).state())
        .isEqualTo(JobState.CANCELLED);
  }

  @Test
  void cancelledWhileReducing() throws IOException {
    assertThat(run(job -> job.setReducerClass(StuckReducer.class), /* cancel= */ true).state())
        .isEqualTo(JobState.CANCELLED);
  }

  @Test
  void failedWhileShuffling() throws IOException {
    JobView failed = run(job -> job.setMapperClass(LosingMapper.class), /* cancel= */ false);
    assertThat(failed.error().detail()).contains("NoSuchFileException");
  }

  @Test
  void aMapperThatRunsOutOfMemoryFailsItsJob() throws IOException {
    JobView failed = run(job -> job.setMapperClass(GreedyMapper.class), /* cancel= */ false);

    assertThat(failed.error().detail()).contains("OutOfMemoryError");
  }

  @Test
  void aReducerGivesTheCauseOfItsFailure() throws IOException {
    JobView failed = run(job -> job.setReducerClass(FailingReducer.class), /* cancel= */ false);

    assertThat(failed.error().detail()).contains("No space left");
  }

  @Test
  void aRunnerThatDiesInSilenceFailsItsJob() throws IOException {
    JobView failed = run(job -> job.setOutputFormatClass(NoCommitter.class), /* cancel= */ false);

    assertThat(failed.error().detail()).contains("gave no reason");
  }

  private JobView run(IOConsumer<Job> fault, boolean cancel) throws IOException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    stuck.drainPermits();
    JobView job;
    try (Rig rig = new Rig(home, settings -> settings.beforeSubmit = fault)) {
      job = rig.submit(Map.of("a", "one two three"));
      if (cancel) {
        await().until(stuck::tryAcquire);
        rig.service.cancel(job.id());
      }
      job = rig.await(job);
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () ->
                assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> !before.contains(thread))
                    .map(Thread::getName)
                    .noneMatch(name -> name.matches("communication.*|LocalJobRunner.*")));
    assertThat(home.resolve("scratch")).isEmptyDirectory();
    return job;
  }

  private static void stick() throws InterruptedException {
    stuck.release();
    Thread.sleep(Long.MAX_VALUE);
  }

  /** Swallows its first interrupt, as parts of Hadoop do. */
  public static final class DeafMapper extends Mapper<Object, Object, Object, BytesWritable> {
    @Override
    public void run(Context context) throws InterruptedException {
      try {
        stick();
      } catch (InterruptedException swallowed) {
        stick();
      }
    }
  }

  public static final class StuckReducer extends Reducer<Object, Object, Object, Object> {
    @Override
    public void run(Context context) throws InterruptedException {
      stick();
    }
  }

  /** Removes the folder in which the shuffle's files lie. */
  public static final class LosingMapper extends Mapper<Object, Object, Object, BytesWritable> {
    @Override
    public void run(Context context) throws IOException {
      IOUtils.rm(Path.of(context.getConfiguration().get(MRConfig.LOCAL_DIR)));
    }
  }

  public static final class NoCommitter extends TextOutputFormat<Object, Object> {
    @Override
    public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext task)
        throws IOException {
      LocalLeftovers.noteStart(task);
      throw new IOException("no committer");
    }
  }

  public static final class GreedyMapper extends Mapper<Object, Object, Object, BytesWritable> {
    @Override
    protected void map(Object key, Object value, Context context)
        throws IOException, InterruptedException {
      context.write(key, new BytesWritable(new byte[Integer.MAX_VALUE]));
    }
  }

  public static final class FailingReducer extends Reducer<Object, Object, Object, Object> {
    @Override
    public void run(Context context) throws IOException {
      throw new IOException("Cannot write", new IOException("No space left"));
    }
  }
}
