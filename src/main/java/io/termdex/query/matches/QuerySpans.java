package io.termdex.query.matches;

import io.termdex.query.postings.ExactPhraseQuery;
import io.termdex.query.postings.OpenPhraseQuery;
import io.termdex.query.postings.Phrase;
import io.termdex.query.postings.PhraseSpans;
import io.termdex.query.postings.Span;
import io.termdex.query.postings.Spans;
import io.termdex.query.postings.TermSetQuery;
import io.termdex.query.rank.Searcher;
import io.termdex.query.snippet.Highlighter;
import io.termdex.query.view.Address;
import io.termdex.query.view.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.lucene.search.MatchesIterator;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.jspecify.annotations.Nullable;

/**
 * Merges the matches of a query's words and phrases. Of those that start together, it keeps the
 * longest.
 */
public final class QuerySpans implements Spans {
  private record Head(Span span, Spans rest) {}

  private final List<Spans> clauses = new ArrayList<>();
  private final Queue<Head> heads =
      new PriorityQueue<>(
          Comparator.<Head>comparingInt(head -> head.span.first())
              .thenComparingInt(head -> -head.span.last()));
  private int nextPosition;

  public QuerySpans(Query query, View view, Searcher searcher) throws IOException {
    for (Query clause : Highlighter.wantedClauses(query)) {
      clauses.add(spansOf(clause, view, searcher));
    }
  }

  @Override
  public void enter(Address document, int fromPosition) throws IOException {
    heads.clear();
    nextPosition = fromPosition;
    for (Spans clause : clauses) {
      clause.enter(document, fromPosition);
      advance(clause);
    }
  }

  @Override
  public @Nullable Span next() throws IOException {
    for (Head head = heads.poll(); head != null; head = heads.poll()) {
      advance(head.rest);
      if (head.span.first() >= nextPosition) {
        nextPosition = head.span.first() + 1;
        return head.span;
      }
    }
    return null;
  }

  private void advance(Spans clause) throws IOException {
    Span span = clause.next();
    if (span != null) {
      heads.add(new Head(span, clause));
    }
  }

  private static Spans spansOf(Query clause, View view, Searcher searcher) throws IOException {
    if (clause instanceof TermQuery term) {
      return new PhraseSpans(Phrase.ofTerm(term.getTerm().text()));
    }
    if (clause instanceof ExactPhraseQuery exact) {
      return exact.spans();
    }
    if (clause instanceof OpenPhraseQuery open) {
      return open.spans();
    }
    return clause instanceof TermSetQuery terms
        ? new TermSetSpans(terms, view)
        : new LuceneSpans(searcher.matching(clause));
  }

  /** Asks Lucene, which seeks the terms again for each document. */
  private static final class LuceneSpans implements Spans {
    private final Searcher.Prepared clause;
    private @Nullable MatchesIterator matches;

    LuceneSpans(Searcher.Prepared clause) {
      this.clause = clause;
    }

    @Override
    public void enter(Address document, int fromPosition) throws IOException {
      matches = clause.matchesIn(document);
    }

    @Override
    public @Nullable Span next() throws IOException {
      return matches != null && matches.next()
          ? new Span(matches.startPosition(), matches.endPosition())
          : null;
    }
  }
}
