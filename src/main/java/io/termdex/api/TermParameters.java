package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.termdex.query.TermListing;
import io.termdex.query.postings.Match;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters of {@code GET /terms}, apart from those that routes share. */
public record TermParameters(
    @Parameter(description = "Only terms that start with this") @Nullable String prefix,
    @Parameter(description = "In byte order, or highest `totalCount` first")
        @Schema(defaultValue = "term")
        TermListing.Order sort,
    @Parameter(description = "Count these words instead, zeros included")
        @Nullable List<String> word,
    @Parameter(description = "For `word`: `tokens` leaves punctuation out of the comparison")
        @Schema(defaultValue = "exact")
        Match match,
    @Parameter(description = ListFormat.DESCRIPTION) @Schema(defaultValue = "json")
        ListFormat format) {}
