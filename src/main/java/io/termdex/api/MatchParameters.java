package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The parameters of {@code GET /matches}, apart from those that routes share. */
public record MatchParameters(
    @Parameter(description = "A word, as in a lookup", example = "MapReduce") @Nullable String word,
    @Parameter(description = "Or a query, as in a search") @Nullable String q,
    @Parameter(description = "How many lines to add on each side, up to 100")
        @Schema(defaultValue = "0")
        int context,
    @Parameter(
            description =
                "Show only this many characters on each side of a match, up to 2000, and twice as many of each line of `context`. Not with `format=text`")
        @Nullable Integer width,
    @Parameter(description = "Order the documents by this field; `-time` is descending")
        @Nullable String sortBy,
    @Parameter(description = "`text` streams all the lines, as `grep -n` prints them")
        @Schema(defaultValue = "json")
        Format format) {
  public enum Format {
    JSON,
    TEXT
  }
}
