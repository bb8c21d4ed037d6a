package io.termdex.query.bind;

import io.termdex.RefusedException;
import io.termdex.memory.Allowance;
import io.termdex.query.view.QueryLimits;

/** Refuses a query as soon as it has grown past the limit, and draws the memory for its clauses. */
final class ClauseBudget {
  /** The buffers in which a token's documents and positions are decoded. */
  private static final int BYTES_PER_CLAUSE = 4 * 1024;

  private final Allowance memory;
  private final int allowed;
  private long spent;

  ClauseBudget(QueryLimits limits, Allowance memory) {
    this.memory = memory;
    this.allowed = limits.clauses();
  }

  /** Counts clauses that all stay open while the query runs. */
  void spend(int clauses) {
    count(clauses);
    memory.draw((long) clauses * BYTES_PER_CLAUSE);
  }

  /** Counts clauses, and draws nothing for them. */
  void count(int clauses) {
    spent += clauses;
    if (spent > allowed) {
      throw RefusedException.invalid(
          "too_many_clauses",
          ("The query has more than %d clauses: each token and each condition is one, a fuzzy word is %d, and a wildcard or a regular expression is %d."
                  + " Shorten it, or raise termdex.limits.query.clauses.")
              .formatted(allowed, TextQueries.RANKED_FUZZY_TERMS, TermPatterns.CLAUSES));
    }
  }
}
