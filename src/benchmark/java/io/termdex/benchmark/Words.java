package io.termdex.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Draws words to look up from an index's dictionary, the same ones on each run. */
final class Words {
  static final int RARE_DOCUMENTS = 10;

  private static final int COUNT = 2000;
  private static final Pattern PLAIN = Pattern.compile("[a-z]+");

  private Words() {}

  /** The most frequent words. */
  static List<String> common(TermdexIndex index) throws IOException, InterruptedException {
    List<String> words = plainWords(index, "sort=count&limit=10000", Long.MAX_VALUE);
    return shuffled(words.stream().limit(COUNT).toList());
  }

  /** Words of few documents, from all over the alphabet. */
  static List<String> rare(TermdexIndex index) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>();
    for (char first = 'a'; first <= 'z'; first++) {
      for (char second = 'a'; second <= 'z'; second++) {
        words.addAll(plainWords(index, "limit=100&prefix=" + first + second, RARE_DOCUMENTS));
      }
    }
    return shuffled(words).stream().limit(COUNT).toList();
  }

  /** Queries of two words, of which either may match. */
  static List<String> pairs(List<String> words) {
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
