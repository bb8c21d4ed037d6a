package io.termdex.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.analysis.AnalyzerName;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.AddOptions;
import io.termdex.job.Rig;
import io.termdex.mapreduce.launch.HadoopJob;
import io.termdex.mapreduce.launch.Launcher;
import io.termdex.mapreduce.launch.local.LocalLauncher;
import io.termdex.mapreduce.task.Capacity;
import io.termdex.source.document.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test shows the textbook's program going wrong, and Termdex right on the same input. */
class TextbookFaultsTest {
  private static final Map<String, String> CLASSIC =
      Map.of(
          "0.txt", "MapReduce is simple\n",
          "1.txt", "MapReduce is powerfull is simple\n",
          "2.txt", "Hello MapReduce bye MapReduce\n");

  @TempDir Path home;

  @Test
  void aTermStaysWholeWithSeveralReducers() throws Exception {
    assertThat(textbook(CLASSIC, 3, Long.MAX_VALUE))
        .filteredOn(line -> line.startsWith("MapReduce\t"))
        .hasSize(3);

    assertThat(termdex(CLASSIC, 4).get("MapReduce"))
        .isEqualTo(Map.of("0.txt", 1, "1.txt", 1, "2.txt", 2));
  }

  @Test
  void aFileLargerThanASplitIsCountedOnce() throws Exception {
    Map<String, String> files = Map.of("big.txt", "word\n".repeat(300));

    assertThat(textbook(files, 1, 500))
        .singleElement()
        .asString()
        .matches("word\t(big.txt:\\d+;){3}");

    assertThat(termdex(files, 1)).isEqualTo(Map.of("word", Map.of("big.txt", 300)));
  }

  @Test
  void aColonIsJustACharacter() throws Exception {
    Map<String, String> files = Map.of("a.txt", "12:30");

    assertThat(textbook(files, 1, Long.MAX_VALUE)).containsExactly("12\t30:a.txt:1;");

    assertThat(termdex(files, 1)).isEqualTo(Map.of("12:30", Map.of("a.txt", 1)));
  }

  private List<String> textbook(Map<String, String> files, int reducers, long splitBytes)
      throws Exception {
    Path input = Files.createDirectory(home.resolve("in"));
    Path output = home.resolve("out");
    for (var file : files.entrySet()) {
      Files.writeString(input.resolve(file.getKey()), file.getValue());
    }
    Launcher launcher = new LocalLauncher(new JobConf(), new Capacity(2, 16 << 20, 1, 0), home);
    Job job =
        TextbookInvertedIndex.job(
            launcher.configuration(),
            new org.apache.hadoop.fs.Path(input.toUri()),
            new org.apache.hadoop.fs.Path(output.toUri()));
    job.setNumReduceTasks(reducers);
    job.getConfiguration().setInt(MRJobConfig.IO_SORT_MB, 1);
    FileInputFormat.setMaxInputSplitSize(job, splitBytes);
    try (HadoopJob running = launcher.submit(job)) {
      while (!running.status().ended()) {
        running.pause();
      }
    }
    List<String> lines = new ArrayList<>();
    for (int reducer = 0; reducer < reducers; reducer++) {
      lines.addAll(Files.readAllLines(output.resolve("part-r-0000" + reducer)));
    }
    return lines;
  }

  /** With splits of a few bytes, and a combiner that flushes as often as it can. */
  private Map<String, Map<String, Integer>> termdex(Map<String, String> files, int reducers)
      throws IOException {
    try (Rig rig =
        new Rig(home, settings -> settings.capacity = new Capacity(3, 256, 1, reducers))) {
      AddOptions options =
          new AddOptions(IndexName.DEFAULT, AnalyzerName.WHITESPACE, null, ReadOptions.DEFAULTS);
      rig.await(rig.submit(options, files));
      return rig.counts();
    }
  }
}
