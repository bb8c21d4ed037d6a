package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.termdex.query.bind.QueryOptions;
import io.termdex.query.postings.Match;
import io.termdex.query.syntax.Parser;

/** How a word or a query is read and compared, on the routes that take either. */
public record MatchingParameters(
    @Parameter(description = "`plain` takes `q` as a bag of tokens, with no operators")
        @Schema(defaultValue = "full")
        QueryOptions.Syntax syntax,
    @Parameter(description = "With `and`, words that stand side by side in `q` must all be there")
        @Schema(defaultValue = "or")
        Parser.Operator operator,
    @Parameter(
            description = "`exact` also compares the punctuation inside a word; `tokens` does not")
        @Schema(defaultValue = "exact")
        Match match) {
  public QueryOptions options() {
    return new QueryOptions(syntax, operator, match);
  }
}
