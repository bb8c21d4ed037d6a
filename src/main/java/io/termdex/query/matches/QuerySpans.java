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
  /** A clause's next match, and the clause, which has the later ones. */
  private record Pending(Span span, Spans rest) {}

  private final List<Spans> clauses = new ArrayList<>();
  private final Queue<Pending> earliestFirst =
      new PriorityQueue<>(
          Comparator.<Pending>comparingInt(pending -> pending.span.first())
              .thenComparingInt(pending -> -pending.span.last()));
  private int nextPosition;

  public QuerySpans(Query query, View view, Searcher searcher) throws IOException {
    for (Query clause : Highlighter.wantedClauses(query)) {
      clauses.add(spansOf(clause, view, searcher));
    }
  }

  @Override
  public void enter(Address document, int fromPosition) throws IOException {
    earliestFirst.clear();
    nextPosition = fromPosition;
    for (Spans clause : clauses) {
      clause.enter(document, fromPosition);
      advance(clause);
    }
  }

  @Override
  public @Nullable Span next() throws IOException {
    for (Pending pending = earliestFirst.poll(); pending != null; pending = earliestFirst.poll()) {
      advance(pending.rest);
      if (pending.span.first() >= nextPosition) {
        nextPosition = pending.span.first() + 1;
        return pending.span;
      }
    }
    return null;
  }

  private void advance(Spans clause) throws IOException {
    Span span = clause.next();
    if (span != null) {
      earliestFirst.add(new Pending(span, clause));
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
