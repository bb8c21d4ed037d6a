package io.termdex.query;

import static java.util.Objects.requireNonNullElse;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.termdex.Page;
import io.termdex.index.Indexes;
import io.termdex.query.fields.ShownFields;
import io.termdex.query.view.Address;
import io.termdex.query.view.Bookmark;
import io.termdex.query.view.Counts;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.IndexChoice;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Selection;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers which documents an index holds, and what their text is. */
public final class DocumentListing {
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record DocumentEntry(
      @Nullable String index,
      String id,
      String source,
      int tokenCount,
      @Nullable Map<String, Object> fields) {}

  public record DocumentPage(
      List<DocumentEntry> documents,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long leftOut,
      @Nullable String next) {}

  private final Indexes indexes;
  private final QueryLimits limits;

  public DocumentListing(Indexes indexes, QueryLimits limits) {
    this.indexes = indexes;
    this.limits = limits;
  }

  public DocumentPage list(Selection selection, @Nullable String sortBy) throws IOException {
    try (Question question =
        Question.open(indexes, limits, selection, "documents", requireNonNullElse(sortBy, ""))) {
      List<Address> found =
          sortBy == null
              ? firstInScope(question)
              : question.sorted(Criterion.EVERYTHING, sortBy).documents();
      Page<Address> page = question.page(found, last -> Bookmark.atDocument(0, last, Counts.NONE));
      question.prefetch(page.items(), /* showsText= */ false);
      ShownFields shown = question.shownFields(page.items());
      List<DocumentEntry> entries = new ArrayList<>();
      for (Address document : page.items()) {
        entries.add(
            new DocumentEntry(
                document.index(),
                document.id(),
                document.file().source(),
                document.segment().documents().length(document.docId()),
                shown.of(document)));
      }
      return new DocumentPage(entries, question.leftOut(), page.next());
    }
  }

  /**
   * Streams a document's text as UTF-8. If the request is refused, nothing has been written.
   *
   * @param ids the ids to try, in order; the first that exists is written
   */
  public void writeText(IndexChoice choice, List<String> ids, OutputStream out) throws IOException {
    try (Question question = Question.open(indexes, limits, new Selection(choice, 1, null))) {
      question.document(ids).text().writeTo(out);
    }
  }

  private static List<Address> firstInScope(Question question) throws IOException {
    int wanted = question.paging().wanted();
    List<Address> found = new ArrayList<>();
    question
        .scope()
        .walkFrom(
            question.paging().resumeAt(),
            Criterion.EVERYTHING,
            hits -> {
              for (int docId; found.size() < wanted && (docId = hits.next()) != NO_MORE_DOCS; ) {
                found.add(hits.segment().address(docId));
              }
              return found.size() < wanted;
            });
    return found;
  }
}
