package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters of {@code GET /search}, apart from those that routes share. */
public record SearchParameters(
    @Parameter(
            description =
                "The query. Without one, every document is a hit. In a phrase a lone `*` is any one token, and a word such as `*Service.jav*` may start and end with a wildcard",
            example = "MapReduce AND simple")
        @Nullable String q,
    @Parameter(description = "Fields to show with each entry") @Nullable List<String> field,
    @Parameter(description = "Order the hits by this field and not by score; `-time` is descending")
        @Nullable String sortBy,
    @Parameter(description = "Add up to three matches in context to each hit")
        @Schema(defaultValue = "true")
        boolean snippets,
    @Parameter(
            description =
                "Add up to so many of each hit's first lines, at most 100, as `GET /documents/lines` gives them")
        @Schema(defaultValue = "0")
        int lines,
    @Parameter(description = "How much a word's repetitions add, from 0 to 1000")
        @Schema(defaultValue = "1.2")
        float k1,
    @Parameter(description = "How much a document's length weighs against it, from 0 to 1")
        @Schema(defaultValue = "0.75")
        float b) {}
