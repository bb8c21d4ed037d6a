package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.termdex.export.Export;

/** The parameters of {@code GET /export}, apart from those that routes share. */
public record ExportParameters(
    @Parameter(description = "The form to write") @Schema(defaultValue = "text")
        Export.Format format) {}
