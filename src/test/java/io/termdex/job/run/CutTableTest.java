package io.termdex.job.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.index.Snapshot;
import io.termdex.job.Rig;
import io.termdex.job.view.JobView;
import io.termdex.mapreduce.task.Capacity;
import io.termdex.source.document.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CutTableTest {
  @TempDir Path home;

  @Test
  void aTableInManySplitsAndSegmentsKeepsItsLines() throws IOException {
    var table = new StringBuilder("Report\n\nword,note\n");
    Map<String, String> lineOfWord = new HashMap<>();
    List<String> brokenLines = new ArrayList<>();
    var random = new Random(23);
    for (int row = 0, line = 4; row < 1500; row++, line++) {
      if (random.nextInt(300) == 0) {
        brokenLines.add("L" + line++);
        table.append("stray,\"quote\n");
      }
      // One cell is longer than a split, and each of its lines looks like a row.
      int breaks = row == 1200 ? 5000 : random.nextInt(3);
      table.append("w%d,\"start%s\"\n".formatted(row, "\nin,cell".repeat(breaks)));
      lineOfWord.put("w" + row, "L" + line);
      line += breaks;
    }

    try (Rig rig = new Rig(home, CutTableTest::cutSmall)) {
      Files.writeString(rig.inputs.resolve("a.csv"), table);

      JobView job = rig.importInputs(Rig.by(ReadOptions.Unit.RECORD));

      assertThat(job.skipped()).map(skip -> lineOf(skip.document())).isEqualTo(brokenLines);
      assertThat(job.result().documents()).isEqualTo(lineOfWord.size());
      Map<String, Map<String, Integer>> counts = rig.counts();
      lineOfWord.forEach(
          (word, line) ->
              assertThat(counts.get(word).keySet())
                  .map(CutTableTest::lineOf)
                  .containsExactly(line));
      try (Snapshot index = rig.snapshot()) {
        assertThat(index.manifest().segments()).hasSizeGreaterThan(2);
      }
    }
  }

  private static void cutSmall(Rig.Settings settings) {
    settings.capacity = new Capacity(3, 16 << 20, 1, 0);
    settings.segmentBytes = 25_000;
  }

  private static String lineOf(String id) {
    return id.substring(id.lastIndexOf('#') + 1);
  }
}
