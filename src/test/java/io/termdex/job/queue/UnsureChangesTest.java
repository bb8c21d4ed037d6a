package io.termdex.job.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.index.manifest.IndexName;
import io.termdex.job.FaultyWriter;
import io.termdex.job.Rig;
import io.termdex.job.store.JobStore;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import io.termdex.mapreduce.report.SegmentOutput;
import io.termdex.storage.Storage;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes that throw, and that have been made, are made later, or are made in part. */
class UnsureChangesTest {
  private static final Duration LONG = Duration.ofDays(1);

  @TempDir Path home;
  private FaultyWriter writer;

  @Test
  void aRefusedJobDoesNotOvertakeALaterOneAfterARestart() throws IOException {
    try (Rig rig = start()) {
      refuseAJobAndLeaveItsRecord(rig);
      rig.upload(Map.of("a", "later"));
    }

    try (Rig rig = start()) {
      rig.upload(Map.of("b", "last"));
      assertThat(rig.counts()).containsOnlyKeys("later", "last");
    }
  }

  @Test
  void theCleanUpRemovesTheRecordOfARefusedJob() throws IOException {
    try (Rig rig = start()) {
      refuseAJobAndLeaveItsRecord(rig);

      rig.cleanUp(LONG, LONG);

      assertThat(rig.storage.list("queue")).isEmpty();
    }
  }

  @Test
  void aJobThatIsRemovedTakesItsRecordInTheQueueWithIt() throws IOException {
    try (Rig rig = start()) {
      var wasTried = new CompletableFuture<Void>();
      writer.removing =
          path -> {
            if (path.startsWith("queue/") && wasTried.complete(null)) {
              throw writer.fault;
            }
          };
      JobView job = rig.upload(Map.of("a", "one"));
      wasTried.join();

      JobStore.remove(rig.storage, writer, job.id());

      assertThat(rig.storage.list("queue")).isEmpty();
    }
  }

  @Test
  void aSegmentThatWasRemovedInPartIsBuiltAgain() throws IOException {
    JobView job;
    try (Rig rig = start()) {
      var wasCutOff = new CompletableFuture<Void>();
      writer.fail("manifests/1.json", false, 1);
      writer.removing =
          path -> {
            if (path.matches(".*/segments/[^/]+") && !wasCutOff.isDone()) {
              try (Stream<Path> files = Files.list(Path.of(rig.storage.uri(path)))) {
                Files.delete(files.filter(Files::isRegularFile).sorted().findFirst().orElseThrow());
              }
              wasCutOff.complete(null);
            }
            if (wasCutOff.isDone()) {
              writer.fault = new ConnectException("Storage is gone");
              writer.fail("", false, Integer.MAX_VALUE);
              throw writer.fault;
            }
          };
      job = rig.submit(Map.of("a", "one"));
      wasCutOff.join();
      String segments = rig.indexes.get(IndexName.DEFAULT).folder().path() + "/segments";

      assertThat(rig.storage.list(segments))
          .map(Storage.Entry::name)
          .isNotEmpty()
          .noneMatch(name -> isComplete(rig, segments + "/" + name));
    }

    try (Rig rig = start()) {
      assertThat(rig.await(job).state()).isEqualTo(JobState.SUCCEEDED);
      assertThat(rig.counts()).containsOnlyKeys("one");
    }
  }

  @Test
  void anIndexWhoseCreationArrivesLateIsNotMadeTwice() throws IOException {
    try (Rig rig = start()) {
      writer.arrivesLate = true;
      writer.fail("manifests/0.json", false, 1);
      assertThatThrownBy(() -> rig.upload(Map.of("a", "one"))).isSameAs(writer.fault);
      rig.cleanUp(LONG, LONG);

      rig.upload(Map.of("a", "one"));

      assertThat(rig.storage.list("indexes")).hasSize(1);
    }
  }

  @Test
  void aDeletionThatThrewDoesNotTakeALaterJobWithIt() throws IOException {
    try (Rig rig = start()) {
      rig.upload(Map.of("a", "old"));
      writer.fail("deleted/", true, 1);
      assertThatThrownBy(() -> rig.service.deleteIndex(IndexName.DEFAULT)).isSameAs(writer.fault);

      rig.upload(Map.of("b", "new"));
      rig.cleanUp(LONG, LONG);

      assertThat(rig.counts()).containsOnlyKeys("new");
    }
  }

  private void refuseAJobAndLeaveItsRecord(Rig rig) throws IOException {
    writer.fail("queue/", true, 1);
    writer.removing =
        path -> {
          throw writer.fault;
        };
    assertThatThrownBy(() -> rig.submit(Map.of("a", "refused"))).isSameAs(writer.fault);
    assertThat(rig.storage.list("queue")).hasSize(1);
    writer.removing = path -> {};
  }

  private static boolean isComplete(Rig rig, String segment) {
    return Files.exists(Path.of(rig.storage.uri(SegmentOutput.successMarker(segment))));
  }

  private Rig start() throws IOException {
    return new Rig(home, settings -> settings.writer = real -> writer = new FaultyWriter(real));
  }
}
