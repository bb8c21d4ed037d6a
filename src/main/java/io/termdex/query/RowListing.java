package io.termdex.query;

import io.termdex.RefusedException;
import io.termdex.index.Indexes;
import io.termdex.query.bind.QueryOptions;
import io.termdex.query.rows.RowColumn;
import io.termdex.query.rows.RowOrder;
import io.termdex.query.rows.RowsWriter;
import io.termdex.query.rows.SortedRows;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Selection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives documents back whole, as the rows of a table. */
public final class RowListing {
  /** Which documents are rows: those with a word, those that match a query, or else all. */
  public record Request(
      @Nullable String word,
      @Nullable String query,
      QueryOptions options,
      @Nullable String sortBy,
      long limit,
      RowsWriter.Format format) {
    public Request {
      Question.refuseWordWithQuery(word, query);
      if (limit < 1) {
        throw RefusedException.invalid(
            "invalid_parameter", "'limit' must be at least 1. Leave it out to get all rows.");
      }
    }
  }

  private final Indexes indexes;
  private final QueryLimits limits;

  public RowListing(Indexes indexes, QueryLimits limits) {
    this.indexes = indexes;
    this.limits = limits;
  }

  public void write(Selection selection, Request request, Download download) throws IOException {
    try (Question question = Question.open(indexes, limits, selection, "rows")) {
      if (request.format == RowsWriter.Format.TEXT && !selection.fields().isEmpty()) {
        throw RefusedException.invalid(
            "conflicting_options", "format=text gives the text alone, so it takes no 'field'.");
      }
      List<RowColumn> columns = selection.fields().isEmpty() ? null : columns(question);
      Criterion criterion = question.matching(request.word, request.query, request.options);
      question.view().readTextAhead();
      RowOrder order =
          request.sortBy == null
              ? RowOrder.ofIndex(question.scope(), criterion, request.limit)
              : new SortedRows(
                  question.scope(),
                  criterion,
                  request.limit,
                  question.binder().order(request.sortBy));
      var writer = new RowsWriter(question.view(), question.binder().fields(), order);
      question.stream(download, out -> writer.write(request.format, columns, out));
    }
  }

  /** Every row has its id anyway, so {@code field=_id} adds no column. */
  private static List<RowColumn> columns(Question question) throws IOException {
    Set<String> stored = question.binder().fields().names();
    List<RowColumn> columns = new ArrayList<>();
    for (String name : new LinkedHashSet<>(question.selection().fields())) {
      if (name.equals(RowColumn.TEXT) && stored.contains(name)) {
        columns.add(
            new RowColumn(name, question.binder().field(name), RowColumn.Shows.FIELD_OR_TEXT));
      } else if (name.equals(RowColumn.freeName(RowColumn.TEXT, stored::contains))) {
        question.view().requireText();
        columns.add(new RowColumn(name, name, RowColumn.Shows.TEXT));
      } else if (stored.contains(name) || !name.equals(RowColumn.ID)) {
        columns.add(new RowColumn(name, question.binder().field(name), RowColumn.Shows.FIELD));
      }
    }
    return columns;
  }
}
