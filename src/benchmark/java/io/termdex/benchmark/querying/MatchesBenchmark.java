package io.termdex.benchmark.querying;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.benchmark.experiment.Experiment;
import io.termdex.benchmark.input.Corpus;
import io.termdex.benchmark.input.LogLines;
import io.termdex.benchmark.input.Unit;
import io.termdex.benchmark.measure.Side;
import io.termdex.benchmark.measure.Stopwatch;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "matches",
    description = "The lines that hold a rare or a common word, beside ripgrep.")
public final class MatchesBenchmark extends Experiment {
  private static final String RARE_WORD = "needle";

  /** It is on a fifth of the lines. */
  private static final String COMMON_WORD = "session";

  private static final int LINES = 100;
  private static final double ROUND_SECONDS = 0.2;

  @Option(names = "--gigabytes", description = "The size of the logs.")
  double gigabytes = 4;

  @Option(names = "--unit", description = "What a document is.")
  Unit unit = Unit.FILE;

  @Option(
      names = "--one-file",
      description = "Join the logs, which ripgrep then reads on one core.")
  boolean isOneFile;

  MatchesBenchmark() {
    warmUps = 5;
    rounds = 7;
  }

  @Override
  protected void run() throws Exception {
    Path folder = newFolder("logs");
    LogLines.writeBytes(folder, (long) (gigabytes * 1e9));
    plantWord(folder);
    if (isOneFile) {
      join(folder);
    }
    try (Termdex termdex = startTermdex(folder)) {
      TermdexIndex index = termdex.newIndex(true);
      index.add(folder, unit);
      index.awaitIdle();
      for (String word : List.of(RARE_WORD, COMMON_WORD)) {
        String request = index.target("/matches", "format=text&word=" + word);
        Callable<InputStream> ours = () -> index.server().open(request);
        Callable<InputStream> ripgrep = () -> ripgrep(word, folder);
        LongSummaryStatistics lines = digest(ours);
        requireEqual("the lines", lines.toString(), digest(ripgrep).toString());
        inTurn(drained("Termdex", ours), drained("ripgrep", ripgrep))
            .printTime(lines.getCount() + " lines, ms", Double::doubleValue);
      }
    }
  }

  private static Side<Double> drained(String name, Callable<InputStream> answers) {
    Callable<Long> drain =
        () -> {
          try (InputStream answer = answers.call()) {
            return answer.transferTo(OutputStream.nullOutputStream());
          }
        };
    return new Side<>(name, () -> 1000 * Stopwatch.meanSecondsOf(drain, ROUND_SECONDS));
  }

  private static void join(Path folder) throws IOException {
    List<Path> files = Corpus.under(folder).files();
    try (OutputStream all = Files.newOutputStream(folder.resolve("all.log"))) {
      for (Path file : files) {
        Files.copy(file, all);
        Files.delete(file);
      }
    }
  }

  /** Puts the rare word into lines of files all through the folder. */
  private static void plantWord(Path folder) throws IOException {
    List<Path> files = Corpus.under(folder).files();
    Random random = new Random(1);
    for (int line = 0; line < LINES; line++) {
      Path file = files.get(line * files.size() / LINES);
      StringBuilder text = new StringBuilder(Files.readString(file));
      text.insert(text.indexOf(" INFO", random.nextInt(text.length() - 200)), " " + RARE_WORD);
      Files.writeString(file, text);
    }
  }

  private static InputStream ripgrep(String word, Path folder) throws IOException {
    return new ProcessBuilder(
            "rg", "--line-number", "--no-heading", "--fixed-strings", word, folder.toString())
        .start()
        .getInputStream();
  }

  /** The number of lines and the sum of their hashes, which does not depend on their order. */
  private static LongSummaryStatistics digest(Callable<InputStream> answers) throws Exception {
    try (var answer = new BufferedReader(new InputStreamReader(answers.call(), UTF_8))) {
      return answer
          .lines()
          .mapToLong(line -> line.substring(line.indexOf('/')).hashCode())
          .summaryStatistics();
    }
  }
}
