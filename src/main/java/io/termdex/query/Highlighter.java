package io.termdex.query;

import io.termdex.segment.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.Matches;
import org.apache.lucene.search.MatchesIterator;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.Weight;

/**
 * Chooses the matches that show why documents were found: the first of each word or phrase in the
 * query, before the second of any.
 */
final class Highlighter {
  /** A match, and how many of its clause come before it in the document. */
  private record Candidate(int ordinal, Span span) {}

  private static final Comparator<Candidate> BEST_FIRST =
      Comparator.comparingInt(Candidate::ordinal)
          .thenComparingInt(candidate -> candidate.span.first())
          .thenComparingInt(candidate -> -candidate.span.last());

  private final View view;
  private final Ranker ranker;
  private final Map<Integer, List<Candidate>> chosen = new TreeMap<>();

  private Highlighter(View view, Ranker ranker) {
    this.view = view;
    this.ranker = ranker;
  }

  /** For each document, its chosen matches in the order of the text. */
  static Map<Integer, List<Span>> choose(
      View view, Ranker ranker, Query query, List<Integer> documents) throws IOException {
    Highlighter highlighter = new Highlighter(view, ranker);
    documents.forEach(document -> highlighter.chosen.put(document, new ArrayList<>()));
    for (Query clause : wantedClauses(query)) {
      if (clause instanceof TermSetQuery terms) {
        highlighter.offerTerms(terms);
      } else {
        highlighter.offerMatches(ranker.unscored(clause));
      }
    }
    Map<Integer, List<Span>> spans = new HashMap<>();
    highlighter.chosen.forEach(
        (document, best) ->
            spans.put(
                document,
                best.stream()
                    .map(Candidate::span)
                    .sorted(Comparator.comparingInt(Span::first))
                    .toList()));
    return spans;
  }

  /** The query's terms, phrases and term sets. A visitor passes over those under NOT. */
  private static Set<Query> wantedClauses(Query query) {
    Set<Query> clauses = new LinkedHashSet<>();
    query.visit(
        new QueryVisitor() {
          @Override
          public void consumeTerms(Query clause, Term... terms) {
            clauses.add(clause);
          }

          @Override
          public void visitLeaf(Query clause) {
            if (clause instanceof TermSetQuery) {
              clauses.add(clause);
            }
          }
        });
    return clauses;
  }

  private void offerMatches(Weight clause) throws IOException {
    for (int document : chosen.keySet()) {
      view.deadline().check();
      LeafReaderContext segment = ranker.timed(view.segmentOf(document));
      Matches found = clause.matches(segment, document - segment.docBase);
      MatchesIterator matches = found == null ? null : found.getMatches(Field.TEXT.luceneName());
      for (int ordinal = 0;
          matches != null && ordinal < Snippet.PER_DOCUMENT && matches.next();
          ordinal++) {
        offer(document, ordinal, new Span(matches.startPosition(), matches.endPosition()));
      }
    }
  }

  /** Takes one term at a time, where {@code Weight.matches} would hold all of them open. */
  private void offerTerms(TermSetQuery clause) throws IOException {
    Map<LeafReaderContext, List<Integer>> bySegment =
        chosen.keySet().stream().collect(Collectors.groupingBy(view::segmentOf));
    for (Map.Entry<LeafReaderContext, List<Integer>> hits : bySegment.entrySet()) {
      LeafReaderContext segment = ranker.timed(hits.getKey());
      TermsEnum terms =
          clause.getTermsEnum(Terms.getTerms(segment.reader(), Field.TEXT.luceneName()));
      PostingsEnum postings = null;
      while (terms.next() != null) {
        postings = terms.postings(postings, PostingsEnum.POSITIONS);
        for (int document : hits.getValue()) {
          offerPositions(postings, document, document - segment.docBase);
        }
      }
    }
  }

  private void offerPositions(PostingsEnum postings, int document, int inSegment)
      throws IOException {
    if (postings.docID() < inSegment) {
      postings.advance(inSegment);
    }
    int count = postings.docID() == inSegment ? postings.freq() : 0;
    for (int ordinal = 0; ordinal < Math.min(count, Snippet.PER_DOCUMENT); ordinal++) {
      int position = postings.nextPosition();
      offer(document, ordinal, new Span(position, position));
    }
  }

  private void offer(int document, int ordinal, Span span) {
    List<Candidate> candidates = new ArrayList<>(chosen.getOrDefault(document, List.of()));
    candidates.add(new Candidate(ordinal, span));
    candidates.sort(BEST_FIRST);
    List<Candidate> best = new ArrayList<>();
    for (Candidate candidate : candidates) {
      if (best.size() < Snippet.PER_DOCUMENT
          && best.stream().noneMatch(better -> better.span.overlaps(candidate.span))) {
        best.add(candidate);
      }
    }
    chosen.put(document, best);
  }
}
