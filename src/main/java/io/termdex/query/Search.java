package io.termdex.query;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.termdex.Page;
import io.termdex.RefusedException;
import io.termdex.index.Indexes;
import io.termdex.query.bind.BoundQuery;
import io.termdex.query.bind.QueryOptions;
import io.termdex.query.fields.ShownFields;
import io.termdex.query.matches.FileLines;
import io.termdex.query.matches.LineMarker;
import io.termdex.query.matches.QuerySpans;
import io.termdex.query.postings.Match;
import io.termdex.query.rank.Ranker;
import io.termdex.query.rank.Ranking;
import io.termdex.query.rank.Searcher;
import io.termdex.query.snippet.Highlighter;
import io.termdex.query.snippet.Snippet;
import io.termdex.query.snippet.SnippetCutter;
import io.termdex.query.view.Address;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Selection;
import io.termdex.query.view.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.jspecify.annotations.Nullable;

/** Ranks documents by BM25, or orders them by a field. */
public final class Search {
  /** The parameters that decide which documents match, and in which order. */
  public record Request(
      @Nullable String text, QueryOptions options, float k1, float b, @Nullable String sortBy) {
    /** No useful k1 comes near this limit, which keeps scores from overflowing. */
    private static final int MOST_K1 = 1000;

    public Request {
      if (!(k1 >= 0 && k1 <= MOST_K1 && b >= 0 && b <= 1)) {
        throw RefusedException.invalid(
            "invalid_parameter", "k1 must lie from 0 to %d, and b from 0 to 1.".formatted(MOST_K1));
      }
    }
  }

  /** What each hit shows of its text: snippets, and how many of its first lines. */
  public record Excerpts(boolean snippets, int lines) {
    private static final int MOST_LINES = 100;

    public Excerpts {
      if (lines < 0 || lines > MOST_LINES) {
        throw RefusedException.invalid(
            "invalid_parameter", "'lines' must lie from 0 to %d.".formatted(MOST_LINES));
      }
    }
  }

  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Hit(
      @Nullable String index,
      String document,
      float score,
      List<Snippet> snippets,
      @Nullable List<LineMarker.MarkedLine> lines,
      @Nullable Boolean hasMoreLines,
      @Nullable Map<String, Object> fields) {}

  public record Hits(
      long generation,
      String parsed,
      Match match,
      long total,
      List<Hit> hits,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long leftOut,
      @Nullable String next) {}

  private final Indexes indexes;
  private final QueryLimits limits;

  public Search(Indexes indexes, QueryLimits limits) {
    this.indexes = indexes;
    this.limits = limits;
  }

  /** Finds one page of hits. They have no excerpts if their index stores no text. */
  public Hits search(Selection selection, Request request, Excerpts excerpts) throws IOException {
    try (Question question = Question.open(indexes, limits, selection, "search", request)) {
      View view = question.view();
      BoundQuery bound =
          request.text == null
              ? new BoundQuery(new MatchAllDocsQuery(), MatchAllDocsQuery::new, "")
              : question.binder().query(request.text, request.options);
      var searcher = new Searcher(view, new BM25Similarity(request.k1, request.b));
      Ranking ranking =
          request.sortBy == null
              ? Ranker.rank(searcher, bound.query(), question.scope(), question.paging())
              : sort(question, searcher, bound, request.sortBy);
      Page<Ranking.Hit> page = question.page(ranking.hits(), ranking::bookmark);

      List<Address> documents = page.items().stream().map(Ranking.Hit::document).toList();
      question.prefetch(documents, excerpts.snippets || excerpts.lines > 0);
      ShownFields fields = question.shownFields(documents);
      Map<Address, List<Snippet>> shown =
          excerpts.snippets
              ? new SnippetCutter(view).cut(Highlighter.choose(searcher, bound.query(), documents))
              : Map.of();
      Map<Address, FirstLines> firstLines =
          excerpts.lines == 0
              ? Map.of()
              : firstLines(
                  view, new QuerySpans(bound.query(), view, searcher), documents, excerpts.lines);
      List<Hit> hits = new ArrayList<>();
      for (Ranking.Hit hit : page.items()) {
        Address document = hit.document();
        FirstLines start = firstLines.get(document);
        hits.add(
            new Hit(
                document.index(),
                document.id(),
                hit.score(),
                shown.getOrDefault(document, List.of()),
                start == null ? null : start.lines,
                start == null ? null : start.hasMore,
                fields.of(document)));
      }
      return new Hits(
          view.generation(),
          bound.spelling(),
          request.options.match().under(view.indexes().get(0).settings().analysis()),
          ranking.total(),
          hits,
          question.leftOut(),
          page.next());
    }
  }

  private record FirstLines(List<LineMarker.MarkedLine> lines, boolean hasMore) {}

  /** Reads in index order, so that hits which share a chunk of text decompress it once. */
  private static Map<Address, FirstLines> firstLines(
      View view, QuerySpans matches, List<Address> documents, int most) throws IOException {
    var lines = new FileLines(view);
    var marker = new LineMarker(view, matches);
    Map<Address, FirstLines> firstLines = new TreeMap<>();
    for (Address document : new TreeSet<>(documents)) {
      if (document.segment().storesText()) {
        List<FileLines.Line> first = lines.firstLines(document, most + 1);
        firstLines.put(
            document,
            new FirstLines(
                marker.mark(first.subList(0, Math.min(most, first.size()))), first.size() > most));
      }
    }
    return firstLines;
  }

  private static Ranking sort(Question question, Searcher searcher, BoundQuery bound, String sortBy)
      throws IOException {
    Query query = bound.unscored().get();
    Criterion hits =
        query instanceof MatchAllDocsQuery ? Criterion.EVERYTHING : searcher.matching(query);
    return scored(
        question.sorted(hits, sortBy), searcher.prepare(bound.query(), ScoreMode.COMPLETE));
  }

  /** Only the hits that were kept are scored. */
  private static Ranking scored(Ranking ranking, Searcher.Prepared query) throws IOException {
    Map<Address, Float> scores = new TreeMap<>();
    ranking.hits().forEach(hit -> scores.put(hit.document(), 0f));
    Scorer scorer = null;
    int segment = -1;
    for (Map.Entry<Address, Float> hit : scores.entrySet()) {
      if (scorer == null || segment != hit.getKey().segment().number()) {
        segment = hit.getKey().segment().number();
        scorer = requireNonNull(query.scorer(hit.getKey().segment()));
      }
      scorer.iterator().advance(hit.getKey().docId());
      hit.setValue(scorer.score());
    }
    return new Ranking(
        ranking.hits().stream()
            .map(hit -> new Ranking.Hit(hit.document(), requireNonNull(scores.get(hit.document()))))
            .toList(),
        ranking.total());
  }
}
