package io.termdex.benchmark.querying;

import static io.termdex.benchmark.sides.Server.encode;
import static java.util.stream.Collectors.joining;

import io.termdex.benchmark.experiment.InputOptions;
import io.termdex.benchmark.experiment.TwoJarsExperiment;
import io.termdex.benchmark.experiment.Words;
import io.termdex.benchmark.input.Table;
import io.termdex.benchmark.measure.Comparison;
import io.termdex.benchmark.measure.Side;
import io.termdex.benchmark.measure.Stopwatch;
import io.termdex.benchmark.sides.Jvm;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "features",
    description = "Each kind of request, the first and then warm, beside another jar.")
public final class FeaturesBenchmark extends TwoJarsExperiment {
  /** In a target, A and B stand for frequent words, P for the start of A, and D for a document. */
  private static final Map<String, String> OF_TEXT = new LinkedHashMap<>();

  /** Requests to an index of {@link Table#EVENTS}. */
  private static final Map<String, String> OF_EVENTS = new LinkedHashMap<>();

  static {
    OF_TEXT.put("a lookup", "/terms/{A}?");
    OF_TEXT.put("with positions", "/terms/{A}?positions=true");
    OF_TEXT.put("with snippets", "/terms/{A}?snippets=true");
    OF_TEXT.put("by count", "/terms/{A}?sort=count");
    OF_TEXT.put("with a filter", "/terms/{A}?filter=file.modified:%3E2000-01-01");
    OF_TEXT.put("a phrase", "/terms/{A}%20{B}?");
    OF_TEXT.put("a search", "/search?q={A}+{B}");
    OF_TEXT.put("a filtered search", "/search?q={A}+{B}&filter=file.modified:%3E2000-01-01");
    OF_TEXT.put("a prefix search", "/search?q={P}*");
    OF_TEXT.put("a fuzzy search", "/search?q={A}~");
    OF_TEXT.put("a leading wildcard", "/search?q=*{A}");
    OF_TEXT.put("a sorted search", "/search?q={A}&sortBy=-file.modified");
    OF_TEXT.put("matches", "/matches?word={A}");
    OF_TEXT.put("counts by a field", "/counts?word={A}&by=file.name");
    OF_TEXT.put("the fields", "/fields?");
    OF_TEXT.put("terms by prefix", "/terms?prefix={P}");
    OF_TEXT.put("the commonest terms", "/terms?sort=count");
    OF_TEXT.put("the documents", "/documents?");
    OF_TEXT.put("a document's text", "/documents/text?id={D}");
    OF_TEXT.put("a document's terms", "/documents/terms?id={D}");
    OF_TEXT.put("an export as CIFF", "/export?format=ciff");

    OF_EVENTS.put("a rare word in a range", "/terms/deadlock?filter=bytes:%3E50000");
    OF_EVENTS.put("a common word in a range", "/terms/ms?filter=bytes:%3E50000");
    OF_EVENTS.put("a search in a range", "/search?q=wrote+block&filter=bytes:%3E50000");
    OF_EVENTS.put("a word in a field", "/search?q=level:error");
    OF_EVENTS.put("a day by host", "/counts?by=host&filter=time:2026-11-02");
    OF_EVENTS.put("a level by host", "/counts?by=host&filter=level:error");
    OF_EVENTS.put("all by hour", "/counts?by=time&interval=hour");
    OF_EVENTS.put("the newest errors", "/search?q=level:error&sortBy=-time&limit=100");
    OF_EVENTS.put("one value", "/counts?by=level&filter=bytes:=0");
    OF_EVENTS.put("a list of 100 values", "/counts?by=level&filter=" + listOf(100));
  }

  @Mixin InputOptions input;

  @Option(names = "--seconds", description = "The length of a round, and of a warm-up.")
  double seconds = 0.2;

  @Option(names = "--events", description = "The rows of the table that fields are asked of.")
  long events = 500_000;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "REQUEST",
      description = "What to time, by its name in the output.")
  List<String> only = List.of();

  FeaturesBenchmark() {
    warmUps = 8;
    rounds = 5;
  }

  @Override
  protected void run() throws Exception {
    List<String> names =
        Stream.concat(OF_TEXT.keySet().stream(), OF_EVENTS.keySet().stream()).toList();
    if (!names.containsAll(only)) {
      throw usageError("--only takes these requests: " + String.join(", ", names));
    }
    Path folder = input.prepare(this);
    Path table = Table.EVENTS.file(newFolder("table"), events, Table.Format.JSONL);
    try (Termdex other = startOtherJar(Map.of(), folder, table);
        Termdex ours = startTermdex(folder, table)) {
      List<TermdexIndex> texts = List.of(ours.newIndex(true), other.newIndex(true));
      once("the import", texts, index -> index.add(folder, input.unit()));
      List<String> words =
          Words.common(texts.get(0)).stream().filter(word -> word.length() > 2).toList();
      String document =
          texts.get(0).lookUp(words.get(0)).requiredAt("/postings/0/document").asString();
      for (Map.Entry<String, String> read : chosen(OF_TEXT)) {
        repeated(read.getKey(), texts, read.getValue().replace("{D}", encode(document)), words);
      }

      if (!chosen(OF_EVENTS).isEmpty()) {
        List<TermdexIndex> tables = List.of(ours.newIndex(true), other.newIndex(true));
        once("the import of the table", tables, index -> index.buildFromRows(table));
        for (Map.Entry<String, String> read : chosen(OF_EVENTS)) {
          repeated(read.getKey(), tables, read.getValue(), words);
        }
      }

      if (only.isEmpty()) {
        once("the same import again", texts, index -> index.add(folder, input.unit()));
        once("an upload", texts, index -> index.upload(Map.of("a.txt", "map the words")));
        once("a deletion", texts, index -> index.deleteDocument(document));
        once("a compaction", texts, TermdexIndex::compact);
      }
    }
  }

  private List<Map.Entry<String, String>> chosen(Map<String, String> reads) {
    return reads.entrySet().stream()
        .filter(read -> only.isEmpty() || only.contains(read.getKey()))
        .toList();
  }

  @FunctionalInterface
  private interface Work {
    void on(TermdexIndex index) throws Exception;
  }

  private void once(String what, List<TermdexIndex> both, Work work) throws Exception {
    List<Side<Double>> sides = new ArrayList<>();
    for (TermdexIndex index : both) {
      sides.add(
          new Side<>(
              sides.isEmpty() ? THIS_JAR : otherName(),
              () -> {
                Jvm.awaitQuiet();
                Stopwatch stopwatch = Stopwatch.start();
                work.on(index);
                double took = stopwatch.seconds();
                index.awaitIdle();
                return took;
              }));
    }
    Comparison.inTurn(1, sides).printTime(what + ", ms", took -> 1000 * took);
  }

  /** In a round the two jars get the same requests by turns, and each goes first as often. */
  private void repeated(String what, List<TermdexIndex> both, String target, List<String> words)
      throws Exception {
    List<List<Double>> means = List.of(new ArrayList<>(), new ArrayList<>());
    int turn = 0;
    for (int round = -warmUps - 1; round < rounds; round++) {
      if (round == 0) {
        Jvm.awaitQuiet(); // A JVM that is still compiling would slow the other one too.
      }
      double[] sums = new double[both.size()];
      int requests = 0;
      Stopwatch stopwatch = Stopwatch.start();
      do {
        String asked = withWords(target, words, turn++);
        for (int place = 0; place < both.size(); place++) {
          int side = (turn + place) % both.size();
          TermdexIndex index = both.get(side);
          String full = asked.replace("?", "?index=" + index.name() + "&");
          sums[side] += Stopwatch.secondsOf(() -> index.server().drain(full));
        }
        requests++;
      } while (turn > 1 && stopwatch.seconds() < seconds);
      if (turn == 1) {
        print(what + ", first", List.of(sums[0]), List.of(sums[1]));
      }
      for (int side = 0; round >= 0 && side < both.size(); side++) {
        means.get(side).add(sums[side] / requests);
      }
    }
    print(what + ", warm", means.get(0), means.get(1));
  }

  private void print(String what, List<Double> ours, List<Double> other) {
    Comparison.of(THIS_JAR, ours, otherName(), other).printTime(what + ", ms", took -> 1000 * took);
  }

  private static String withWords(String target, List<String> words, int turn) {
    String word = words.get(turn % words.size());
    return target
        .replace("{A}", word)
        .replace("{B}", words.get((turn + 1) % words.size()))
        .replace("{P}", word.substring(0, 3));
  }

  private static String listOf(int values) {
    return IntStream.range(0, values).mapToObj(n -> "bytes:=" + n).collect(joining("+OR+"));
  }
}
