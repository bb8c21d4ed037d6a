package io.termdex.benchmark.building;

import io.termdex.benchmark.experiment.Experiment;
import io.termdex.benchmark.input.LogLines;
import io.termdex.benchmark.measure.Side;
import io.termdex.benchmark.measure.Stopwatch;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "append",
    description = "A mirror's pass after 100 lines were added to a large log, beside a small one.")
public final class AppendBenchmark extends Experiment {
  private static final int ADDED_LINES = 100;

  @Option(names = "--megabytes", description = "The size of the large log.")
  int megabytes = 1000;

  AppendBenchmark() {
    warmUps = 10;
    rounds = 21;
  }

  @Override
  protected void run() throws Exception {
    Path root = newFolder("logs");
    try (Termdex termdex = startTermdex(root)) {
      inTurn(
              growing(termdex, root.resolve("large"), megabytes),
              growing(termdex, root.resolve("small"), 1))
          .print("pass, ms", seconds -> seconds * 1000);
    }
  }

  private static Side<Double> growing(Termdex termdex, Path folder, int megabytes)
      throws Exception {
    Path file = Files.createDirectory(folder).resolve("app.log");
    LogLines log = new LogLines();
    log.appendBytes(file, megabytes * 1_000_000L);
    TermdexIndex index = termdex.newIndex(true);
    index.mirror(folder, "1d");
    return new Side<>(
        megabytes + " MB",
        () -> {
          log.appendLines(file, ADDED_LINES);
          Stopwatch stopwatch = Stopwatch.start();
          index.pass();
          double seconds = stopwatch.seconds();
          index.awaitIdle();
          requireEqual("the number of lines", log.lines(), index.statistic("documentCount"));
          return seconds;
        });
  }
}
