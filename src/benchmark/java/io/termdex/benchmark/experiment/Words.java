package io.termdex.benchmark.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.benchmark.input.Corpus;
import io.termdex.benchmark.sides.TermdexIndex;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Draws words to look up from an index's dictionary, the same ones on each run. */
public final class Words {
  public static final int RARE_DOCUMENTS = 10;

  private static final int COUNT = 2000;
  private static final Pattern PLAIN = Pattern.compile("[a-z]+");

  private static final Pattern IDENTIFIER =
      Pattern.compile("\\b[a-z]{1,30}+(_[a-z]{1,30}+){1,4}\\b");
  private static final Pattern ADDRESS = Pattern.compile("\\b[0-9]{1,3}+(\\.[0-9]{1,3}+){3}\\b");
  private static final int SAMPLED_FILES = 2000;
  private static final int SAMPLED_BYTES = 20_000;

  private Words() {}

  /** The most frequent words. */
  public static List<String> common(TermdexIndex index) throws IOException, InterruptedException {
    return common(index, COUNT);
  }

  public static List<String> common(TermdexIndex index, int count)
      throws IOException, InterruptedException {
    List<String> words = plainWords(index, "sort=count&limit=10000", Long.MAX_VALUE);
    return shuffled(words.stream().limit(count).toList());
  }

  /**
   * The identifiers with underscores that are in the most files of a sample. They come from the
   * text, since the dictionary has only their parts.
   */
  public static List<String> identifiers(Corpus corpus, int count) throws IOException {
    return widespread(IDENTIFIER, corpus, count);
  }

  /** The same for addresses of IPv4. */
  public static List<String> addresses(Corpus corpus, int count) throws IOException {
    return widespread(ADDRESS, corpus, count);
  }

  private static List<String> widespread(Pattern word, Corpus corpus, int count)
      throws IOException {
    Map<String, Integer> files = new TreeMap<>();
    for (Path file : corpus.sample(SAMPLED_FILES)) {
      try (InputStream input = Files.newInputStream(file)) {
        word.matcher(new String(input.readNBytes(SAMPLED_BYTES), UTF_8))
            .results()
            .map(MatchResult::group)
            .distinct()
            .forEach(found -> files.merge(found, 1, Integer::sum));
      }
    }
    return shuffled(
        files.entrySet().stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
            .limit(count)
            .map(Map.Entry::getKey)
            .toList());
  }

  /** Words of few documents, from all over the alphabet. */
  public static List<String> rare(TermdexIndex index) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>();
    for (char first = 'a'; first <= 'z'; first++) {
      for (char second = 'a'; second <= 'z'; second++) {
        words.addAll(plainWords(index, "limit=100&prefix=" + first + second, RARE_DOCUMENTS));
      }
    }
    return shuffled(words).stream().limit(COUNT).toList();
  }

  /** Queries of two words, of which either may match. */
  public static List<String> pairs(List<String> words) {
    return IntStream.range(1, words.size())
        .mapToObj(second -> words.get(second - 1) + " " + words.get(second))
        .toList();
  }

  private static List<String> plainWords(TermdexIndex index, String parameters, long maxDocuments)
      throws IOException, InterruptedException {
    JsonNode terms = index.server().get(index.target("/terms", parameters)).required("terms");
    return terms
        .valueStream()
        .filter(term -> term.required("documentCount").asLong() <= maxDocuments)
        .map(term -> term.required("term").asString())
        .filter(PLAIN.asMatchPredicate())
        .toList();
  }

  private static List<String> shuffled(List<String> words) {
    List<String> copy = new ArrayList<>(words);
    Collections.shuffle(copy, new Random(1));
    return copy;
  }
}
