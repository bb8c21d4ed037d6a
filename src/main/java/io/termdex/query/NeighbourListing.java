package io.termdex.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.termdex.Page;
import io.termdex.index.Indexes;
import io.termdex.query.csv.CsvWriter;
import io.termdex.query.neighbours.NeighbourRequest;
import io.termdex.query.neighbours.NeighbourTable;
import io.termdex.query.neighbours.NeighbourTable.Neighbour;
import io.termdex.query.postings.Match;
import io.termdex.query.view.Bookmark;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Selection;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Answers what follows, precedes or surrounds a word or a phrase. */
public final class NeighbourListing {
  public record Request(String word, Match match, NeighbourRequest table) {}

  /** One page. Its {@code totalCount} is the occurrences of the word. */
  public record NeighbourPage(
      long totalCount,
      List<Neighbour> neighbours,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long leftOut,
      @Nullable String next) {}

  private final Indexes indexes;
  private final QueryLimits limits;

  public NeighbourListing(Indexes indexes, QueryLimits limits) {
    this.indexes = indexes;
    this.limits = limits;
  }

  public NeighbourPage list(Selection selection, Request request) throws IOException {
    try (Question question = Question.open(indexes, limits, selection, "neighbours", request)) {
      Bookmark bookmark = question.paging().bookmark();
      long listed = bookmark == null ? 0 : bookmark.key();
      NeighbourTable table = count(question, request, listed, question.paging().wanted());
      Page<Neighbour> page =
          question.page(
              IntStream.range(0, table.size()).mapToObj(table::neighbour).toList(),
              last -> Bookmark.atTerm(listed + selection.limit(), ""));
      return new NeighbourPage(table.occurrences(), page.items(), question.leftOut(), page.next());
    }
  }

  /** Streams all pages of {@link #list} as one table. */
  public void writeTable(Selection selection, Request request, Download download)
      throws IOException {
    try (Question question = Question.open(indexes, limits, selection)) {
      NeighbourTable table = count(question, request, 0, Integer.MAX_VALUE);
      question.view().memory().awaitClient();
      var csv = new CsvWriter(download.start(question.leftOut()));
      csv.row(
          request.table.isWindow()
              ? List.of("text", "count", "logDice")
              : List.of("text", "count"));
      for (int place = 0; place < table.size(); place++) {
        Neighbour neighbour = table.neighbour(place);
        csv.text(neighbour.text());
        csv.number(neighbour.count());
        if (neighbour.logDice() != null) {
          csv.literal(new BytesRef(neighbour.logDice().toString()));
        }
        csv.endRow();
      }
      csv.finish();
    }
  }

  private static NeighbourTable count(Question question, Request request, long skipped, int limit)
      throws IOException {
    return NeighbourTable.count(
        question.binder().word(request.word, request.match),
        request.table,
        question.scope(),
        skipped,
        limit);
  }
}
