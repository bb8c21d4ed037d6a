package io.termdex.source.log;

/**
 * The start of a line in some text.
 *
 * @param offset in the text as UTF-8
 * @param linesBefore how many of its lines come first
 */
public record LineStart(long offset, long linesBefore) {}
