package io.termdex.query;

/** The positions of the first and the last token of a match. */
record Span(int first, int last) {
  boolean overlaps(Span other) {
    return first <= other.last && other.first <= last;
  }
}
