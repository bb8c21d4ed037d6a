package io.termdex.benchmark.querying;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.analysis.Analysis;
import io.termdex.analysis.TokenScanner;
import io.termdex.benchmark.input.Corpus;
import io.termdex.benchmark.measure.Stopwatch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Finds overlap with no index: one thread reads the corpus once, against a hash set of the texts'
 * n-grams. It has Termdex's tokenizer, a rolling hash of 64 bits, and no object for a token.
 */
final class NgramScan {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
  private static final TokenScanner.ChunkSink NO_TEXT = (text, from, to, position) -> {};

  private NgramScan() {}

  /**
   * Takes n, a file of texts and a file of paths. Prints the seconds that a warm scan took, and on
   * a second line its counts. It needs a JVM of its own, since the benchmark's compiles less well.
   */
  public static void main(String[] arguments) throws IOException {
    int n = Integer.parseInt(arguments[0]);
    List<String> texts = Files.readAllLines(Path.of(arguments[1]));
    List<Path> files = Files.readAllLines(Path.of(arguments[2])).stream().map(Path::of).toList();
    var unused = covered(texts, n, new Corpus(files).sample(1 + files.size() / 4));
    Stopwatch stopwatch = Stopwatch.start();
    List<Integer> covered = covered(texts, n, files);
    System.out.println(stopwatch.seconds());
    System.out.println(covered);
  }

  /** How many tokens of each text are covered. No text may leave a position empty. */
  private static List<Integer> covered(List<String> texts, int n, List<Path> files)
      throws IOException {
    List<List<Long>> ngrams = new ArrayList<>();
    TokenScanner ofTexts =
        Analysis.STANDARD.scanner(new Window(n, hash -> ngrams.get(ngrams.size() - 1).add(hash)));
    for (String text : texts) {
      ngrams.add(new ArrayList<>());
      byte[] bytes = text.getBytes(UTF_8);
      ofTexts.scan(bytes, 0, bytes.length, NO_TEXT);
    }
    long[] set =
        new long[8 * Integer.highestOneBit(1 + ngrams.stream().mapToInt(List::size).sum())];
    ngrams.forEach(hashes -> hashes.forEach(hash -> set[slotOf(hash, set)] = hash));
    var seen = new BitSet(set.length);
    LongConsumer marking =
        hash -> {
          int slot = slotOf(hash, set);
          if (set[slot] == hash) {
            seen.set(slot);
          }
        };
    TokenScanner ofCorpus = Analysis.STANDARD.scanner(new Window(n, marking));
    for (Path file : files) {
      try (InputStream text = Files.newInputStream(file)) {
        ofCorpus.scan(text, NO_TEXT);
      }
    }
    List<Integer> counts = new ArrayList<>();
    for (List<Long> hashes : ngrams) {
      var covered = new BitSet();
      for (int from = 0; from < hashes.size(); from++) {
        if (seen.get(slotOf(hashes.get(from), set))) {
          covered.set(from, from + n);
        }
      }
      counts.add(covered.cardinality());
    }
    return counts;
  }

  private static int slotOf(long hash, long[] set) {
    int slot = (int) ((hash * MULTIPLIER) >>> Integer.SIZE) & (set.length - 1);
    while (set[slot] != 0 && set[slot] != hash) {
      slot = (slot + 1) & (set.length - 1);
    }
    return slot;
  }

  /** Gives the hash of each n tokens in a row. */
  private static final class Window implements TokenScanner.TokenSink {
    private final long[] tokens;
    private final LongConsumer ngrams;
    private long weightOfOldest = 1;
    private long hash;
    private int oldest;
    private int inARow;
    private int nextPosition;

    Window(int n, LongConsumer ngrams) {
      this.tokens = new long[n];
      this.ngrams = ngrams;
      for (int power = 0; power < n; power++) {
        weightOfOldest *= MULTIPLIER;
      }
    }

    @Override
    public void token(byte[] bytes, int offset, int length, int position) {
      long token = length;
      for (int at = offset; at < offset + length; at++) {
        token = token * 257 + bytes[at];
      }
      token *= MULTIPLIER;
      token ^= token >>> Integer.SIZE;
      hash = hash * MULTIPLIER + token - tokens[oldest] * weightOfOldest;
      tokens[oldest] = token;
      oldest = oldest + 1 == tokens.length ? 0 : oldest + 1;
      inARow = position == nextPosition ? inARow + 1 : 1;
      nextPosition = position + 1;
      if (inARow >= tokens.length) {
        ngrams.accept(hash);
      }
    }
  }
}
