package io.termdex.source;

/**
 * How reading a slice ended.
 *
 * @param readable false if the whole source was skipped, so that its other slices must go too
 * @param lines how many lines start in the slice, where lines or records are the documents
 */
public record SliceRead(boolean readable, long lines) {}
