package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.termdex.query.postings.Match;

/** The parameters of {@code POST /terms}, apart from those that routes share. */
public record WordListParameters(
    @Parameter(description = "`tokens` leaves punctuation out of the comparison")
        @Schema(defaultValue = "exact")
        Match match,
    @Parameter(description = ListFormat.DESCRIPTION) @Schema(defaultValue = "json")
        ListFormat format) {}
