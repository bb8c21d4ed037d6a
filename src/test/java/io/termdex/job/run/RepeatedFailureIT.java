package io.termdex.job.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.index.manifest.IndexName;
import io.termdex.job.Rig;
import io.termdex.job.view.JobState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.mapreduce.Job;
import org.apache.lucene.util.IOConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Work that fails is not done over and over. */
class RepeatedFailureIT {
  @TempDir Path home;

  @Test
  void aFailedCompactionIsNotQueuedAgainByTheNextUploads() throws IOException {
    AtomicInteger compactions = new AtomicInteger();
    IOConsumer<Job> failFirstCompaction =
        job -> {
          if (job.getNumReduceTasks() == 0 && compactions.incrementAndGet() == 1) {
            throw new IOException("injected fault");
          }
        };
    try (Rig rig = new Rig(home, settings -> settings.beforeSubmit = failFirstCompaction)) {
      for (int upload = 0; upload < 11; upload++) {
        assertThat(rig.upload(Map.of("file" + upload, "word")).state())
            .isEqualTo(JobState.SUCCEEDED);
      }
      assertThat(compactions).hasValue(1);

      assertThat(rig.await(rig.service.compact(IndexName.DEFAULT)).state())
          .isEqualTo(JobState.SUCCEEDED);
      for (int upload = 0; upload < 9; upload++) {
        rig.upload(Map.of("later" + upload, "word"));
      }
      assertThat(compactions).as("a success ends the pause").hasValue(3);
    }
  }

  @Test
  void anErrorFailsItsJobAndTheNextJobRuns() throws IOException {
    AtomicBoolean isFirst = new AtomicBoolean(true);
    IOConsumer<Job> overflowOnce =
        job -> {
          if (isFirst.getAndSet(false)) {
            throw new StackOverflowError();
          }
        };
    try (Rig rig = new Rig(home, settings -> settings.beforeSubmit = overflowOnce)) {
      assertThat(rig.upload(Map.of("a", "one")).error().code()).isEqualTo("internal_error");
      assertThat(rig.upload(Map.of("b", "two")).state()).isEqualTo(JobState.SUCCEEDED);
    }
  }
}
