package io.termdex.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.lucene.util.IOUtils;
import picocli.CommandLine.Option;

/** What all commands share: their options, a scratch folder, and the way that sides take turns. */
abstract class Experiment implements Callable<Integer> {
  @Option(names = "--rounds", description = "Timed rounds of each side.")
  int rounds = 3;

  @Option(names = "--warm-ups", description = "Untimed rounds before them.")
  int warmUps = 1;

  @Option(names = "--heap", description = "The heap of each side.")
  String heap = "1g";

  @Option(names = "--jvm", paramLabel = "OPTION", description = "An option for each side's JVM.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A setting of Termdex.")
  Map<String, String> settings = new LinkedHashMap<>();

  private Path scratch = Path.of("target");

  abstract void run() throws Exception;

  @Override
  public final Integer call() throws Exception {
    scratch = Files.createTempDirectory("termdex-benchmark").toRealPath();
    try {
      run();
    } finally {
      IOUtils.rm(scratch);
    }
    return 0;
  }

  final Path newFolder(String name) throws IOException {
    return Files.createTempDirectory(scratch, name);
  }

  final Jvm jvm() {
    return new Jvm(heap, jvmOptions);
  }

  final Termdex startTermdex(Path... readable) throws Exception {
    return startTermdex(Map.of(), readable);
  }

  final Termdex startTermdex(Map<String, String> overrides, Path... readable) throws Exception {
    Map<String, String> all = new LinkedHashMap<>();
    all.put("termdex.storage-root", newFolder("termdex").toString());
    for (int number = 0; number < readable.length; number++) {
      all.put("termdex.allowed-paths[" + number + "]", "file:" + readable[number].toRealPath());
    }
    all.putAll(overrides);
    all.putAll(settings);
    return Termdex.start(jvm(), all);
  }

  /** Runs the sides alternately, so that a change in the machine's speed affects both. */
  final <T> Comparison<T> inTurn(Side<T> first, Side<T> second) throws Exception {
    warmUp(first, second);
    return time(first, second);
  }

  final <T> void warmUp(Side<T> first, Side<T> second) throws Exception {
    for (int round = 0; round < warmUps; round++) {
      first.round().call();
      second.round().call();
    }
  }

  final <T> Comparison<T> time(Side<T> first, Side<T> second) throws Exception {
    List<T> firstResults = new ArrayList<>();
    List<T> secondResults = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      firstResults.add(first.round().call());
      secondResults.add(second.round().call());
    }
    return new Comparison<>(first.name(), firstResults, second.name(), secondResults);
  }

  static void requireEqual(String what, Object first, Object second) {
    if (!first.equals(second)) {
      throw new IllegalStateException(
          "The sides disagree on " + what + ": " + first + " and " + second);
    }
  }

  /** One side of a comparison, and how to measure it once. */
  record Side<T>(String name, Callable<T> round) {}
}
