package io.termdex.benchmark.querying;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.termdex.benchmark.experiment.Experiment;
import io.termdex.benchmark.experiment.InputOptions;
import io.termdex.benchmark.measure.Comparison;
import io.termdex.benchmark.measure.Side;
import io.termdex.benchmark.measure.Stopwatch;
import io.termdex.benchmark.sides.Server;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
    name = "overlap",
    description = "Sentences in one POST beside batched GETs, and /overlap beside a scan.")
public final class OverlapBenchmark extends Experiment {
  private static final Map<String, String> NO_HURRY = Map.of("termdex.limits.query.time", "1h");
  private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]{1,20}");
  private static final int SENTENCE_WORDS = 15;
  private static final int TEXT_WORDS = 100;
  private static final int SENTENCES_IN_A_GET = 25;
  private static final int SAMPLED_FILES = 2000;
  private static final int MOST_TEXTS = 100_000;
  private static final int N = 8;

  @Mixin InputOptions input = new InputOptions();

  @Option(names = "--sentences", description = "How many are counted.")
  int sentenceCount = 10_000;

  @Option(names = "--texts", description = "How many /overlap starts with.")
  int textCount = 100;

  @Option(
      names = "--beside",
      paramLabel = "JAR",
      description = "Another jar of Termdex, which answers the GETs.")
  @Nullable Path otherJar;

  private final Random random = new Random(1);
  private final List<String> words = new ArrayList<>();

  @Override
  protected void run() throws Exception {
    Path folder = input.prepare(this);
    try (Termdex termdex = startTermdex(NO_HURRY, folder)) {
      TermdexIndex index = build(termdex, folder);
      List<Path> files = index.files();
      sampleWords(files);
      if (otherJar == null) {
        compareCounts(index, index);
      } else {
        try (Termdex other = startJar(otherJar, NO_HURRY, folder)) {
          compareCounts(index, build(other, folder));
        }
      }
      compareOverlap(index, files);
    }
  }

  private TermdexIndex build(Termdex termdex, Path folder) throws Exception {
    TermdexIndex index = termdex.newIndex(false);
    index.add(folder, input.unit());
    index.awaitIdle();
    return index;
  }

  private void compareCounts(TermdexIndex ours, TermdexIndex other) throws Exception {
    List<String> sentences = passages(sentenceCount, SENTENCE_WORDS);
    Callable<List<JsonNode>> post =
        () -> entries(ours.post("/terms", Map.of("words", sentences)), "terms");
    Callable<List<JsonNode>> gets = () -> inBatches(sentences, other);
    requireEqual("the counts", post.call(), gets.call());
    inTurn(timed("POST /terms", post), timed("batched GETs", gets))
        .printTime(sentences.size() + " sentences, s", Double::doubleValue);
  }

  private static List<JsonNode> inBatches(List<String> sentences, TermdexIndex index)
      throws Exception {
    List<JsonNode> counts = new ArrayList<>();
    for (int from = 0; from < sentences.size(); from += SENTENCES_IN_A_GET) {
      String query =
          sentences.subList(from, Math.min(sentences.size(), from + SENTENCES_IN_A_GET)).stream()
              .map(sentence -> "word=" + Server.encode(sentence))
              .collect(joining("&"));
      counts.addAll(entries(index.server().get(index.target("/terms", query)), "terms"));
    }
    return counts;
  }

  /** Doubles the texts until the scan is the quicker. */
  private void compareOverlap(TermdexIndex index, List<Path> files) throws Exception {
    for (int count = textCount; count <= MOST_TEXTS; count *= 2) {
      List<String> texts = passages(count, TEXT_WORDS);
      var body =
          Map.of(
              "n", N, "texts", texts.stream().map(text -> Map.of("id", 0, "text", text)).toList());
      Callable<List<Integer>> asking =
          () ->
              entries(index.post("/overlap", body), "texts").stream()
                  .map(entry -> entry.required("covered").asInt())
                  .toList();
      Side<Double> ours = timed("POST /overlap", asking);
      Side<Double> scan = new Side<>("a scan", () -> Double.valueOf(scan(texts, files).get(0)));
      if (count == textCount) {
        requireEqual("the covered tokens", asking.call().toString(), scan(texts, files).get(1));
        warmUp(ours, scan);
      }
      Comparison<Double> times = time(ours, scan);
      times.printTime(count + " texts, s", Double::doubleValue);
      if (Collections.min(times.sides().get(1).results())
          <= Collections.min(times.sides().get(0).results())) {
        System.out.println("The scan has caught up at " + count + " texts.");
        return;
      }
    }
    System.out.println("The scan does not catch up within one request.");
  }

  /** The lines that {@link NgramScan} prints. */
  private List<String> scan(List<String> texts, List<Path> files) throws Exception {
    Path folder = newFolder("scan");
    Process scan =
        jvm()
            .start(
                List.of(
                    "-cp",
                    System.getProperty("java.class.path"),
                    NgramScan.class.getName(),
                    Integer.toString(N),
                    Files.write(folder.resolve("texts"), texts).toString(),
                    Files.write(
                            folder.resolve("files"), files.stream().map(Path::toString).toList())
                        .toString()),
                ProcessBuilder.Redirect.PIPE);
    try (var output = scan.inputReader()) {
      List<String> lines = output.lines().toList();
      if (scan.waitFor() != 0) {
        throw new IOException("The scan exited with status " + scan.exitValue());
      }
      return lines;
    }
  }

  private void sampleWords(List<Path> files) throws IOException {
    for (int sample = 0; sample < SAMPLED_FILES; sample++) {
      try (var file = Files.newInputStream(files.get(random.nextInt(files.size())))) {
        WORD.matcher(new String(file.readNBytes(1 << 14), ISO_8859_1))
            .results()
            .map(MatchResult::group)
            .forEach(words::add);
      }
    }
    if (words.size() <= TEXT_WORDS) {
      throw usageError("The files have too few words.");
    }
  }

  /**
   * Of every ten, one is from the corpus and one has another last word. The rest are shuffled, so
   * that they are absent though all their words are present.
   */
  private List<String> passages(int count, int length) {
    List<String> passages = new ArrayList<>();
    for (int number = 0; number < count; number++) {
      int from = random.nextInt(words.size() - length);
      List<String> passage = new ArrayList<>(words.subList(from, from + length));
      if (number % 10 == 1) {
        passage.set(length - 1, words.get(random.nextInt(words.size())));
      } else if (number % 10 > 1) {
        Collections.shuffle(passage, random);
      }
      passages.add(String.join(" ", passage));
    }
    return passages;
  }

  private static List<JsonNode> entries(JsonNode answer, String list) {
    return answer.required(list).valueStream().toList();
  }

  private static Side<Double> timed(String name, Callable<?> work) {
    return new Side<>(name, () -> Stopwatch.secondsOf(work));
  }
}
