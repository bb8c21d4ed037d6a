package io.termdex.query.rank;

import static java.util.Objects.requireNonNull;

import io.termdex.RefusedException;
import io.termdex.query.postings.MeteredReader;
import io.termdex.query.view.Address;
import io.termdex.query.view.Counts;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Matches;
import org.apache.lucene.search.MatchesIterator;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.apache.lucene.search.similarities.Similarity;
import org.jspecify.annotations.Nullable;

/**
 * Prepares Lucene's queries to run on a view's segments, with the scores of one index that held
 * them all.
 *
 * <p>One Lucene reader numbers its documents with an int. So the segments are dealt into as many
 * readers as that takes, nearly always one, and each scores by the statistics of all.
 */
public final class Searcher {
  static {
    // ClauseBudget applies the configured limit, which may lie above Lucene's.
    IndexSearcher.setMaxClauseCount(Integer.MAX_VALUE);
  }

  private final View view;
  private final Similarity similarity;
  private final List<IndexSearcher> readers = new ArrayList<>();

  /** For each of the view's segments, the reader that has it and its place there. */
  private final List<IndexSearcher> readerOf = new ArrayList<>();

  private final List<LeafReaderContext> leaves = new ArrayList<>();

  /** A searcher for queries whose scores do not matter. */
  public Searcher(View view) throws IOException {
    this(view, IndexSearcher.getDefaultSimilarity());
  }

  public Searcher(View view, Similarity similarity) throws IOException {
    this(view, similarity, IndexWriter.MAX_DOCS);
  }

  Searcher(View view, Similarity similarity, int documentsPerReader) throws IOException {
    this.view = view;
    this.similarity = similarity;
    List<IndexReader> dealt = new ArrayList<>();
    long documents = 0;
    for (SegmentView segment : view.segments()) {
      documents += segment.reader().maxDoc();
      if (documents > documentsPerReader && !dealt.isEmpty()) {
        addReader(dealt);
        documents = segment.reader().maxDoc();
      }
      dealt.add(new MeteredReader(segment));
    }
    addReader(dealt);
  }

  /** The documents that match, with no scores. */
  public Prepared matching(Query query) throws IOException {
    return prepare(query, ScoreMode.COMPLETE_NO_SCORES);
  }

  public Prepared prepare(Query query, ScoreMode mode) throws IOException {
    Map<IndexSearcher, Weight> weights = new HashMap<>();
    for (IndexSearcher reader : readers) {
      Query wanted = mode.needsScores() ? query : new ConstantScoreQuery(query);
      try {
        weights.put(reader, reader.createWeight(reader.rewrite(wanted), mode, 1));
      } catch (FuzzyTermsEnum.FuzzyTermsException e) {
        throw RefusedException.invalid(
            "fuzzy_word_too_long",
            "A fuzzy word is too long and varied. Shorten it, or drop the ~.");
      }
    }
    return new Prepared(weights);
  }

  /** Makes the scorer of a term, given the term's counts over all the view's segments. */
  Similarity.SimScorer scorerOf(Term term, Counts counts) throws IOException {
    return similarity.scorer(
        1,
        readers.get(0).collectionStatistics(term.field()),
        new TermStatistics(term.bytes(), counts.documents(), counts.occurrences()));
  }

  /** The segment as Lucene reads it, under the request's limits. */
  public LeafReaderContext leaf(SegmentView segment) {
    return leaves.get(segment.number());
  }

  /** A query that is ready to run on any of the segments. */
  public final class Prepared implements Criterion {
    private final Map<IndexSearcher, Weight> weights;

    private Prepared(Map<IndexSearcher, Weight> weights) {
      this.weights = weights;
    }

    @Override
    public @Nullable Candidates in(SegmentView segment) throws IOException {
      Scorer scorer = scorer(segment);
      if (scorer == null) {
        return null;
      }
      return new Candidates() {
        @Override
        public DocIdSetIterator iterator() {
          TwoPhaseIterator twoPhase = scorer.twoPhaseIterator();
          return twoPhase == null
              ? scorer.iterator()
              : TwoPhaseIterator.asDocIdSetIterator(twoPhase);
        }

        @Override
        public float score() throws IOException {
          return scorer.score();
        }
      };
    }

    public @Nullable Scorer scorer(SegmentView segment) throws IOException {
      return weight(segment).scorer(leaf(segment));
    }

    /** Where it matches in a document's text, or null if it does not. */
    public @Nullable MatchesIterator matchesIn(Address document) throws IOException {
      Matches found =
          weight(document.segment()).matches(leaf(document.segment()), document.docId());
      return found == null ? null : found.getMatches(PostingsField.TEXT.luceneName());
    }

    @Nullable BulkScorer bulkScorer(SegmentView segment) throws IOException {
      return weight(segment).bulkScorer(leaf(segment));
    }

    /** How many documents match, if the segment's statistics tell; else -1. */
    int knownCount(SegmentView segment) throws IOException {
      return weight(segment).count(leaf(segment));
    }

    private Weight weight(SegmentView segment) {
      return requireNonNull(weights.get(readerOf.get(segment.number())));
    }
  }

  /** Makes a reader of the segments, and empties the list. The reader opens nothing. */
  private void addReader(List<IndexReader> segments) throws IOException {
    IndexSearcher reader =
        new SharedStatistics(new MultiReader(segments.toArray(IndexReader[]::new)));
    reader.setSimilarity(similarity);
    reader.setQueryCache(null);
    readers.add(reader);
    leaves.addAll(reader.getLeafContexts());
    readerOf.addAll(Collections.nCopies(segments.size(), reader));
    segments.clear();
  }

  /** Scores by the statistics of all the view's segments. */
  private final class SharedStatistics extends IndexSearcher {
    SharedStatistics(IndexReader reader) {
      super(reader);
    }

    @Override
    public TermStatistics termStatistics(Term term, int ownDocuments, long ownOccurrences)
        throws IOException {
      if (readers.size() == 1) {
        return super.termStatistics(term, ownDocuments, ownOccurrences);
      }
      Counts all = Counts.NONE;
      for (IndexSearcher reader : readers) {
        IndexReader part = reader.getIndexReader();
        all = all.plus(new Counts(part.docFreq(term), part.totalTermFreq(term)));
      }
      return new TermStatistics(term.bytes(), all.documents(), all.occurrences());
    }

    @Override
    public @Nullable CollectionStatistics collectionStatistics(String field) throws IOException {
      long documents = 0;
      long withTokens = 0;
      long tokens = 0;
      for (SegmentView segment : view.segments()) {
        Terms terms = Terms.getTerms(segment.reader(), field);
        documents += segment.reader().maxDoc();
        withTokens += terms.getDocCount();
        tokens += terms.getSumTotalTermFreq();
      }
      // BM25 does not use the number of postings, and finding it would open every partition.
      return withTokens == 0
          ? null
          : new CollectionStatistics(field, documents, withTokens, tokens, withTokens);
    }
  }
}
