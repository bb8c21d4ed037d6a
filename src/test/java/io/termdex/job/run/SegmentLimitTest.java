package io.termdex.job.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.index.Snapshot;
import io.termdex.job.Rig;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import io.termdex.mapreduce.task.Capacity;
import io.termdex.mapreduce.task.SegmentLimit;
import io.termdex.source.document.ReadOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SegmentLimitTest {
  private static final int LIMIT = 1000;

  @TempDir Path home;

  /** One file is too much for its mapper. Two fit theirs, and are too much for the reducer. */
  @ParameterizedTest
  @CsvSource({"1, 1001, FAILED", "2, 501, FAILED", "2, 500, SUCCEEDED"})
  void compressedFilesWithTooManyLinesFailTheJob(int files, int lines, JobState expected)
      throws IOException {
    try (Rig rig = new Rig(home, SegmentLimitTest::lowerTheLimit)) {
      for (int file = 0; file < files; file++) {
        try (OutputStream out =
            new GZIPOutputStream(Files.newOutputStream(rig.inputs.resolve(file + ".gz")))) {
          out.write("a\n".repeat(lines).getBytes(UTF_8));
        }
      }

      JobView job = rig.importInputs(Rig.by(ReadOptions.Unit.LINE));

      assertThat(job.state()).isEqualTo(expected);
      try (Snapshot index = rig.snapshot()) {
        assertThat(index.manifest().documentCount()).isEqualTo(job.error() == null ? LIMIT : 0);
      }
      if (job.error() != null) {
        assertThat(job.error().code()).isEqualTo("segment_full");
        assertThat(job.error().detail())
            .startsWith("The input of one segment holds more than 1000 documents")
            .contains("termdex.jobs.segment-size");
      }
    }
  }

  private static void lowerTheLimit(Rig.Settings settings) {
    settings.capacity = new Capacity(2, 16 << 20, 1, 0);
    settings.beforeSubmit = job -> job.getConfiguration().setInt(SegmentLimit.KEY, LIMIT);
  }
}
