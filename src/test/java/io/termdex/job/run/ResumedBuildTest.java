package io.termdex.job.run;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.index.manifest.IndexName;
import io.termdex.job.Rig;
import io.termdex.job.view.JobView;
import io.termdex.mapreduce.task.Capacity;
import io.termdex.source.document.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole builds of files that grow. */
class ResumedBuildTest {
  private static final ReadOptions BY_LINE = Rig.by(ReadOptions.Unit.LINE);

  @TempDir Path home;

  @Test
  void linesKeepTheirNumbersAcrossSplitsSegmentsAndACompaction() throws IOException {
    Map<String, Map<String, Integer>> expected = new HashMap<>();
    try (Rig rig = new Rig(home, ResumedBuildTest::cutSmall)) {
      int written = 0;
      for (int added : List.of(3000, 5, 3000, 1)) {
        for (String name : List.of("a", "b")) {
          var text = new StringBuilder();
          for (int line = written + 1; line <= written + added; line++) {
            text.append(name).append(line).append('\n');
            expected.put(name + line, Map.of("file:" + rig.inputs + "/" + name + "#L" + line, 1));
          }
          Files.writeString(rig.inputs.resolve(name), text, CREATE, APPEND);
        }
        written += added;

        // A file is only read on if the CRC that its slices gave is that of its bytes.
        assertThat(rig.importInputs(BY_LINE).result().documents()).isEqualTo(2L * added);
        assertThat(rig.counts()).isEqualTo(expected);
      }

      rig.await(rig.service.compact(IndexName.DEFAULT));

      assertThat(rig.counts()).isEqualTo(expected);
    }
  }

  @Test
  void aFileThatIsWrittenAnewAndLongerAfterPlanningIsNotCutShort() throws IOException {
    Path file = home.resolve("inputs/a");
    try (Rig rig =
        new Rig(
            home,
            settings -> settings.beforeSubmit = job -> Files.writeString(file, "other words"))) {
      Files.writeString(file, "one");
      Files.writeString(file.resolveSibling("b"), "two");

      JobView job = rig.importInputs(ReadOptions.DEFAULTS);

      assertThat(job.skipped()).map(JobView.Skipped::code).containsExactly("changed");
      assertThat(rig.counts()).containsOnlyKeys("two");
    }
  }

  private static void cutSmall(Rig.Settings settings) {
    settings.capacity = new Capacity(2, 16 << 20, 4096, 0);
    settings.segmentBytes = 24 << 10;
  }
}
