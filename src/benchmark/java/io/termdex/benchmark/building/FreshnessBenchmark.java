package io.termdex.benchmark.building;

import io.termdex.benchmark.experiment.Experiment;
import io.termdex.benchmark.input.LogLines;
import io.termdex.benchmark.measure.Spread;
import io.termdex.benchmark.measure.Stopwatch;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "freshness",
    description = "From writing a line to finding it, with a mirror that looks each second.")
public final class FreshnessBenchmark extends Experiment {
  private static final int WRITES_PER_SECOND = 10;
  private static final int PAUSE_MILLIS = 20;
  private static final int GIVE_UP_SECONDS = 60;

  @Option(names = "--seconds", description = "How long the log is written.")
  int seconds = 600;

  @Option(names = "--lines", description = "The lines that are written each second.")
  int linesPerSecond = 1000;

  /** A write that brought the log to so many lines. */
  private record Write(long lines, Stopwatch since) {}

  @Override
  protected void run() throws Exception {
    Path folder = newFolder("logs");
    Path file = folder.resolve("app.log");
    int linesPerWrite = Math.max(1, linesPerSecond / WRITES_PER_SECOND);
    LogLines log = new LogLines();
    log.appendLines(file, linesPerWrite);
    try (Termdex termdex = startTermdex(folder)) {
      TermdexIndex index = termdex.newIndex(true);
      index.mirror(folder, "1s");
      Deque<Write> unseen = new ArrayDeque<>();
      List<Double> delays = new ArrayList<>();
      long mostSegments = 0;
      Stopwatch clock = Stopwatch.start();
      for (int writes = 0; delays.size() < seconds * WRITES_PER_SECOND; ) {
        for (; writes < Math.min(seconds, clock.seconds()) * WRITES_PER_SECOND; writes++) {
          log.appendLines(file, linesPerWrite);
          unseen.add(new Write(log.lines(), Stopwatch.start()));
        }
        long found = linesFound(index);
        while (!unseen.isEmpty() && unseen.peek().lines() <= found) {
          delays.add(unseen.remove().since().seconds());
        }
        if (!unseen.isEmpty() && unseen.peek().since().seconds() > GIVE_UP_SECONDS) {
          throw new IllegalStateException("Line " + unseen.peek().lines() + " was never found.");
        }
        mostSegments = Math.max(mostSegments, index.statistic("segmentCount"));
        Thread.sleep(PAUSE_MILLIS);
      }
      requireEqual("the number of lines", log.lines(), linesFound(index));
      delays.sort(null);
      System.out.printf(
          "delay, s: %s, p99 %.3f; %d lines; at most %d segments, and %d at the end%n",
          Spread.of(delays.stream().mapToDouble(delay -> delay)),
          delays.get(delays.size() * 99 / 100),
          log.lines(),
          mostSegments,
          index.statistic("segmentCount"));
    }
  }

  private static long linesFound(TermdexIndex index) throws Exception {
    return index.lookUp("INFO").required("documentCount").asLong();
  }
}
