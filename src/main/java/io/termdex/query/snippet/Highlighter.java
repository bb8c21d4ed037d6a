package io.termdex.query.snippet;

import static java.util.stream.Collectors.groupingBy;

import io.termdex.query.postings.ExactPhraseQuery;
import io.termdex.query.postings.OpenPhraseQuery;
import io.termdex.query.postings.OpenPhraseSpans;
import io.termdex.query.postings.Span;
import io.termdex.query.postings.Spans;
import io.termdex.query.postings.TermSetQuery;
import io.termdex.query.rank.Searcher;
import io.termdex.query.view.Address;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.MatchesIterator;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.util.IOConsumer;

/**
 * Chooses the matches that show why documents were found. Each word or phrase of the query gets its
 * first match shown before any gets a second.
 */
public final class Highlighter {
  /**
   * A match.
   *
   * @param nth 0 for the first match of its clause in the document, 1 for the second, and so on.
   */
  private record Candidate(int nth, Span span) {}

  /** The hits of a page that lie in one segment, as ascending docIDs. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record PagePart(SegmentView segment, int[] docIds) {}

  private static final Comparator<Candidate> BEST_FIRST =
      Comparator.comparingInt(Candidate::nth)
          .thenComparingInt(candidate -> candidate.span.first())
          .thenComparingInt(candidate -> -candidate.span.last());

  private final Searcher searcher;
  private final Map<Address, List<Candidate>> chosen = new TreeMap<>();

  private Highlighter(Searcher searcher) {
    this.searcher = searcher;
  }

  /**
   * For each document that has its text stored, in index order, its chosen matches in the order of
   * the text.
   */
  public static Map<Address, List<Span>> choose(
      Searcher searcher, Query query, List<Address> documents) throws IOException {
    Highlighter highlighter = new Highlighter(searcher);
    List<PagePart> parts = new ArrayList<>();
    documents.stream()
        .filter(document -> document.segment().storesText())
        .collect(groupingBy(Address::segment))
        .forEach(
            (segment, hits) ->
                parts.add(
                    new PagePart(
                        segment, hits.stream().mapToInt(Address::docId).sorted().toArray())));
    for (Query clause : parts.isEmpty() ? Set.<Query>of() : wantedClauses(query)) {
      highlighter.offerClause(clause, parts);
    }
    Map<Address, List<Span>> spans = new TreeMap<>();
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

  /**
   * Returns the query's terms, phrases and term sets. Lucene's visitor leaves out those under NOT.
   */
  public static Set<Query> wantedClauses(Query query) {
    Set<Query> clauses = new LinkedHashSet<>();
    query.visit(
        new QueryVisitor() {
          @Override
          public void consumeTerms(Query clause, Term... terms) {
            clauses.add(clause);
          }

          @Override
          public void visitLeaf(Query clause) {
            if (clause instanceof TermSetQuery
                || clause instanceof ExactPhraseQuery
                || clause instanceof OpenPhraseQuery) {
              clauses.add(clause);
            }
          }
        });
    return clauses;
  }

  private void offerClause(Query clause, List<PagePart> parts) throws IOException {
    if (clause instanceof TermSetQuery terms) {
      for (PagePart part : parts) {
        offerTerms(terms, part);
      }
    } else if (clause instanceof ExactPhraseQuery exact) {
      Spans matches = exact.spans();
      for (PagePart part : parts) {
        offerSpans(matches, part);
      }
    } else if (clause instanceof OpenPhraseQuery open) {
      for (PagePart part : parts) {
        try (OpenPhraseSpans matches = open.spansIn(part.docIds)) {
          offerSpans(matches, part);
        }
      }
    } else {
      Searcher.Prepared prepared = searcher.matching(clause);
      for (PagePart part : parts) {
        offerMatches(prepared, part);
      }
    }
  }

  private void offerSpans(Spans matches, PagePart part) throws IOException {
    for (int docId : part.docIds) {
      part.segment.deadline().check();
      Address document = part.segment.address(docId);
      matches.enter(document, 0);
      Span match;
      for (int nth = 0; nth < Snippet.PER_DOCUMENT && (match = matches.next()) != null; nth++) {
        offer(document, nth, match);
      }
    }
  }

  private void offerMatches(Searcher.Prepared clause, PagePart part) throws IOException {
    Scorer scorer = clause.scorer(part.segment);
    if (scorer == null) {
      return;
    }
    TwoPhaseIterator phrase = scorer.twoPhaseIterator();
    forEachHitIn(
        phrase == null ? scorer.iterator() : phrase.approximation(),
        part,
        document -> {
          part.segment.deadline().check();
          MatchesIterator matches = clause.matchesIn(document);
          for (int nth = 0;
              matches != null && nth < Snippet.PER_DOCUMENT && matches.next();
              nth++) {
            offer(document, nth, new Span(matches.startPosition(), matches.endPosition()));
          }
        });
  }

  /**
   * Reads the postings of one term at a time. {@code Weight.matches} would keep those of every term
   * open at once.
   */
  private void offerTerms(TermSetQuery clause, PagePart part) throws IOException {
    LeafReader segment = searcher.leaf(part.segment).reader();
    TermsEnum terms = clause.getTermsEnum(Terms.getTerms(segment, PostingsField.TEXT.luceneName()));
    PostingsEnum reused = null;
    while (terms.next() != null) {
      PostingsEnum postings = terms.postings(reused, PostingsEnum.POSITIONS);
      forEachHitIn(postings, part, document -> offerPositions(postings, document));
      reused = postings;
    }
  }

  /**
   * Visits the hits that are also in {@code list}. Each of the two skips ahead to the other, so a
   * rare term costs only a few steps, however many hits there are.
   */
  private static void forEachHitIn(
      DocIdSetIterator list, PagePart part, IOConsumer<Address> visitor) throws IOException {
    int[] docIds = part.docIds;
    for (int next = 0; next < docIds.length; ) {
      part.segment.deadline().step();
      int listed = list.docID() < docIds[next] ? list.advance(docIds[next]) : list.docID();
      int found = Arrays.binarySearch(docIds, next, docIds.length, listed);
      if (found >= 0) {
        visitor.accept(part.segment.address(listed));
      }
      next = found >= 0 ? found + 1 : -found - 1;
    }
  }

  private void offerPositions(PostingsEnum postings, Address document) throws IOException {
    for (int nth = 0; nth < Math.min(postings.freq(), Snippet.PER_DOCUMENT); nth++) {
      int position = postings.nextPosition();
      offer(document, nth, new Span(position, position));
    }
  }

  private void offer(Address document, int nth, Span span) {
    List<Candidate> candidates = new ArrayList<>(chosen.getOrDefault(document, List.of()));
    candidates.add(new Candidate(nth, span));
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
