package io.termdex.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.termdex.Page;
import io.termdex.index.Indexes;
import io.termdex.query.bind.QueryOptions;
import io.termdex.query.counts.CountRequest;
import io.termdex.query.counts.CountTable;
import io.termdex.query.csv.CsvWriter;
import io.termdex.query.fields.IndexFields;
import io.termdex.query.view.Bookmark;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Scope;
import io.termdex.query.view.Selection;
import io.termdex.value.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers which fields an index has, and how many documents have each value. */
public final class FieldCounts {
  public record FieldEntry(String name, Kind type, long documentCount) {}

  public record FieldPage(
      List<FieldEntry> fields,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long leftOut,
      @Nullable String next) {}

  /** Which documents to group: those with a word, those that match a query, or else all. */
  public record Request(
      CountRequest table, @Nullable String word, @Nullable String query, QueryOptions options) {
    public Request {
      Question.refuseWordWithQuery(word, query);
    }
  }

  /**
   * One group's counts.
   *
   * @param value a text for one field, a list of them for several, and null for none
   * @param totalCount the word's occurrences, if a word was asked for
   * @param tokenCount the tokens of all the group's documents in scope, with the word or without
   */
  public record GroupEntry(
      @Nullable Object value,
      long documentCount,
      @Nullable Long totalCount,
      long tokenCount,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Map<String, @Nullable Object> stats) {}

  public record GroupPage(
      List<GroupEntry> groups,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long leftOut,
      @Nullable String next) {}

  private final Indexes indexes;
  private final QueryLimits limits;

  public FieldCounts(Indexes indexes, QueryLimits limits) {
    this.indexes = indexes;
    this.limits = limits;
  }

  public FieldPage fields(Selection selection) throws IOException {
    try (Question question = Question.open(indexes, limits, selection, "fields")) {
      question.binder().requireFields();
      IndexFields fields = question.binder().fields();
      Scope scope = question.scope().remembered();
      Bookmark bookmark = question.paging().bookmark();
      List<FieldEntry> found = new ArrayList<>();
      for (String name : fields.names().tailSet(bookmark == null ? "" : bookmark.term(), false)) {
        long count = IndexFields.documentCount(scope, name);
        if (count > 0
            && found.add(new FieldEntry(name, fields.type(name), count))
            && found.size() > selection.limit()) {
          break;
        }
      }
      Page<FieldEntry> page = question.page(found, last -> Bookmark.atTerm(0, last.name));
      return new FieldPage(page.items(), question.leftOut(), page.next());
    }
  }

  public GroupPage count(Selection selection, Request request) throws IOException {
    try (Question question = Question.open(indexes, limits, selection, "counts", request)) {
      Bookmark bookmark = question.paging().bookmark();
      long listed = bookmark == null ? 0 : bookmark.key();
      CountTable table = count(question, request, listed, question.paging().wanted());
      List<GroupEntry> found =
          IntStream.range(0, table.size())
              .mapToObj(place -> entryOf(table.group(place), request))
              .toList();
      Page<GroupEntry> page =
          question.page(found, last -> Bookmark.atTerm(listed + selection.limit(), ""));
      return new GroupPage(page.items(), question.leftOut(), page.next());
    }
  }

  /** Streams all pages of {@link #count} as one table, with a column for each field and number. */
  public void writeTable(Selection selection, Request request, Download download)
      throws IOException {
    try (Question question = Question.open(indexes, limits, selection)) {
      CountTable table = count(question, request, 0, Integer.MAX_VALUE);
      question.view().memory().awaitClient();
      List<String> header = new ArrayList<>(table.fields());
      header.add("documentCount");
      if (request.word != null) {
        header.add("totalCount");
      }
      header.add("tokenCount");
      request.table.statistics().forEach(statistic -> header.add(statistic.name()));
      var csv = new CsvWriter(download.start(question.leftOut()));
      csv.row(header);
      for (int place = 0; place < table.size(); place++) {
        CountTable.Group group = table.group(place);
        for (String value : group.values()) {
          csv.text(value);
        }
        csv.number(group.documents());
        if (request.word != null) {
          csv.number(group.occurrences());
        }
        csv.number(group.tokens());
        for (Object result : group.stats().values()) {
          csv.text(Objects.toString(result, ""));
        }
        csv.endRow();
      }
      csv.finish();
    }
  }

  private static CountTable count(Question question, Request request, long skipped, int limit)
      throws IOException {
    return CountTable.count(
        request.table,
        question.binder(),
        question.scope(),
        question.matching(request.word, request.query, request.options),
        skipped,
        limit);
  }

  private static GroupEntry entryOf(CountTable.Group group, Request request) {
    List<String> values = group.values();
    return new GroupEntry(
        values.size() > 1 ? values : values.isEmpty() ? null : values.get(0),
        group.documents(),
        request.word == null ? null : group.occurrences(),
        group.tokens(),
        group.stats().isEmpty() ? null : group.stats());
  }
}
