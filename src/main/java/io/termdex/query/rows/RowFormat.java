package io.termdex.query.rows;

import java.io.IOException;

/** Writes the document that its {@link Row} is at. */
interface RowFormat {
  /** Writes what comes before the first row. */
  default void start() throws IOException {}

  void write() throws IOException;

  /** Passes on all that was written. */
  void drain() throws IOException;
}
