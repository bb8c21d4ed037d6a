package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.termdex.query.postings.Match;

/** What {@code POST /terms} takes of its own, beside its body. */
public record WordListParameters(
    @Parameter(description = "`tokens` leaves punctuation out of the comparison")
        @Schema(defaultValue = "exact")
        Match match,
    @Parameter(description = TableFormat.DESCRIPTION) @Schema(defaultValue = "json")
        TableFormat format) {}
