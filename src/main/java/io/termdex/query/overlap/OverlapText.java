package io.termdex.query.overlap;

/** A text to look for. Its id is only given back. */
public record OverlapText(String id, String text) {}
