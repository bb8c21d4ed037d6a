package io.termdex.query.rank;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.index.Indexes;
import io.termdex.index.manifest.IndexName;
import io.termdex.query.Pages;
import io.termdex.query.Records;
import io.termdex.query.postings.Phrase;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.IndexChoice;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Neither a filter nor the number of Lucene's readers changes a score. */
class SearcherTest {
  private static final Records RECORDS = new Records(SharedService.newIndex());

  @BeforeAll
  static void fill() {
    Random random = new Random(21);
    for (int part = 0; part < 3; part++) {
      int words = 5 + 3 * part;
      RECORDS.add(
          IntStream.range(1500 * part, 1500 * (part + 1))
              .mapToObj(
                  id ->
                      "{'id':'%d','n':%d,'text':'%s'}"
                          .formatted(
                              id,
                              id % 10,
                              random
                                  .ints(1 + random.nextInt(12), 0, words)
                                  .mapToObj(n -> "w" + n)
                                  .collect(joining(" "))))
              .toList());
    }
  }

  @Test
  void manyReadersScoreAsOne() throws IOException {
    Indexes indexes = SharedService.context().getBean(Indexes.class);
    try (View view =
        View.open(indexes, IndexChoice.of(new IndexName(RECORDS.index())), Deadline.never())) {
      assertThat(view.segments()).hasSizeGreaterThan(1);
      for (String words : List.of("w1", "w9", "w1 w6")) {
        Query query = Phrase.of(words, view.analysis()).query(0);
        assertThat(scores(view, query, 1))
            .isNotEmpty()
            .isEqualTo(scores(view, query, Integer.MAX_VALUE));
      }
    }
  }

  @Test
  void aPhraseInAPlaceKeepsItsScore() throws IOException {
    Indexes indexes = SharedService.context().getBean(Indexes.class);
    try (View view =
        View.open(indexes, IndexChoice.of(new IndexName(RECORDS.index())), Deadline.never())) {
      for (String words : List.of("w1", "w1 w2", "w2 w2 w3")) {
        Phrase phrase = Phrase.of(words, view.analysis());
        List<Float> all = scores(view, phrase.query(0), 1);
        assertThat(scores(view, phrase.queryWithin(segment -> (docId, start) -> true), 1))
            .isEqualTo(all);
        assertThat(scores(view, phrase.queryWithin(segment -> (docId, start) -> start % 2 == 0), 1))
            .isNotEmpty()
            .hasSizeLessThan(all.size())
            .isSubsetOf(all);
        assertThat(scores(view, phrase.queryWithin(segment -> null), 1)).isEmpty();
      }
    }
  }

  @Test
  void skippingByTheShortestDocumentsLosesNoHit() throws IOException {
    String index = SharedService.newIndex();
    Random random = new Random(3);
    var text = new StringBuilder();
    for (int line = 0; line < 20_000; line++) {
      int padding = random.nextInt(2000) == 0 ? random.nextInt(6) : 6 + random.nextInt(2);
      text.append(
          "w%d w%d%s\n".formatted(random.nextInt(3), 3 + random.nextInt(5), " x".repeat(padding)));
    }
    Api api = SharedService.api();
    api.succeeded(
        api.upload(
            "/documents?wait=true&unit=line&index=" + index, Upload.of("a", text.toString())));

    Indexes indexes = SharedService.context().getBean(Indexes.class);
    try (View view = View.open(indexes, IndexChoice.of(new IndexName(index)), Deadline.never())) {
      assertThat(view.segments().get(0).documents().leastLength(0, 19_999)).isBetween(2, 7);
    }
    for (String query : List.of("w1", "w1+w4", "w2+AND+w5", "w3+w4+w7")) {
      String target = "/search?snippets=false&index=" + index + "&q=" + query;
      // Nothing is skipped until a page is full.
      assertThat(api.get(target + "&limit=10").json().path("hits").valueStream().toList())
          .isEqualTo(
              api.get(target + "&limit=10000")
                  .json()
                  .path("hits")
                  .valueStream()
                  .limit(10)
                  .toList());
    }
  }

  @Test
  void aFilterKeepsTheRankingOfWhatPassesIt() {
    for (String query : List.of("w1", "w1+w2+w9", "w1+AND+w2")) {
      List<JsonNode> expected =
          ranking(query).stream()
              .filter(hit -> Integer.parseInt(hit.path("document").asString()) % 10 < 8)
              .toList();
      assertThat(expected).hasSizeGreaterThan(1000);
      assertThat(ranking(query + "&filter=" + Api.encode("n:<8"))).isEqualTo(expected);
    }
  }

  private static List<JsonNode> ranking(String query) {
    String target = "/search?snippets=false&limit=300&index=" + RECORDS.index() + "&q=" + query;
    List<JsonNode> pages = Pages.all(SharedService.api(), target);
    List<JsonNode> hits = Pages.entries(pages, "hits");
    assertThat(pages.get(0).required("total").asInt()).isEqualTo(hits.size());
    return hits;
  }

  private static List<Float> scores(View view, Query query, int documentsPerReader)
      throws IOException {
    Searcher.Prepared prepared =
        new Searcher(view, IndexSearcher.getDefaultSimilarity(), documentsPerReader)
            .prepare(query, ScoreMode.COMPLETE);
    List<Float> scores = new ArrayList<>();
    for (SegmentView segment : view.segments()) {
      Scorer scorer = prepared.scorer(segment);
      if (scorer != null) {
        DocIdSetIterator documents = scorer.iterator();
        while (documents.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
          scores.add(scorer.score());
        }
      }
    }
    return scores;
  }
}
