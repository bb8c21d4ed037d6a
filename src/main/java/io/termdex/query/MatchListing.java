package io.termdex.query;

import static java.util.Objects.requireNonNullElse;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.termdex.RefusedException;
import io.termdex.index.Indexes;
import io.termdex.query.bind.QueryOptions;
import io.termdex.query.fields.SortedBatches;
import io.termdex.query.matches.FileLines;
import io.termdex.query.matches.GrepWriter;
import io.termdex.query.matches.LineMarker;
import io.termdex.query.matches.MatchDescriber;
import io.termdex.query.matches.MatchDescriber.LineMatch;
import io.termdex.query.matches.QuerySpans;
import io.termdex.query.postings.Span;
import io.termdex.query.postings.Spans;
import io.termdex.query.rank.Searcher;
import io.termdex.query.view.Address;
import io.termdex.query.view.Bookmark;
import io.termdex.query.view.Collector;
import io.termdex.query.view.Counts;
import io.termdex.query.view.IndexChoice;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.Selection;
import io.termdex.query.view.View;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Answers where a word or a query matches: every occurrence, with its line. */
public final class MatchListing {
  private static final int MOST_CONTEXT = 100;
  private static final int MOST_WIDTH = 2000;

  /** A page ends early once its lines have this many characters. */
  private static final long MOST_CHARACTERS = 2 << 20;

  /**
   * What to look for, which is a word or a query, how many lines to add on each side, how many
   * characters to show there, and the order.
   */
  public record Request(
      @Nullable String word,
      @Nullable String query,
      QueryOptions options,
      int context,
      @Nullable Integer width,
      @Nullable String sortBy) {
    public Request {
      if ((word == null) == (query == null)) {
        throw RefusedException.invalid(
            word == null ? "missing_parameter" : "conflicting_options",
            "Give either 'word' or 'q'.");
      }
      checkContext(context);
      if (width != null && (width < 0 || width > MOST_WIDTH)) {
        throw RefusedException.invalid(
            "invalid_parameter",
            "'width' must lie from 0 to " + MOST_WIDTH + ". Leave it out for whole lines.");
      }
    }
  }

  public record MatchPage(
      long generation,
      List<LineMatch> matches,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long leftOut,
      @Nullable String next) {}

  /** Which lines of a document to show, and the word or the query to mark in them, if any. */
  public record LineRequest(
      long line, int context, @Nullable String word, @Nullable String query, QueryOptions options) {
    public LineRequest {
      checkContext(context);
      Question.refuseWordWithQuery(word, query);
    }
  }

  /**
   * A part of a document.
   *
   * @param previousMatch the nearest earlier line of the document on which a match starts
   */
  public record LinePage(
      String source,
      List<LineMarker.MarkedLine> lines,
      @Nullable Long previousMatch,
      @Nullable Long nextMatch) {}

  private final Indexes indexes;
  private final QueryLimits limits;

  public MatchListing(Indexes indexes, QueryLimits limits) {
    this.indexes = indexes;
    this.limits = limits;
  }

  public MatchPage list(Selection selection, Request request) throws IOException {
    try (Question question = open(selection, request)) {
      Query query = bind(question, request);
      var searcher = new Searcher(question.view());
      var page =
          new PageCollector(question, new QuerySpans(query, question.view(), searcher), request);
      if (request.sortBy == null) {
        question.scope().walkFrom(page.from.address(), searcher.matching(query), page);
      } else {
        page.addSorted(question.sorted(searcher.matching(query), request.sortBy).documents());
      }
      return new MatchPage(
          question.view().generation(), page.matches, question.leftOut(), page.next);
    }
  }

  /** Streams all matching lines. The time limit applies to the search for each next line. */
  public void writeLines(Selection selection, Request request, Download download)
      throws IOException {
    try (Question question = open(selection, request)) {
      question.stream(download, out -> writeLines(question, request, out));
    }
  }

  private static void writeLines(Question question, Request request, OutputStream out)
      throws IOException {
    Query query = bind(question, request);
    var searcher = new Searcher(question.view());
    var lines =
        new GrepWriter(
            question.view(),
            new QuerySpans(query, question.view(), searcher),
            request.context,
            out);
    if (request.sortBy == null) {
      question.scope().walk(searcher.matching(query), lines);
    } else {
      new SortedBatches(
              question.scope(), searcher.matching(query), question.binder().order(request.sortBy))
          .forEach(
              Long.MAX_VALUE,
              batch -> {
                for (long address : batch) {
                  lines.writeHit(question.view().address(address));
                }
              });
    }
    lines.finish();
  }

  /** The lines around one line of the first of these documents that exists. */
  public LinePage lines(IndexChoice choice, List<String> ids, LineRequest request)
      throws IOException {
    try (Question question = Question.open(indexes, limits, new Selection(choice, 1, null))) {
      View view = question.view();
      Address document = question.document(ids);
      var lines = new FileLines(view);
      FileLines.Line middle = lines.numbered(document, request.line);
      Query marked = bind(question, request.word, request.query, request.options);
      var marker = new LineMarker(view, new QuerySpans(marked, view, new Searcher(view)));
      LineMarker.NearestMatches nearest = marker.nearestTo(middle);
      return new LinePage(
          document.file().source(),
          marker.mark(lines.around(middle, request.context)),
          nearest.previous(),
          nearest.next());
    }
  }

  private static void checkContext(int context) {
    if (context < 0 || context > MOST_CONTEXT) {
      throw RefusedException.invalid(
          "invalid_parameter", "'context' must lie from 0 to " + MOST_CONTEXT + ".");
    }
  }

  private Question open(Selection selection, Request request) throws IOException {
    return Question.open(
        indexes,
        limits,
        selection,
        "matches",
        new Request(request.word, request.query, request.options, 0, null, request.sortBy));
  }

  private static Query bind(Question question, Request request) throws IOException {
    question.view().requireText();
    return bind(question, request.word, request.query, request.options);
  }

  private static Query bind(
      Question question, @Nullable String word, @Nullable String query, QueryOptions options)
      throws IOException {
    if (word != null) {
      return question.binder().word(word, options.match()).query(0);
    }
    return query == null
        ? new MatchAllDocsQuery()
        : question.binder().query(query, options).query();
  }

  /**
   * Gathers one page. Its bookmark is the first match of the next page, with its position as the
   * key.
   */
  private static final class PageCollector implements Collector {
    final List<LineMatch> matches = new ArrayList<>();
    final Bookmark from;
    @Nullable String next;
    private final Question question;
    private final Spans spans;
    private final MatchDescriber describer;
    private final int context;
    private long characters;

    PageCollector(Question question, Spans spans, Request request) {
      this.question = question;
      this.spans = spans;
      this.context = request.context;
      this.describer = new MatchDescriber(question.view(), request.width);
      this.from = requireNonNullElse(question.paging().bookmark(), Bookmark.atTerm(0, ""));
    }

    @Override
    public boolean collect(SegmentHits hits) throws IOException {
      for (int docId = hits.next(); docId != NO_MORE_DOCS; docId = hits.next()) {
        if (!addHit(hits.segment().address(docId))) {
          return false;
        }
      }
      return true;
    }

    /** The hits come after the bookmark's document, whose remaining matches start the page. */
    void addSorted(List<Address> hits) throws IOException {
      boolean hasRoom =
          question.paging().bookmark() == null || addHit(question.view().address(from.address()));
      for (int hit = 0; hasRoom && hit < hits.size(); hit++) {
        hasRoom = addHit(hits.get(hit));
      }
    }

    /**
     * Returns false once the page is full. A hit with no match in its text still gives one entry.
     */
    private boolean addHit(Address document) throws IOException {
      spans.enter(document, document.packed() == from.address() ? (int) from.key() : 0);
      Span match = spans.next();
      do {
        if (matches.size() == question.paging().limit() || characters > MOST_CHARACTERS) {
          next =
              question
                  .paging()
                  .cursorAt(
                      question.view(),
                      Bookmark.atDocument(
                          match == null ? 0 : match.first(), document, Counts.NONE));
          return false;
        }
        LineMatch described = describer.describe(document, match, context);
        matches.add(described);
        characters += described.size();
      } while ((match = spans.next()) != null);
      return true;
    }
  }
}
