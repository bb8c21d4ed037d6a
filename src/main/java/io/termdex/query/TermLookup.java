package io.termdex.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.Lists;
import io.termdex.Page;
import io.termdex.index.Indexes;
import io.termdex.query.fields.ShownFields;
import io.termdex.query.postings.Match;
import io.termdex.query.postings.Phrase;
import io.termdex.query.postings.Positions;
import io.termdex.query.postings.PostingPage;
import io.termdex.query.snippet.Snippet;
import io.termdex.query.snippet.SnippetCutter;
import io.termdex.query.view.Address;
import io.termdex.query.view.Bookmark;
import io.termdex.query.view.Counts;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Selection;
import io.termdex.query.view.TopDocuments;
import io.termdex.query.view.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Answers in which documents a word occurs, and how often. */
public final class TermLookup {
  public enum Order {
    INDEX,
    COUNT
  }

  public record Request(
      String word, Match match, Order order, boolean positions, boolean snippets) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Posting(
      @Nullable String index,
      String document,
      int count,
      @Nullable Iterable<Integer> positions,
      @Nullable List<Snippet> snippets,
      @Nullable Map<String, Object> fields) {}

  public record Result(
      long generation,
      List<String> tokens,
      Match match,
      Counts totals,
      List<Posting> postings,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long leftOut,
      @Nullable String next) {}

  private final Indexes indexes;
  private final QueryLimits limits;

  public TermLookup(Indexes indexes, QueryLimits limits) {
    this.indexes = indexes;
    this.limits = limits;
  }

  /**
   * Finds one page of postings and passes it to {@code reply}. Positions are read from the index
   * while the reply is written, so they are valid only until {@code reply} returns.
   */
  public void lookUp(Selection selection, Request request, IOConsumer<Result> reply)
      throws IOException {
    try (Question question =
        Question.open(
            indexes, limits, selection, "lookup", request.word, request.match, request.order)) {
      View view = question.view();
      Phrase phrase = question.binder().word(request.word, request.match);
      if (request.snippets) {
        view.requireText();
      }
      PostingPage found =
          PostingPage.of(phrase, question.scope(), question.paging(), request.order == Order.COUNT);
      Page<TopDocuments.KeyedDocument> page =
          question.page(
              found.entries(),
              last -> Bookmark.atDocument(last.key(), last.document(), found.totals()));
      List<Posting> postings = describe(question, phrase, page.items(), request);
      view.memory().awaitClient();
      reply.accept(
          new Result(
              view.generation(),
              phrase.terms(),
              request.match.under(view.analysis()),
              found.totals(),
              postings,
              question.leftOut(),
              page.next()));
    }
  }

  private static List<Posting> describe(
      Question question, Phrase phrase, List<TopDocuments.KeyedDocument> entries, Request request)
      throws IOException {
    List<Address> documents = Lists.transform(entries, TopDocuments.KeyedDocument::document);
    question.prefetch(documents, request.snippets);
    ShownFields fields = question.shownFields(documents);
    SnippetCutter cutter = request.snippets ? new SnippetCutter(question.view()) : null;
    List<Posting> postings = new ArrayList<>(entries.size());
    for (TopDocuments.KeyedDocument entry : entries) {
      Address document = entry.document();
      Positions positions = new Positions(phrase, document);
      postings.add(
          new Posting(
              document.index(),
              document.id(),
              (int) entry.key(),
              request.positions ? positions : null,
              cutter == null
                  ? null
                  : cutter.cut(document, positions.firstMatches(Snippet.PER_DOCUMENT)),
              fields.of(document)));
    }
    return postings;
  }
}
