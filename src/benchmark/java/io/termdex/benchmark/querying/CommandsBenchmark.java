package io.termdex.benchmark.querying;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.termdex.benchmark.experiment.Experiment;
import io.termdex.benchmark.input.LogLines;
import io.termdex.benchmark.measure.Spread;
import io.termdex.benchmark.measure.Stopwatch;
import io.termdex.benchmark.sides.Project;
import io.termdex.benchmark.sides.Termdex;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "commands",
    description = "Whole processes that count and grep a rare word, beside the service's start.")
public final class CommandsBenchmark extends Experiment {
  private static final String RARE = "corrupt";
  private static final String SERVICE = "the service's start";
  private static final String JAVA_HOME = System.getProperty("java.home");
  private static final List<String> SCRIPT = List.of(Project.file("bin/termdex").toString());
  private static final List<String> JAVA_JAR =
      List.of(JAVA_HOME + "/bin/java", "-jar", Termdex.JAR.toString());
  private static final int MOST_SECONDS_TO_ARCHIVE = 300;

  @Option(names = "--gigabytes", description = "The size of the logs.")
  double gigabytes = 1;

  private Path root = Path.of("");
  private Path cache = Path.of("");

  @Override
  protected void run() throws Exception {
    root = newFolder("root");
    cache = newFolder("cache");
    Path logs = newFolder("logs");
    long lines =
        LogLines.writeBytes(logs, (long) (gigabytes * 1e9)).linesByWord().getOrDefault(RARE, 0L);
    if (lines == 0) {
      throw usageError("Logs this small lack the rare word. Give more --gigabytes.");
    }
    var unused = outputOf(SCRIPT, "index", logs.toString());

    Stopwatch first = Stopwatch.start();
    System.out.printf("the first count, with no archive: %.2f s%n", count(SCRIPT, lines));
    awaitArchive(first);
    System.out.printf("the archive is ready after %.1f s%n", first.seconds());

    Map<String, Callable<Double>> sides = new LinkedHashMap<>();
    sides.put(SERVICE, this::startService);
    sides.put("termdex count", () -> count(SCRIPT, lines));
    sides.put("termdex grep", () -> grep(SCRIPT, lines));
    sides.put("java -jar count", () -> count(JAVA_JAR, lines));
    sides.put("java -jar grep", () -> grep(JAVA_JAR, lines));
    Map<String, Spread> times = takeTurns(sides);
    double service = requireNonNull(times.get(SERVICE)).median();
    times.forEach(
        (name, seconds) ->
            System.out.printf(
                "%s: %s s, %.2f of the service's start%n",
                name, seconds, seconds.median() / service));
  }

  private Map<String, Spread> takeTurns(Map<String, Callable<Double>> sides) throws Exception {
    Map<String, List<Double>> seconds = new LinkedHashMap<>();
    for (int round = -warmUps; round < rounds; round++) {
      for (Map.Entry<String, Callable<Double>> side : sides.entrySet()) {
        double taken = side.getValue().call();
        if (round >= 0) {
          seconds.computeIfAbsent(side.getKey(), name -> new ArrayList<>()).add(taken);
        }
      }
    }
    Map<String, Spread> spreads = new LinkedHashMap<>();
    seconds.forEach((name, all) -> spreads.put(name, Spread.of(all.stream().mapToDouble(s -> s))));
    return spreads;
  }

  /** From {@code java -jar} to the first answer. */
  private double startService() throws Exception {
    Stopwatch stopwatch = Stopwatch.start();
    try (Termdex unused =
        Termdex.start(jvm(), Termdex.JAR, Map.of("termdex.storage-root", root.toString()))) {
      return stopwatch.seconds();
    }
  }

  private double count(List<String> launcher, long lines) throws Exception {
    Stopwatch stopwatch = Stopwatch.start();
    String output = outputOf(launcher, "count", RARE);
    double seconds = stopwatch.seconds();
    requireEqual("the count", lines, Long.parseLong(output.split("\t", -1)[1]));
    return seconds;
  }

  private double grep(List<String> launcher, long lines) throws Exception {
    Stopwatch stopwatch = Stopwatch.start();
    String output = outputOf(launcher, "grep", RARE);
    double seconds = stopwatch.seconds();
    requireEqual("the number of lines", lines, output.lines().count());
    return seconds;
  }

  private void awaitArchive(Stopwatch since) throws Exception {
    while (since.seconds() < MOST_SECONDS_TO_ARCHIVE) {
      Thread.sleep(200);
      try (Stream<Path> copies = Files.list(cache.resolve("termdex"))) {
        if (copies.anyMatch(copy -> Files.exists(copy.resolve("classes.jsa")))) {
          return;
        }
      }
    }
    throw new IOException("The script made no class-data archive.");
  }

  private String outputOf(List<String> launcher, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(launcher);
    Collections.addAll(command, arguments);
    command.add("--root=" + root);
    var builder = new ProcessBuilder(command).redirectError(Redirect.INHERIT);
    builder.environment().put("JAVA_HOME", JAVA_HOME);
    builder.environment().put("XDG_CACHE_HOME", cache.toString());
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command + " exited with status " + process.exitValue());
    }
    return output;
  }
}
