package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters of {@code GET /counts}, apart from those that routes share. */
public record CountParameters(
    @Parameter(
            description = "Up to three fields to group by. With none there is one group",
            example = "[\"file.name\"]")
        @Nullable List<String> by,
    @Parameter(
            description =
                "Group times by `minute`, `hour`, `day`, `month` or `year`, or by a whole number of `s`, `m`, `h` or `d`, such as `5m`")
        @Nullable String interval,
    @Parameter(
            description =
                "The zone whose clocks start the intervals, such as `Europe/Berlin`; UTC unless given")
        @Nullable String zone,
    @Parameter(description = "Also list the empty intervals between the first and the last")
        @Schema(defaultValue = "false")
        boolean empty,
    @Parameter(
            description =
                "Statistics for each group: `min`, `max`, `sum`, `mean`, `distinct` or a percentile, and a field, such as `sum:bytes` or `p95:ms`")
        @Nullable List<String> stat,
    @Parameter(description = ListFormat.DESCRIPTION) @Schema(defaultValue = "json")
        ListFormat format,
    @Parameter(description = "Count only documents with this word, and its occurrences")
        @Nullable String word,
    @Parameter(description = "Count only documents that match this query") @Nullable String q) {}
