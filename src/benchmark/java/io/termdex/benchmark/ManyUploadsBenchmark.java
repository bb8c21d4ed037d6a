package io.termdex.benchmark;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "many-uploads",
    description = "Segments and lookups after many one-file uploads, beside one segment.")
final class ManyUploadsBenchmark extends LoadExperiment {
  private static final int WORDS_PER_FILE = 200;
  private static final int VOCABULARY = 10_000;

  @Option(names = "--uploads", description = "Uploads, each sent when the one before has ended.")
  int uploads = 1000;

  ManyUploadsBenchmark() {
    connections = 1;
    seconds = 2;
  }

  @Override
  void run() throws Exception {
    try (Termdex termdex = startTermdex()) {
      TermdexIndex grown = termdex.newIndex(true);
      Map<String, String> files = new LinkedHashMap<>();
      Random random = new Random(1);
      Stopwatch stopwatch = Stopwatch.start();
      for (int number = 0; number < uploads; number++) {
        Map<String, String> file =
            Map.of(String.format(Locale.ROOT, "%09d.txt", number), text(random));
        grown.upload(file);
        files.putAll(file);
      }
      grown.awaitIdle();
      System.out.printf(
          Locale.ROOT,
          "%d uploads took %.1f s and left %d segments%n",
          uploads,
          stopwatch.seconds(),
          grown.statistic("segmentCount"));

      // A second index of the same files lets the two sides take turns.
      TermdexIndex compacted = termdex.newIndex(true);
      compacted.upload(files);
      compacted.compact();
      List<String> words = Words.common(compacted);
      requireSamePostings(grown, compacted, words);
      compareLoads(
          words.size() + " words",
          lookups("as left", grown, words),
          lookups("compacted", compacted, words));
    }
  }

  /** Words by Zipf's law: the logarithm of the rank is uniform. */
  private static String text(Random random) {
    return random
        .doubles(WORDS_PER_FILE)
        .mapToObj(exponent -> word((int) Math.pow(VOCABULARY, exponent)))
        .collect(Collectors.joining(" "));
  }

  private static String word(int rank) {
    return (rank < 26 ? "" : word(rank / 26)) + (char) ('a' + rank % 26);
  }
}
