package io.termdex.query.rank;

import static io.termdex.testing.Api.encode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.termdex.index.Indexes;
import io.termdex.index.Snapshot;
import io.termdex.index.manifest.IndexName;
import io.termdex.query.Pages;
import io.termdex.query.RandomCorpus;
import io.termdex.query.RandomCorpus.Document;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Holds hits and scores to those of a plain Lucene index of the same documents. */
class RankingIT {
  private record Twins(String text, Query lucene) {}

  private record Hit(String document, float score) {}

  private static final String FIELD = "text";
  private static final Api API = SharedService.api();
  private static final String INDEX = SharedService.newIndex();
  private static final Random RANDOM = new Random(5);
  private static final RandomCorpus CORPUS = new RandomCorpus(API, INDEX, RANDOM);
  private static List<Document> documents;
  private static IndexSearcher lucene;

  @BeforeAll
  static void build() throws IOException {
    CORPUS.add(1500, "a/1", "b/1", "b/2");
    CORPUS.add(300, "a/2", "b/3");
    CORPUS.add(50, "a/3");
    documents = CORPUS.documents("");
    Directory directory = new ByteBuffersDirectory();
    try (var writer = new IndexWriter(directory, new IndexWriterConfig(new WhitespaceAnalyzer()))) {
      for (Document document : documents) {
        writer.addDocument(
            List.of(new TextField(FIELD, String.join(" ", document.words()), Store.NO)));
      }
    }
    lucene = new IndexSearcher(DirectoryReader.open(directory));
  }

  @Test
  void theIndexHasSeveralSegmentsAndPartitions() throws IOException {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "one core builds one partition");
    Indexes indexes = SharedService.context().getBean(Indexes.class);
    try (Snapshot snapshot = indexes.acquire(new IndexName(INDEX))) {
      assertThat(snapshot.manifest().segments())
          .hasSize(3)
          .anyMatch(segment -> segment.info().partitionCount() > 1);
    }
  }

  @ParameterizedTest
  @CsvSource({"'', 1.2, 0.75", "'', 0.9, 0.4", "b/, 1.2, 0.75"})
  void randomQueries(String sourcePrefix, float k1, float b) throws IOException {
    lucene.setSimilarity(new BM25Similarity(k1, b));
    for (int round = 0; round < 60; round++) {
      Twins query = round < 40 ? query(round % 3) : alternatives(round - 38);
      List<Hit> expected = luceneHits(query.lucene, sourcePrefix);
      String target =
          "/search?snippets=false&match=tokens&limit=15&k1=%s&b=%s&%s&q=%s"
              .formatted(k1, b, CORPUS.parameters(sourcePrefix), encode(query.text));

      JsonNode first = API.get(target).json();
      List<JsonNode> pages =
          expected.size() <= 15
              ? List.of(first)
              : List.of(first, API.get(target + "&cursor=" + first.path("next").asString()).json());

      assertThat(pages)
          .as(query.text)
          .allMatch(page -> page.path("total").asInt() == expected.size());
      assertThat(hits(pages)).as(query.text).isEqualTo(expected.stream().limit(30).toList());
    }
  }

  @Test
  void aFuzzyWordRanksAsInLuceneButMatchesEveryTermInReach() throws IOException {
    lucene.setSimilarity(new BM25Similarity());
    Term word = new Term(FIELD, "abca");
    List<Hit> nearestFifty = luceneHits(new FuzzyQuery(word), "");
    int all =
        lucene.count(new FuzzyQuery(word, 2, 0, 50, true, MultiTermQuery.CONSTANT_SCORE_REWRITE));

    JsonNode page = API.get("/search?snippets=false&limit=50&q=abca~&index=" + INDEX).json();

    assertThat(page.path("total").asInt()).isEqualTo(all).isGreaterThan(nearestFifty.size());
    assertThat(hits(List.of(page))).isEqualTo(nearestFifty.subList(0, 50));
  }

  /** A boost leaves the ranking to Lucene's scorers, which skip hits. */
  @ParameterizedTest
  @ValueSource(strings = {"a", "a^2"})
  void totalsLeaveOutDeletedDocuments(String query) {
    RandomCorpus corpus = new RandomCorpus(API, SharedService.newIndex(), new Random(1));
    corpus.add(400, "1", "2", "3", "4", "5", "6", "7", "8");
    corpus.deleteSource("2");

    JsonNode page = API.get("/search?q=" + encode(query) + "&" + corpus.parameters("")).json();

    assertThat(page.path("total").asLong())
        .isGreaterThan(1000)
        .isEqualTo(
            corpus.documents("").stream().filter(each -> each.words().contains("a")).count());
  }

  private static Twins query(int depth) {
    return depth == 0 ? word() : combination(query(depth - 1), query(RANDOM.nextInt(depth)));
  }

  /** The longer lists have more words than {@link FewPostings} takes. */
  private static Twins alternatives(int count) {
    List<String> words = Stream.generate(CORPUS::word).distinct().limit(count).toList();
    var any = new BooleanQuery.Builder();
    words.forEach(word -> any.add(new TermQuery(new Term(FIELD, word)), Occur.SHOULD));
    return new Twins(String.join(" ", words), any.build());
  }

  private static Twins word() {
    String word = CORPUS.word();
    String other = CORPUS.word();
    return switch (RANDOM.nextInt(6)) {
      case 0 -> new Twins(word + "*", new PrefixQuery(new Term(FIELD, word)));
      case 1 -> new Twins(word + "-" + other, new PhraseQuery(FIELD, word, other));
      case 2 ->
          new Twins("\"%s %s\"~3".formatted(word, other), new PhraseQuery(3, FIELD, word, other));
      default -> new Twins(word, new TermQuery(new Term(FIELD, word)));
    };
  }

  private static Twins combination(Twins left, Twins right) {
    return switch (RANDOM.nextInt(4)) {
      case 0 -> join(left, Occur.MUST, " AND ", right, Occur.MUST);
      case 1 -> join(left, Occur.MUST, " NOT ", right, Occur.MUST_NOT);
      case 2 -> join(left, Occur.SHOULD, " OR ", right, Occur.SHOULD);
      default -> join(left, Occur.SHOULD, " ", right, Occur.SHOULD);
    };
  }

  private static Twins join(Twins left, Occur first, String operator, Twins right, Occur second) {
    return new Twins(
        "(" + left.text + operator + right.text + ")",
        new BooleanQuery.Builder().add(left.lucene, first).add(right.lucene, second).build());
  }

  private static List<Hit> luceneHits(Query query, String sourcePrefix) throws IOException {
    ScoreDoc[] hits = lucene.search(query, documents.size()).scoreDocs;
    return Arrays.stream(hits)
        .filter(hit -> documents.get(hit.doc).source().startsWith(sourcePrefix))
        .map(hit -> new Hit(documents.get(hit.doc).id(), hit.score))
        .toList();
  }

  private static List<Hit> hits(List<JsonNode> pages) {
    return Pages.entries(pages, "hits").stream()
        .map(hit -> new Hit(hit.path("document").asString(), (float) hit.path("score").asDouble()))
        .toList();
  }
}
