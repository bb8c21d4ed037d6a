package io.termdex.job.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.index.draft.Selector;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.Rig;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobStore;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrderTest {
  @TempDir Path home;

  @Test
  void oneBadUploadCostsItsBatchAFewBuilds() throws IOException {
    AtomicInteger builds = new AtomicInteger();
    List<JobView> jobs = new ArrayList<>();
    try (Rig rig =
        new Rig(
            home,
            settings -> {
              settings.paused = true;
              settings.beforeSubmit = job -> builds.incrementAndGet();
            })) {
      for (int number = 0; number < 32; number++) {
        jobs.add(rig.submit(Map.of("file" + number, "word")));
      }
      JobView bad = jobs.remove(11);
      Files.writeString(Path.of(rig.storage.uri(JobStore.input(bad.id()) + "/uploads")), "damaged");
      rig.resume();

      assertThat(rig.await(bad).error().code()).isEqualTo("index_damaged");
      for (JobView job : jobs) {
        assertThat(rig.await(job).state()).isEqualTo(JobState.SUCCEEDED);
      }
      assertThat(builds.get()).isBetween(2, 7);
    }
  }

  @Test
  void jobsTakeEffectInTheirOrderAfterTheClockIsSetBack() throws IOException {
    long ahead = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now().plus(Duration.ofDays(400)));
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      JobRecord job =
          rig.queue.find(rig.submit(Map.of("a", "old", "b", "gone")).id()).orElseThrow().record();
      JobRecord fromTheFuture =
          new JobRecord(
              job.id(),
              job.index(),
              job.indexUuid(),
              ahead,
              null,
              job.request(),
              job.submittedAt(),
              null,
              null,
              null);
      try (OutputStream out =
          Files.newOutputStream(Path.of(rig.storage.uri(JobStore.waitingRecord(job))))) {
        Json.of(fromTheFuture).writeTo(out);
      }
    }
    try (Rig rig = new Rig(home)) {
      await().until(() -> rig.history.pendingJobs(IndexName.DEFAULT) == 0);
      rig.cleanUp(Duration.ofDays(-1), Duration.ZERO);
    }

    try (Rig rig = new Rig(home)) {
      rig.upload(Map.of("a", "new"));
      rig.await(
          rig.service.delete(IndexName.DEFAULT, new Selector(List.of("b"), List.of(), List.of())));

      assertThat(rig.counts()).containsOnlyKeys("new");
      assertThat(rig.indexes.get(IndexName.DEFAULT).manifest().lastSequence()).isGreaterThan(ahead);
    }
  }
}
