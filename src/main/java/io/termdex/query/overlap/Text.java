package io.termdex.query.overlap;

import io.swagger.v3.oas.annotations.media.Schema;

/** A text to look for. Its id is only given back. */
@Schema(name = "OverlapText")
public record Text(String id, String text) {}
