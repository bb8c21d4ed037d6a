package io.termdex.query;

import io.termdex.Page;
import io.termdex.RefusedException;
import io.termdex.index.Indexes;
import io.termdex.query.bind.Binder;
import io.termdex.query.bind.Purpose;
import io.termdex.query.bind.QueryOptions;
import io.termdex.query.bind.ValueExtent;
import io.termdex.query.fields.ShownFields;
import io.termdex.query.fields.SortedHits;
import io.termdex.query.fields.UnreadableValues;
import io.termdex.query.rank.Ranking;
import io.termdex.query.rank.Searcher;
import io.termdex.query.view.Address;
import io.termdex.query.view.Bookmark;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.Paging;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.Selection;
import io.termdex.query.view.View;
import io.termdex.segment.DocumentFinder;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * One request that reads, from its start to its reply: the generations that it sees, the documents
 * that it counts, and its page.
 */
record Question(Selection selection, View view, Scope scope, Binder binder, Paging paging)
    implements Closeable {
  /**
   * Opens the indexes, and applies the sources and the filters.
   *
   * @param parameters whatever else decides the list's entries and their order. A cursor is valid
   *     only with the same ones
   */
  static Question open(
      Indexes indexes, QueryLimits limits, Selection selection, Object... parameters)
      throws IOException {
    Paging paging = new Paging(selection, parameters);
    View view = View.open(indexes, selection.indexes(), new Deadline(limits.time()), paging);
    try {
      if (!selection.sources().isAll()) {
        selection.sources().check(view.segments().stream().map(SegmentView::reader).toList());
      }
      Scope scope = Scope.of(view, selection.sources());
      Binder binder =
          new Binder(
              scope,
              limits,
              selection.isLenient()
                  ? UnreadableValues.Policy.LEAVE_OUT
                  : UnreadableValues.Policy.REFUSE);
      if (!selection.filters().isEmpty()) {
        Query filter = binder.filter(selection.filters(), Purpose.FILTER, ValueExtent.PART);
        scope = scope.narrowedBy(new Searcher(view).matching(filter));
      }
      return new Question(selection, view, scope, binder.within(scope), paging);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(view);
      throw e;
    }
  }

  /** The hits of this page in the order of a field, and one more if the list goes on. */
  Ranking sorted(Criterion criterion, String sortBy) throws IOException {
    var sorted = new SortedHits(view, binder.order(sortBy), paging);
    scope.walk(criterion, sorted);
    return sorted.ranking();
  }

  <T> Page<T> page(List<T> found, Function<T, Bookmark> bookmarkOf) throws IOException {
    return paging.page(view, found, bookmarkOf);
  }

  /** How many unreadable values were left out of the answer. Null unless the request is lenient. */
  @Nullable Long leftOut() {
    return binder.leftOut();
  }

  static void refuseWordWithQuery(@Nullable String word, @Nullable String query) {
    if (word != null && query != null) {
      throw RefusedException.invalid(
          "conflicting_options", "Give 'word' or 'q', not both. 'filter' can narrow either.");
    }
  }

  /** The documents with a word, those that match a query, or else all. */
  Criterion matching(@Nullable String word, @Nullable String query, QueryOptions options)
      throws IOException {
    if (word != null) {
      return binder.word(word, options.match());
    }
    return query == null
        ? Criterion.EVERYTHING
        : new Searcher(view).matching(binder.query(query, options).unscored().get());
  }

  /**
   * Streams an answer. The download is started only at the first byte, because its {@link #leftOut}
   * count is not complete until a sort has seen every hit.
   */
  void stream(Download download, IOConsumer<OutputStream> writing) throws IOException {
    var body =
        new ProxyOutputStream(null) {
          @Override
          protected void beforeWrite(int length) throws IOException {
            if (out == null) {
              out = download.start(leftOut());
            }
          }

          @Override
          public void flush() throws IOException {
            beforeWrite(0);
            super.flush();
          }
        };
    view.memory().keepForStream();
    writing.accept(body);
    body.beforeWrite(0);
  }

  /** Fetches what a page will show of its documents. */
  void prefetch(List<Address> documents, boolean showsText) throws IOException {
    view.prefetch(
        ahead -> {
          for (Address document : documents) {
            ahead.id(document.segment().reader(), document.docId());
            if (showsText && document.segment().storesText()) {
              ahead.text(document.segment().reader(), document.docId());
            }
          }
        });
  }

  /** Reads the fields that the request wants to see with these documents. */
  ShownFields shownFields(List<Address> documents) throws IOException {
    Map<String, String> fields = new LinkedHashMap<>();
    for (String name : selection.fields()) {
      fields.put(name, binder.field(name));
    }
    return new ShownFields(view, fields, documents);
  }

  /** The live document with the first of these ids that exists. */
  Address document(List<String> ids) throws IOException {
    for (String id : ids) {
      List<Address> found = new ArrayList<>();
      for (SegmentView segment : view.segments()) {
        new DocumentFinder(segment.reader()).withId(id, docId -> found.add(segment.address(docId)));
      }
      found.removeIf(document -> !document.isLive());
      List<String> holders =
          found.stream().map(document -> document.segment().index().value()).distinct().toList();
      if (holders.size() > 1) {
        throw new RefusedException(
            RefusedException.Kind.CONFLICT,
            "ambiguous_id",
            "The indexes '%s' and '%s' both have a document with this id. Name one in 'index'."
                .formatted(holders.get(0), holders.get(1)));
      }
      if (!found.isEmpty()) {
        return found.get(0);
      }
    }
    throw new RefusedException(
        RefusedException.Kind.NOT_FOUND,
        "document_not_found",
        "Index '%s' has no document with this id. GET /documents lists the ids."
            .formatted(selection.indexes()));
  }

  @Override
  public void close() throws IOException {
    view.close();
  }
}
