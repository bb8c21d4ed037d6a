package io.termdex.benchmark.building;

import io.termdex.benchmark.experiment.Experiment;
import io.termdex.benchmark.input.LogLines;
import io.termdex.benchmark.measure.Build;
import io.termdex.benchmark.measure.Comparison;
import io.termdex.benchmark.measure.Side;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "events",
    description = "Building logs with time and level, and with a pattern, beside plain lines.")
public final class EventsBenchmark extends Experiment {
  private static final String PATTERN =
      "^(?<time>\\S+) (?<level>[A-Z]+) (?<node>\\S+) .* in (?<ms>\\d+) ms";

  @Option(names = "--lines", description = "How many lines the generated logs have.")
  long lines = 4_000_000;

  @Override
  protected void run() throws Exception {
    Path folder = newFolder("logs");
    LogLines.writeLines(folder, lines);
    try (Termdex termdex = startTermdex(folder)) {
      compare(termdex, folder, "time and level", "");
      compare(
          termdex,
          folder,
          "a pattern",
          "&pattern=" + URLEncoder.encode(PATTERN, StandardCharsets.UTF_8));
    }
  }

  private void compare(Termdex termdex, Path folder, String name, String options) throws Exception {
    String uri = TermdexIndex.uri(folder);
    TermdexIndex checked = termdex.newIndex(true);
    checked.build(uri, options);
    requireEqual("the levels", Map.of("INFO", lines), checked.counts("by=level"));
    checked.delete();
    List<Side<Build>> sides =
        List.of(
            new Side<>(name, () -> termdex.newIndex(true).buildAndDelete(uri, options)),
            new Side<>(
                "plain lines", () -> termdex.newIndex(true).buildAndDelete(uri, "&unit=line")));
    firstBuilds(sides);
    Comparison<Build> builds = warmBuilds(sides);
    builds.printTime(name + ", warm, s", Build::seconds);
  }
}
