package io.termdex.query.bind;

import io.termdex.query.postings.Match;
import io.termdex.query.syntax.Parser;

/** How a request wants its word or its query to be read. */
public record QueryOptions(Syntax syntax, Parser.Operator operator, Match match) {
  public static final QueryOptions DEFAULTS =
      new QueryOptions(Syntax.FULL, Parser.Operator.OR, Match.EXACT);

  public enum Syntax {
    FULL,
    /** A bag of tokens, with no operators and no phrases. */
    PLAIN
  }
}
