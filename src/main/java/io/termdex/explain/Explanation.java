package io.termdex.explain;

import io.termdex.analysis.AnalyzerName;
import java.util.List;

/**
 * What each step of the job made of a small input. It shows only the terms of the text, though ids
 * and punctuation pass through the same steps.
 *
 * @param map an entry for each token, in the order of the text
 * @param combine an entry for each term of each split, in the order in which they were emitted
 * @param combining how many records the combiners saved
 * @param partition an entry for each term, in the order in which they were first emitted
 * @param shuffle the entries of {@code combine}, reducer by reducer, in the order in which they
 *     arrived
 * @param reduce an entry for each term, reducer by reducer, in the order in which they were stored
 */
public record Explanation(
    AnalyzerName analyzer,
    int partitions,
    List<MappedToken> map,
    List<CombinedTerm> combine,
    Combining combining,
    List<PartitionedTerm> partition,
    List<ShuffledTerm> shuffle,
    List<ReducedTerm> reduce) {
  /** One occurrence of a term, as a mapper hands it to its combiner. */
  public record MappedToken(int split, String term, String document, int position) {}

  /** One record, as a mapper emits it. */
  public record CombinedTerm(int split, String term, List<TermPosting> postings) {}

  /** Without combining, each of the mappers' pairs would be a record of the shuffle. */
  public record Combining(int pairs, int records, int saved) {}

  /** The reducer that got a term. */
  public record PartitionedTerm(String term, int partition) {}

  /** One record, as a reducer receives it. */
  public record ShuffledTerm(int partition, String term, int split, List<TermPosting> postings) {}

  /** A term's whole posting list. */
  public record ReducedTerm(int partition, String term, List<TermPosting> postings) {}

  /** How often, and where, a term occurs in one document. */
  public record TermPosting(String document, int count, List<Integer> positions) {}
}
