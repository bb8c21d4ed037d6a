package io.termdex.benchmark.querying;

import static io.termdex.benchmark.sides.Server.encode;

import io.termdex.benchmark.experiment.InputOptions;
import io.termdex.benchmark.experiment.TwoJarsExperiment;
import io.termdex.benchmark.experiment.Words;
import io.termdex.benchmark.input.Corpus;
import io.termdex.benchmark.measure.Comparison;
import io.termdex.benchmark.measure.Spread;
import io.termdex.benchmark.measure.Stopwatch;
import io.termdex.benchmark.sides.Jvm;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "requests",
    description =
        "Snippets, searches, sourcePrefix, identifiers, addresses and a lookup after a delete, beside another jar.")
public final class RequestsBenchmark extends TwoJarsExperiment {
  private static final int SHOWN_DISAGREEMENTS = 10;
  private static final double MOST_DISAGREEING = 0.1;

  @Mixin InputOptions input;

  @Option(
      names = "--words",
      description = "How many of the most frequent words and identifiers to draw from.")
  int wordCount = 2000;

  @Option(names = "--seconds", description = "The length of a round.")
  double seconds = 1;

  private final Set<String> disagreements = new LinkedHashSet<>();
  private final Set<String> compared = new LinkedHashSet<>();

  RequestsBenchmark() {
    warmUps = 2;
  }

  @Override
  protected void run() throws Exception {
    Path folder = input.prepare(this);
    try (Termdex otherService = startOtherJar(Map.of(), folder);
        Termdex ourService = startTermdex(folder)) {
      Pair pair = new Pair(ourService.newIndex(true), otherService.newIndex(true));
      for (TermdexIndex index : pair.both()) {
        index.add(folder, input.unit());
        index.awaitIdle();
      }
      compareAll(pair, folder);
    }
    String report =
        "The jars disagree on %d of %d requests%s"
            .formatted(
                disagreements.size(),
                compared.size(),
                disagreements.stream()
                    .limit(SHOWN_DISAGREEMENTS)
                    .map("\n  "::concat)
                    .collect(Collectors.joining()));
    // Versions of an analyzer differ on a few characters, such as ™, and so on a few words.
    if (disagreements.size() > MOST_DISAGREEING * compared.size()) {
      throw new IllegalStateException(report);
    }
    System.out.println(report);
  }

  /** Each service has one index, and both have the same name, so a target fits either. */
  private void compareAll(Pair pair, Path folder) throws Exception {
    TermdexIndex index = pair.ours();
    Corpus corpus = Corpus.under(folder);
    List<String> words = Words.common(index, wordCount);
    if (words.size() < 3) {
      throw usageError(
          "There are too few words to look up. Give a larger folder, or more --words.");
    }
    List<String> lookups = words.stream().map(index::lookupTarget).toList();
    List<String> queries = Words.pairs(words);
    compare("a lookup", pair, lookups);
    compare(
        "a lookup with snippets",
        pair,
        lookups.stream().map(lookup -> lookup + "&snippets=true").toList());
    compare("a search without snippets", pair, queries.stream().map(index::searchTarget).toList());
    compare(
        "a search as it comes",
        pair,
        queries.stream().map(query -> index.target("/search", "q=" + encode(query))).toList());
    compare("a lookup with sourcePrefix", pair, withPrefixes(lookups, folder, corpus));
    compare(
        "an identifier",
        pair,
        Words.identifiers(corpus, wordCount).stream().map(index::lookupTarget).toList());
    compare(
        "an address",
        pair,
        Words.addresses(corpus, wordCount).stream().map(index::lookupTarget).toList());
    String document = index.lookUp(words.get(0)).requiredAt("/postings/0/document").asString();
    for (TermdexIndex side : pair.both()) {
      side.deleteDocument(document);
      side.awaitIdle();
    }
    compare("a common word after one delete", pair, lookups);
  }

  /**
   * Each prefix is the entry of the folder that holds a random file, so large ones come oftener.
   */
  private static List<String> withPrefixes(List<String> lookups, Path folder, Corpus corpus)
      throws IOException {
    Random random = new Random(1);
    List<String> targets = new ArrayList<>();
    for (String lookup : lookups) {
      Path file = corpus.files().get(random.nextInt(corpus.files().size()));
      Path entry = folder.resolve(folder.relativize(file).getName(0));
      targets.add(
          lookup
              + "&sourcePrefix="
              + encode(TermdexIndex.uri(entry) + (entry.equals(file) ? "" : "/")));
    }
    return targets;
  }

  /** Half of the targets warm the JVMs up and the others are timed, so that no cache is warmed. */
  private void compare(String what, Pair pair, List<String> targets) throws Exception {
    if (targets.size() < 2) {
      System.out.println(what + ": the input has too few to ask for");
      return;
    }
    List<String> forWarmUp = targets.subList(0, targets.size() / 2);
    for (TermdexIndex side : pair.both()) {
      Iterator<String> next = cycle(forWarmUp);
      Stopwatch.meanSecondsOf(() -> side.server().read(next.next()), warmUps * seconds);
    }
    Jvm.awaitQuiet();
    Iterator<String> timed = cycle(targets.subList(forWarmUp.size(), targets.size()));
    List<double[]> ours = new ArrayList<>();
    List<double[]> other = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      DoubleStream.Builder ourMillis = DoubleStream.builder();
      DoubleStream.Builder otherMillis = DoubleStream.builder();
      Stopwatch stopwatch = Stopwatch.start();
      do {
        String target = timed.next();
        Answer ourAnswer = Answer.to(target, pair.ours().server());
        Answer otherAnswer = Answer.to(target, pair.other().server());
        ourMillis.add(ourAnswer.millis());
        otherMillis.add(otherAnswer.millis());
        check(target, pair, ourAnswer, otherAnswer);
      } while (stopwatch.seconds() < seconds);
      ours.add(ourMillis.build().toArray());
      other.add(otherMillis.build().toArray());
    }
    Comparison<double[]> millis = Comparison.of(THIS_JAR, ours, otherName(), other);
    millis.printTime(what + ", mean ms", round -> DoubleStream.of(round).average().orElseThrow());
    millis.printTime(what + ", median ms", round -> Spread.of(DoubleStream.of(round)).median());
  }

  private void check(String target, Pair pair, Answer ours, Answer other) throws IOException {
    // A jar that does not index punctuation finds "mutex lock" for mutex_lock as well.
    Answer comparable =
        other.ignoredPunctuation()
            ? Answer.to(target + "&match=tokens", pair.ours().server())
            : ours;
    compared.add(target);
    if (!comparable.agreesWith(other)) {
      disagreements.add(target);
    }
  }

  private static Iterator<String> cycle(List<String> targets) {
    return Stream.iterate(0, number -> (number + 1) % targets.size()).map(targets::get).iterator();
  }

  private record Pair(TermdexIndex ours, TermdexIndex other) {
    List<TermdexIndex> both() {
      return List.of(ours, other);
    }
  }
}
