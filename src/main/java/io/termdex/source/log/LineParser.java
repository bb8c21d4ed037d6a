package io.termdex.source.log;

/** Finds the fields in the first line of an event. The line has no colour codes. */
@FunctionalInterface
interface LineParser {
  /** How well a line fits a layout. */
  enum Fit {
    NONE,
    /** Well enough in a file of this layout, but it is no sign that the file is one. */
    LOOSE,
    CLEAR
  }

  /** Adds the line's fields. If it does not fit, the caller drops those that were added. */
  Fit parse(byte[] line, int from, int to, LineFields fields);
}
