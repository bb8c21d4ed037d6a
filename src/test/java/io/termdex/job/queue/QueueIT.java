package io.termdex.job.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.termdex.RefusedException;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.IndexSettings;
import io.termdex.job.JobHistory;
import io.termdex.job.Rig;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import io.termdex.mapreduce.launch.ClusterUnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.lucene.util.IOConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

class QueueIT {
  private static final AtomicInteger stuckTasks = new AtomicInteger();

  @TempDir Path home;

  @Test
  void waitingUploadsShareOneHadoopJobAndKeepTheirOwnResults() throws IOException {
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      JobView first = rig.submit(Map.of("a", "one two"));
      JobView binary = rig.submit(Map.of("a", "\0"));
      JobView last = rig.submit(Map.of("a", "three", "b", "\0"));
      rig.resume();

      assertThat(rig.await(first).result().tokens()).isEqualTo(2);
      assertThat(rig.await(binary).error().code()).isEqualTo("all_skipped");
      assertThat(rig.await(last).state()).isEqualTo(JobState.PARTIAL);
      assertThat(rig.await(last).result().replaced()).isEqualTo(1);
      assertThat(rig.await(last).hadoop()).isEqualTo(rig.await(first).hadoop());
      assertThat(rig.counts()).containsOnlyKeys("three");
    }
  }

  @Test
  void theQueueHasALimit() throws IOException {
    try (Rig rig = pausedWithRoomForTwo()) {
      JobView first = rig.submit(Map.of("a", "one"));
      rig.submit(Map.of("b", "two"));

      assertThatThrownBy(() -> rig.submit(Map.of("c", "three")))
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining("termdex.limits.waiting-jobs");
      rig.service.cancel(first.id());
      assertThat(rig.submit(Map.of("c", "three")).state()).isEqualTo(JobState.QUEUED);
    }
  }

  @Test
  void aJobCountsOnceTowardsTheLimitWhileItIsAccepted() throws IOException {
    try (Rig rig = pausedWithRoomForTwo()) {
      List<JobView> meanwhile = new ArrayList<>();
      AtomicBoolean isFirst = new AtomicBoolean(true);
      rig.queue.onWork(
          lane -> {
            if (isFirst.getAndSet(false)) {
              meanwhile.add(Uncheck.get(() -> rig.submit(Map.of("b", "two"))));
            }
          });

      rig.submit(Map.of("a", "one"));

      assertThat(meanwhile).map(JobView::state).containsExactly(JobState.QUEUED);
    }
  }

  @Test
  void cancellingStopsTheTasksAndSparesTheRestOfTheBatch() throws IOException {
    AtomicBoolean sticks = new AtomicBoolean(true);
    IOConsumer<Job> stickOnce =
        job -> {
          if (sticks.getAndSet(false)) {
            job.setMapperClass(StuckMapper.class);
          }
        };
    try (Rig rig = paused(stickOnce)) {
      JobView kept = rig.submit(Map.of("a", "one"));
      JobView cancelled = rig.submit(Map.of("b", "two"));
      rig.resume();
      await().until(() -> stuckTasks.get() == 1);

      assertThat(rig.service.cancel(cancelled.id()).state()).isEqualTo(JobState.CANCELLED);

      assertThat(rig.await(kept).state()).isEqualTo(JobState.SUCCEEDED);
      await().until(() -> stuckTasks.get() == 0);
      assertThat(rig.counts()).containsOnlyKeys("one");
      assertThat(rig.service.cancel(kept.id()).state()).isEqualTo(JobState.SUCCEEDED);
    }
  }

  @Test
  void aJobWaitsForItsCluster() throws IOException {
    AtomicBoolean isDown = new AtomicBoolean(true);
    AtomicBoolean wasTried = new AtomicBoolean();
    IOConsumer<Job> cluster =
        job -> {
          wasTried.set(true);
          if (isDown.get()) {
            throw new ClusterUnavailableException("down", new IOException());
          }
        };
    try (Rig rig = paused(cluster)) {
      JobView job = rig.submit(Map.of("a", "one"));
      rig.resume();

      await().until(() -> wasTried.get() && rig.history.job(job.id()).state() == JobState.QUEUED);
      isDown.set(false);
      assertThat(rig.await(job).state()).isEqualTo(JobState.SUCCEEDED);
    }
  }

  @Test
  void deletingAnIndexCancelsItsJobs() throws IOException {
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      JobView job = rig.submit(Map.of("a", "one"));
      rig.service.deleteIndex(IndexName.DEFAULT);
      rig.service.createIndex(IndexName.DEFAULT, IndexSettings.DEFAULTS);
      rig.resume();

      assertThat(rig.await(job).state()).isEqualTo(JobState.CANCELLED);
      assertThatThrownBy(() -> rig.service.retry(job.id(), null, List.of()))
          .hasMessageContaining("deleted");
      assertThat(rig.counts()).isEmpty();
    }
  }

  @Test
  void aDamagedIndexCanBeDeletedThoughItsJobsAreInDoubt() throws IOException {
    JobView job;
    Path folder;
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      job = rig.submit(Map.of("a", "one"));
      folder = Path.of(rig.storage.uri(rig.indexes.get(IndexName.DEFAULT).folder().path()));
    }
    FileSystemUtils.deleteRecursively(folder);
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      rig.service.deleteIndex(IndexName.DEFAULT);

      assertThat(rig.await(job).state()).isEqualTo(JobState.CANCELLED);
      assertThat(rig.indexes.all()).isEmpty();
    }
  }

  @Test
  void jobsAreListedNewestFirstInPages() throws IOException {
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      List<JobId> ids = new ArrayList<>(List.of(rig.submit(Map.of("a", "one")).id()));
      while (ids.size() < 5) {
        ids.add(0, rig.service.compact(IndexName.DEFAULT).id());
      }
      rig.service.cancel(ids.get(1));

      JobHistory.JobPage page = rig.history.jobs(null, null, 3, null);
      JobHistory.JobPage rest = rig.history.jobs(null, null, 3, page.next());

      assertThat(Stream.concat(page.jobs().stream(), rest.jobs().stream()).map(JobView::id))
          .isEqualTo(ids);
      assertThat(rest.next()).isNull();
      assertThat(rig.history.jobs(IndexName.DEFAULT, JobState.CANCELLED, 3, null).jobs())
          .map(JobView::id)
          .containsExactly(ids.get(1));
    }
  }

  @Test
  void cleanUpLeavesWhatIsRetainedOrAtWorkAndNothingElse() throws IOException {
    JobView old;
    try (Rig rig = new Rig(home)) {
      old = rig.upload(Map.of("a", "one"));
      rig.upload(Map.of("a", "two"));
    }
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      JobView waiting = rig.submit(Map.of("b", "three"));
      var folder = rig.indexes.get(IndexName.DEFAULT).folder();

      rig.cleanUp(Duration.ofDays(1), Duration.ofDays(1));
      rig.indexes.get(IndexName.DEFAULT).acquire(1).close();
      assertThat(rig.history.job(old.id()).state()).isEqualTo(JobState.SUCCEEDED);

      rig.cleanUp(Duration.ZERO, Duration.ZERO);
      assertThat(rig.storage.list(folder.path() + "/segments")).hasSize(1);
      assertThatThrownBy(() -> rig.indexes.get(IndexName.DEFAULT).acquire(1))
          .hasMessageContaining("is gone");
      assertThatThrownBy(() -> rig.history.job(old.id())).hasMessageContaining("expired");

      rig.resume();
      rig.await(waiting);
      assertThat(rig.counts()).containsOnlyKeys("two", "three");
      rig.service.deleteIndex(IndexName.DEFAULT);
      rig.cleanUp(Duration.ZERO, Duration.ZERO);
      assertThat(Files.exists(Path.of(rig.storage.uri(folder.path())))).isFalse();
    }
  }

  private Rig pausedWithRoomForTwo() throws IOException {
    return new Rig(
        home,
        settings -> {
          settings.paused = true;
          settings.waitingJobs = 2;
        });
  }

  private Rig paused(IOConsumer<Job> beforeSubmit) throws IOException {
    return new Rig(
        home,
        settings -> {
          settings.paused = true;
          settings.beforeSubmit = beforeSubmit;
        });
  }

  /** Runs until it is interrupted. */
  public static final class StuckMapper extends Mapper<Object, Object, Object, BytesWritable> {
    @Override
    public void run(Context context) throws InterruptedException {
      stuckTasks.incrementAndGet();
      try {
        Thread.sleep(Long.MAX_VALUE);
      } finally {
        stuckTasks.decrementAndGet();
      }
    }
  }
}
