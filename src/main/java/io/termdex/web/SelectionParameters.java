package io.termdex.web;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.termdex.RefusedException;
import io.termdex.index.IndexName;
import io.termdex.job.IndexingService;
import io.termdex.query.Selection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parameters that lookups, listings and searches share. */
record SelectionParameters(
    @Parameter(description = "The index to read", schema = @Schema(defaultValue = "default"))
        @Nullable String index,
    @Parameter(description = "Only documents whose source starts with one of these")
        @Nullable List<String> sourcePrefix,
    @Parameter(
            description = "Most entries on a page: 100 unless given, for a search 10",
            schema = @Schema(type = "integer", minimum = "1", maximum = "10000"))
        @Nullable Integer limit,
    @Parameter(description = "The `next` of the page before") @Nullable String cursor) {
  static final int DEFAULT_LIMIT = 100;
  private static final int MOST_LIMIT = 10_000;

  Selection selection(IndexingService indexing, int defaultLimit) {
    int size = Objects.requireNonNullElse(limit, defaultLimit);
    if (size < 1 || size > MOST_LIMIT) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "'limit' must lie from 1 to %d. Follow `next` for more.".formatted(MOST_LIMIT));
    }
    return new Selection(
        index == null ? IndexName.DEFAULT : new IndexName(index),
        sourcePrefix == null ? List.of() : indexing.spellings(sourcePrefix),
        size,
        cursor);
  }
}
