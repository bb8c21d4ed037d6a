package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.termdex.export.Export;

/** What {@code GET /export} takes of its own. */
public record ExportParameters(
    @Parameter(description = "The form to write") @Schema(defaultValue = "text")
        Export.Format format) {}
