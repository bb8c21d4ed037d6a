package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.termdex.query.neighbours.NeighbourRequest;
import io.termdex.query.postings.Match;
import org.jspecify.annotations.Nullable;

/** The parameters of {@code GET /neighbours}, apart from those that routes share. */
public record NeighbourParameters(
    @Parameter(description = "A word or a phrase, as in a lookup", example = "MapReduce")
        @Nullable String word,
    @Parameter(description = "Which side of it to count; `after` unless given")
        NeighbourRequest.@Nullable Side side,
    @Parameter(description = "How many tokens make a neighbour, from 1 to 5; 1 unless given")
        @Nullable Integer width,
    @Parameter(
            description =
                "Or count each word within so many tokens on either side, up to 100, and give its `logDice`")
        @Nullable Integer window,
    @Parameter(description = "`count`, or with a window `logDice`. The highest comes first")
        @Schema(
            defaultValue = NeighbourRequest.BY_COUNT,
            allowableValues = {NeighbourRequest.BY_COUNT, NeighbourRequest.BY_LOG_DICE})
        String sort,
    @Parameter(
            description = "`exact` also compares the punctuation inside a word; `tokens` does not")
        @Schema(defaultValue = "exact")
        Match match,
    @Parameter(description = ListFormat.DESCRIPTION) @Schema(defaultValue = "json")
        ListFormat format) {}
