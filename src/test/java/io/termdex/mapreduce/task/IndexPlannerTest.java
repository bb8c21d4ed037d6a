package io.termdex.mapreduce.task;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.analysis.Analysis;
import io.termdex.job.Rig;
import io.termdex.mapreduce.task.IndexPlan.Input;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndexPlannerTest {
  private static final ReadLimits LIMITS =
      new ReadLimits(1 << 20, 1 << 20, Duration.ofMinutes(1), 256 << 20, 3, 1000, 1 << 30);

  private final Configuration hadoop = new Configuration();
  private final List<IndexPlan> plans = new ArrayList<>();

  @Test
  void aPlanIsHandedOutAsSoonAsItHasTheMostFiles() throws IOException {
    IndexPlanner planner = planner(Long.MAX_VALUE);
    Input file = input(URI.create("file:/absent.txt"), 10);
    for (int added = 0; added <= IndexPlanner.MAX_FILES_PER_SEGMENT; added++) {
      planner.add(file);
    }
    assertThat(plans).hasSize(1);

    planner.finish();

    assertThat(inputsOf(plans.subList(0, 1))).hasSize(IndexPlanner.MAX_FILES_PER_SEGMENT);
    assertThat(inputsOf(plans.subList(1, plans.size()))).hasSize(1);
  }

  @Test
  void theSlicesOfAFileOfLinesCoverItOnce(@TempDir Path folder) throws IOException {
    Path log = Files.writeString(folder.resolve("a.log"), "line\n".repeat(50_000));
    IndexPlanner planner = planner(100_000);

    planner.add(input(log.toUri(), 250_000));
    planner.finish();

    assertThat(plans).map(IndexPlan::tableCount).containsExactly(2, 2, 2);
    long end = 0;
    for (Input input : inputsOf(plans)) {
      assertThat(input.slice().start()).isEqualTo(end);
      end = input.slice().end();
    }
    assertThat(end).isEqualTo(250_000);
  }

  @ParameterizedTest
  @ValueSource(longs = {150_000, 199_000, Long.MAX_VALUE})
  void noSegmentCanGetTooManyLines(long segmentBytes, @TempDir Path folder) throws IOException {
    int limit = 100_000;
    hadoop.setInt(SegmentLimit.KEY, limit);
    URI cuttable = Files.writeString(folder.resolve("a"), "a\n".repeat(250_000)).toUri();
    URI whole = Files.writeString(folder.resolve("b"), "a\n".repeat(90_000), UTF_16).toUri();
    IndexPlanner planner = planner(segmentBytes);
    Random random = new Random(21);
    long bytes = 0;
    for (int file = 0; file < 200; file++) {
      Input input =
          random.nextBoolean()
              ? input(cuttable, 2 + 2L * random.nextInt(1 << random.nextInt(18)))
              : input(whole, 2 + 2L * random.nextInt(90_000));
      planner.add(input);
      bytes += input.slice().length();
    }
    planner.add(input(cuttable, 500_000));
    planner.finish();

    assertThat(plans).allMatch(plan -> plan.inputBytes() / 2 <= limit);
    assertThat(plans.stream().mapToLong(IndexPlan::inputBytes).sum()).isEqualTo(bytes + 500_000);
  }

  @Test
  void noFilesMakeNoPlan() throws IOException {
    planner(100_000).finish();

    assertThat(plans).isEmpty();
  }

  private IndexPlanner planner(long segmentBytes) {
    var request = new IndexPlan.Request(Rig.by(ReadOptions.Unit.LINE), 1, Instant.EPOCH);
    var settings = new IndexPlanner.Settings(Analysis.STANDARD, true, LIMITS, List.of(request));
    return new IndexPlanner(
        settings, segmentBytes, new Capacity(2, 256 << 20, 1, 0), hadoop, plans::add);
  }

  private static Input input(URI location, long length) {
    var file = new InputFile(InputFile.Kind.UPLOADED, "a.log", location, 0, length, 0, Set.of());
    return new Input(0, FileSlice.of(file));
  }

  private static List<Input> inputsOf(List<IndexPlan> plans) throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (IndexPlan plan : plans) {
      for (PackedInputs split : plan.splits()) {
        inputs.addAll(split.unpack());
      }
    }
    return inputs;
  }
}
