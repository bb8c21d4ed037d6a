package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.termdex.query.rows.RowsWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters of {@code GET /rows}, apart from those that routes share. */
public record RowParameters(
    @Parameter(description = "Only documents with this word, as in a lookup") @Nullable String word,
    @Parameter(description = "Or only those that match this query, as in a search")
        @Nullable String q,
    @Parameter(description = "A field to order by; `-` before it reverses the order")
        @Nullable String sortBy,
    @Parameter(
            description =
                "Only these fields, as flat columns. `text` is the document's text. If a field is named `text`, ask for the document's text as `_text`")
        @Nullable List<String> field,
    @Parameter(description = "The most rows to give; all unless given") @Nullable Long limit,
    @Parameter(description = "The form to write") @Schema(defaultValue = "jsonl")
        RowsWriter.Format format) {}
