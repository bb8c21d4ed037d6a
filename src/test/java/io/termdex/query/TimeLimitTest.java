package io.termdex.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.RefusedException;
import io.termdex.analysis.Analysis;
import io.termdex.index.Indexes;
import io.termdex.index.Snapshot;
import io.termdex.index.manifest.IndexName;
import io.termdex.query.bind.QueryOptions;
import io.termdex.query.postings.Match;
import io.termdex.query.postings.Phrase;
import io.termdex.query.postings.PhraseStarts;
import io.termdex.query.postings.Span;
import io.termdex.query.postings.TermSetQuery;
import io.termdex.query.rank.Ranker;
import io.termdex.query.rank.Searcher;
import io.termdex.query.snippet.Highlighter;
import io.termdex.query.view.Address;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.IndexChoice;
import io.termdex.query.view.Paging;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Scope;
import io.termdex.query.view.Selection;
import io.termdex.query.view.View;
import io.termdex.segment.postings.PostingsField;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.WildcardQuery;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class TimeLimitTest {
  @Test
  void aQueryOutOfTimeIsAnErrorAndNeverAShortAnswer() {
    String index = SharedService.newIndex();
    SharedService.api().add(index, Upload.of("a.txt", "one two"));
    Indexes indexes = SharedService.context().getBean(Indexes.class);
    QueryLimits noTime = new QueryLimits(1024, 32, Duration.ZERO);
    Selection all = new Selection(IndexChoice.of(new IndexName(index)), 10, null);
    var lookup =
        new TermLookup.Request("one two", Match.EXACT, TermLookup.Order.INDEX, false, false);
    var search = new Search.Request("one", QueryOptions.DEFAULTS, 1.2f, 0.75f, null);

    for (ThrowingCallable query :
        List.<ThrowingCallable>of(
            () -> new TermLookup(indexes, noTime).lookUp(all, lookup, found -> {}),
            () -> new TermListing(indexes, noTime).list(all, "", TermListing.Order.COUNT),
            () -> new DocumentListing(indexes, noTime).list(all, null),
            () -> new Search(indexes, noTime).search(all, search, new Search.Excerpts(false, 0)))) {
      assertThatThrownBy(query)
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining("termdex.limits.query.time");
    }
  }

  @Test
  void aSearchIsTimedWhileItFindsNothing() throws IOException {
    String index = SharedService.newIndex();
    String variants =
        IntStream.range(0, 100).mapToObj(number -> "word" + number).collect(joining(" "));
    String text = "one x two x ".repeat(100_000) + variants;
    SharedService.api().add(index, Upload.of("a.txt", text), Upload.of("b.txt", "other"));

    assertThat(hitsWithinFiftyLooksAtTheClock(index, new TermQuery(term("one")))).isEqualTo(1);
    for (Query slow :
        List.of(
            Phrase.of("one two", Analysis.STANDARD).query(0),
            Phrase.of("one one", Analysis.STANDARD).query(1),
            new ConstantScoreQuery(Phrase.of("one two", Analysis.STANDARD).query(0)),
            new FuzzyQuery(term("word")),
            TermSetQuery.matching(new WildcardQuery(term("*absent"))),
            TermSetQuery.startingWith("word"))) {
      assertThatThrownBy(() -> hitsWithinFiftyLooksAtTheClock(index, slow), "%s", slow)
          .hasMessageContaining("termdex.limits.query.time");
    }
  }

  private static Term term(String text) {
    return new Term(PostingsField.TEXT.luceneName(), text);
  }

  @Test
  void wordsThatNeverMeetAreTimedWithinASegment() throws IOException {
    String index = addLines("one\ntwo\n".repeat(30_000));
    Query both =
        new BooleanQuery.Builder()
            .add(new TermQuery(term("one")), Occur.MUST)
            .add(new TermQuery(term("two")), Occur.MUST)
            .build();
    Phrase phrase = Phrase.of("one two", Analysis.STANDARD);

    for (ThrowingCallable slow :
        List.<ThrowingCallable>of(
            () -> hitsWithinFiftyLooksAtTheClock(index, both),
            () -> hitsWithinFiftyLooksAtTheClock(index, new ConstantScoreQuery(both)),
            () -> withinLooksAtTheClock(50, index, view -> Scope.of(view).totals(phrase)))) {
      assertThatThrownBy(slow).hasMessageContaining("termdex.limits.query.time");
    }
  }

  @Test
  void snippetsOfAPrefixCostItsTermsPlusTheHitsAndNotTheirProduct() throws IOException {
    int count = 2000;
    String index =
        addLines(IntStream.range(0, count).mapToObj(line -> "x a" + line).collect(joining("\n")));

    // Each term takes one look, and so do 256 steps. A step for each pair would take 15,625 more.
    Map<Address, List<Span>> matches =
        withinLooksAtTheClock(
            count + 100,
            index,
            view ->
                Highlighter.choose(
                    new Searcher(view),
                    TermSetQuery.startingWith("a"),
                    IntStream.range(0, count).mapToObj(view.segments().get(0)::address).toList()));

    assertThat(matches.values()).hasSize(count).containsOnly(List.of(new Span(1, 1)));
  }

  private static String addLines(String text) {
    String index = SharedService.newIndex();
    Api api = SharedService.api();
    api.succeeded(api.upload("/documents?unit=line&index=" + index, Upload.of("a.txt", text)));
    return index;
  }

  @CanIgnoreReturnValue
  private static long hitsWithinFiftyLooksAtTheClock(String index, Query query) throws IOException {
    return withinLooksAtTheClock(
        50,
        index,
        view ->
            Ranker.rank(
                    new Searcher(view),
                    query,
                    Scope.of(view),
                    new Paging(new Selection(IndexChoice.DEFAULT, 10, null)))
                .total());
  }

  @CanIgnoreReturnValue
  private static <T> T withinLooksAtTheClock(int looks, String index, IOFunction<View, T> work)
      throws IOException {
    var deadline = new Deadline(Duration.ofNanos(looks), new AtomicLong()::incrementAndGet);
    Indexes indexes = SharedService.context().getBean(Indexes.class);
    try (View view = View.open(indexes, IndexChoice.of(new IndexName(index)), deadline)) {
      return work.apply(view);
    }
  }

  @Test
  void countingAPhraseCanEndWithinOneDocument() throws IOException {
    String index = SharedService.newIndex();
    SharedService.api().add(index, Upload.of("a.txt", "one ".repeat(5000) + "two"));
    Indexes indexes = SharedService.context().getBean(Indexes.class);
    try (Snapshot snapshot = indexes.acquire(new IndexName(index))) {
      Phrase phrase = Phrase.of("one two", Analysis.STANDARD);
      var afterOneLook = new Deadline(Duration.ofNanos(2), new AtomicLong()::incrementAndGet);
      var matcher = new PhraseStarts(phrase, snapshot.segments().get(0), afterOneLook);
      matcher.candidates().nextDoc();
      matcher.enterCandidate();

      assertThatThrownBy(matcher::nextPosition).hasMessageContaining("termdex.limits.query.time");
    }
  }
}
