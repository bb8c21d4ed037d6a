package io.termdex.job.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import io.termdex.index.manifest.IndexName;
import io.termdex.job.FaultyWriter;
import io.termdex.job.Rig;
import io.termdex.job.store.JobStore;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job takes effect once or not at all, and says which, wherever storage fails. */
class CommitIT {
  @TempDir Path home;
  private FaultyWriter writer;
  private Rig rig;

  @BeforeEach
  void start() throws IOException {
    rig =
        new Rig(
            home,
            settings -> {
              settings.paused = true;
              settings.writer = real -> writer = new FaultyWriter(real);
            });
  }

  @AfterEach
  void stop() throws IOException {
    rig.close();
  }

  @Test
  void aCommitThatFailsPublishesNothing() throws IOException {
    JobView job = rig.submit(Map.of("a", "one"));
    writer.fail("manifests/1.json", false, 1);
    rig.resume();

    assertThat(rig.await(job).error().detail()).contains("injected fault");
    assertThat(rig.counts()).isEmpty();
    assertThat(rig.await(rig.service.retry(job.id(), null, List.of())).state())
        .isEqualTo(JobState.SUCCEEDED);
    assertThat(rig.counts()).containsOnlyKeys("one");
  }

  @Test
  void aCommitThatCannotReachStorageWaitsForIt() throws IOException {
    JobView job = rig.submit(Map.of("a", "one"));
    writer.fault = new ConnectException("Connection refused");
    writer.fail("manifests/1.json", false, 1);
    rig.resume();

    assertThat(rig.await(job).state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(rig.counts()).containsOnlyKeys("one");
  }

  @Test
  void aCommitThatThrowsAndYetWentThroughCounts() throws IOException {
    JobView job = rig.submit(Map.of("a", "one"));
    writer.fail("manifests/1.json", true, 1);
    rig.resume();

    assertThat(rig.await(job).state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(rig.counts()).containsOnlyKeys("one");
  }

  @Test
  void aJobThatCommittedIsNeitherRunAgainNorCancelled() throws IOException {
    JobView job = rig.submit(Map.of("a", "one"));
    writer.fail("job.json", false, Integer.MAX_VALUE);
    rig.resume();
    await().until(() -> !rig.counts().isEmpty());
    rig.close();
    start();

    JobView ended = rig.service.cancel(job.id());

    assertThat(ended.state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(ended.result().replaced()).isZero();
    assertThat(rig.indexes.get(IndexName.DEFAULT).manifest().generation()).isEqualTo(1);
    try (Stream<Path> files = Files.walk(home.resolve("data"))) {
      assertThat(files).noneMatch(file -> file.endsWith("reports"));
    }
  }

  @Test
  void aRequestThatCannotBeStoredLeavesNoJob() throws IOException {
    writer.fail("queue/", true, 1);

    assertThatIOException().isThrownBy(() -> rig.submit(Map.of("a", "one")));

    rig.close();
    start();
    assertThat(rig.history.jobs(null, null, 10, null).jobs()).isEmpty();
  }

  @Test
  void aJobThatBreaksItsBatchFailsAloneAndSaysWhy() throws IOException {
    JobView before = rig.submit(Map.of("a", "one"));
    JobView broken = rig.submit(Map.of("b", "two"));
    JobView after = rig.submit(Map.of("c", "three"));
    Files.delete(Path.of(rig.storage.uri(JobStore.input(broken.id()) + "/uploads")));
    rig.resume();

    assertThat(rig.await(after).state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(rig.await(before).state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(rig.await(broken).error().detail()).contains(broken.id() + "/input/uploads");
    assertThat(rig.counts()).containsOnlyKeys("one", "three");
  }
}
