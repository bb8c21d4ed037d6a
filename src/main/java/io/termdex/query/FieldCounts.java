package io.termdex.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.termdex.Page;
import io.termdex.RefusedException;
import io.termdex.index.Indexes;
import io.termdex.query.bind.QueryOptions;
import io.termdex.query.fields.Groups;
import io.termdex.query.fields.IndexFields;
import io.termdex.query.fields.Interval;
import io.termdex.query.rank.Searcher;
import io.termdex.query.view.Bookmark;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Scope;
import io.termdex.query.view.Selection;
import io.termdex.value.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Answers which fields an index has, and how many documents have each value. */
@Service
public class FieldCounts {
  public record FieldEntry(String name, Kind type, long documentCount) {}

  public record FieldPage(
      List<FieldEntry> fields,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long leftOut,
      @Nullable String next) {}

  /** Which documents to group: those with a word, those that match a query, or else all. */
  public record Request(
      String by,
      @Nullable Interval interval,
      @Nullable String word,
      @Nullable String query,
      QueryOptions options) {
    public Request {
      if (word != null && query != null) {
        throw RefusedException.invalid(
            "conflicting_options", "Give 'word' or 'q', not both. 'filter' can narrow either.");
      }
    }
  }

  /** One value's counts. {@code totalCount} is the word's occurrences, if a word was asked for. */
  public record GroupEntry(String value, long documentCount, @Nullable Long totalCount) {}

  public record GroupPage(
      List<GroupEntry> groups,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long leftOut,
      @Nullable String next) {}

  private final Indexes indexes;
  private final QueryLimits limits;

  FieldCounts(Indexes indexes, QueryLimits limits) {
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
      String field = question.binder().field(request.by);
      Groups groups = new Groups(field, request.interval, question.view().memory());
      question.scope().walk(counted(question, request), groups);
      Bookmark bookmark = question.paging().bookmark();
      long listed = bookmark == null ? 0 : bookmark.key();
      List<GroupEntry> found =
          groups.sorted().stream()
              .skip(listed)
              .limit(selection.limit() + 1L)
              .map(
                  group ->
                      new GroupEntry(
                          group.value(),
                          group.counts().documents(),
                          request.word == null ? null : group.counts().occurrences()))
              .toList();
      Page<GroupEntry> page =
          question.page(found, last -> Bookmark.atTerm(listed + selection.limit(), ""));
      return new GroupPage(page.items(), question.leftOut(), page.next());
    }
  }

  private static Criterion counted(Question question, Request request) throws IOException {
    if (request.word != null) {
      return question.binder().word(request.word, request.options.match());
    }
    return request.query == null
        ? Criterion.EVERYTHING
        : new Searcher(question.view())
            .matching(question.binder().query(request.query, request.options).query());
  }
}
