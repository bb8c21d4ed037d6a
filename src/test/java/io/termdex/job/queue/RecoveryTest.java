package io.termdex.job.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.termdex.index.Indexes;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.Manifest;
import io.termdex.job.FaultyWriter;
import io.termdex.job.Rig;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import io.termdex.storage.checksum.Damage;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that are lost or spoilt behind an instance's back. */
class RecoveryTest {
  @TempDir Path home;

  @Test
  void aSegmentThatWasNeverSyncedIsBuiltAgain() throws IOException {
    FaultyWriter[] writer = new FaultyWriter[1];
    JobView job;
    try (Rig rig =
        new Rig(home, settings -> settings.writer = real -> writer[0] = new FaultyWriter(real))) {
      writer[0].fault = new ConnectException("Keeps the job from ending");
      writer[0].fail("manifests/1.json", false, Integer.MAX_VALUE);
      job = rig.submit(Map.of("a", "one"));
      await().atMost(Duration.ofMinutes(1)).until(writer[0]::hasFailed);
    }
    empty(".docs");

    try (Rig rig = new Rig(home)) {
      assertThat(rig.await(job).state()).isEqualTo(JobState.SUCCEEDED);
      assertThat(rig.counts()).containsOnlyKeys("one");
    }
  }

  @Test
  void aDamagedIndexCanBeDeletedWhileAJobWaitsForIt() throws IOException {
    JobView job;
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      job = rig.submit(Map.of("a", "one"));
    }
    empty("manifests/0.json");

    try (Rig rig = new Rig(home)) {
      rig.service.deleteIndex(IndexName.DEFAULT);

      assertThat(rig.await(job).state()).isEqualTo(JobState.CANCELLED);
      assertThat(rig.indexes.all()).isEmpty();
    }
  }

  @Test
  void aReplicaLetsGoOfAGenerationThatTheWriterRemoved() throws IOException {
    try (Rig rig = new Rig(home);
        Indexes replica = new Indexes(rig.storage, new Damage(), 1, Map::of)) {
      rig.upload(Map.of("a", "one"));
      Manifest first = rig.indexes.get(IndexName.DEFAULT).manifest();
      rig.upload(Map.of("a", "two"));
      replica.refresh();
      replica.get(IndexName.DEFAULT).acquire(first.generation()).close();

      rig.cleanUp(Duration.ofDays(1), Duration.ZERO);
      replica.refresh();

      assertThatThrownBy(() -> replica.get(IndexName.DEFAULT).acquire(first.generation()))
          .hasMessageContaining("is gone");
    }
  }

  private void empty(String nameEnding) throws IOException {
    try (Stream<Path> all = Files.walk(home)) {
      for (Path file : all.filter(file -> file.toString().endsWith(nameEnding)).toList()) {
        Files.write(file, new byte[0]);
      }
    }
  }
}
