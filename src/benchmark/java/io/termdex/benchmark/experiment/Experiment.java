package io.termdex.benchmark.experiment;

import io.termdex.benchmark.measure.Build;
import io.termdex.benchmark.measure.Comparison;
import io.termdex.benchmark.measure.Side;
import io.termdex.benchmark.sides.Jvm;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.lucene.util.IOUtils;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What all commands share: their options, a scratch folder, and the way that sides take turns. */
public abstract class Experiment implements Callable<Integer> {
  @Option(names = "--rounds", description = "Timed rounds of each side.")
  protected int rounds = 3;

  @Option(names = "--warm-ups", description = "Untimed rounds before them.")
  protected int warmUps = 1;

  @Option(names = "--heap", description = "The heap of each side.")
  protected String heap = "1g";

  @Option(
      names = "--jvm",
      paramLabel = "OPTION",
      description = "An option for the JVM of each side but Tantivy and Lucene.")
  protected List<String> jvmOptions = new ArrayList<>();

  @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A setting of Termdex.")
  protected Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "--jar", paramLabel = "JAR", description = "The jar of Termdex that is measured.")
  private Path ourJar = Termdex.JAR;

  @Spec private CommandSpec command;

  private Path scratch = Path.of("target");

  protected abstract void run() throws Exception;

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

  /** A mistake on the command line, which is shown with the command's help and no stack trace. */
  protected final ParameterException usageError(String message) {
    return new ParameterException(command.commandLine(), message);
  }

  protected final Path existingFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw usageError(folder + " is not a folder.");
    }
    return folder.toRealPath();
  }

  protected final Path newFolder(String name) throws IOException {
    return Files.createTempDirectory(scratch, name);
  }

  protected final Jvm jvm() {
    return new Jvm(Path.of(System.getProperty("java.home")), heap, jvmOptions);
  }

  protected final Termdex startTermdex(Path... readable) throws Exception {
    return startTermdex(Map.of(), readable);
  }

  protected final Termdex startTermdex(Map<String, String> overrides, Path... readable)
      throws Exception {
    return startJar(ourJar, overrides, readable);
  }

  protected final Termdex startJar(Path jar, Map<String, String> overrides, Path... readable)
      throws Exception {
    Map<String, String> all = new LinkedHashMap<>();
    all.put("termdex.storage-root", newFolder("termdex").toString());
    for (int number = 0; number < readable.length; number++) {
      all.put("termdex.allowed-paths[" + number + "]", TermdexIndex.uri(readable[number]));
    }
    all.putAll(overrides);
    all.putAll(settings);
    return Termdex.start(jvm(), jar, all);
  }

  protected final <T> Comparison<T> inTurn(Side<T> first, Side<T> second) throws Exception {
    warmUp(first, second);
    return time(first, second);
  }

  protected final <T> void warmUp(Side<T> first, Side<T> second) throws Exception {
    Comparison.inTurn(warmUps, List.of(first, second));
  }

  protected final <T> Comparison<T> time(Side<T> first, Side<T> second) throws Exception {
    return Comparison.inTurn(rounds, List.of(first, second));
  }

  /** Times the first build of JVMs that have just started. It counts as their first warm-up. */
  protected static Comparison<Build> firstBuilds(List<Side<Build>> sides) throws Exception {
    Comparison<Build> builds = Comparison.inTurn(1, undisturbed(sides));
    requireSameDocuments(builds);
    return builds;
  }

  /** Times the builds that follow {@link #firstBuilds}. */
  protected final Comparison<Build> warmBuilds(List<Side<Build>> sides) throws Exception {
    Comparison.inTurn(warmUps - 1, sides);
    return Comparison.inTurn(rounds, undisturbed(sides));
  }

  private static List<Side<Build>> undisturbed(List<Side<Build>> sides) {
    return sides.stream()
        .map(
            side ->
                new Side<Build>(
                    side.name(),
                    () -> {
                      Jvm.awaitQuiet();
                      return side.round().call();
                    }))
        .toList();
  }

  protected static void requireSameDocuments(Comparison<Build> builds) {
    Map<Long, String> sidesByCount = new LinkedHashMap<>();
    for (Comparison.Rounds<Build> side : builds.sides()) {
      side.results().forEach(build -> sidesByCount.putIfAbsent(build.documents(), side.name()));
    }
    if (sidesByCount.size() > 1) {
      throw new IllegalStateException(
          "The sides disagree on the number of documents: " + sidesByCount);
    }
  }

  public static void requireEqual(String what, Object first, Object second) {
    if (!first.equals(second)) {
      throw new IllegalStateException(
          "The sides disagree on " + what + ": " + first + " and " + second);
    }
  }
}
