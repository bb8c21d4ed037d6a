package io.termdex.export;

import static java.util.stream.Collectors.joining;

import io.termdex.analysis.Analysis;
import io.termdex.index.Indexes;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.IndexChoice;
import io.termdex.query.view.View;
import java.io.IOException;
import java.io.OutputStream;

/** Streams one generation of an index, or of several as if they were one. */
public final class Export {
  public enum Format {
    TEXT,
    CIFF
  }

  private final Indexes indexes;

  public Export(Indexes indexes) {
    this.indexes = indexes;
  }

  /**
   * Writes the index, and leaves the stream open. Closing it after a failure would make a partial
   * export look complete.
   */
  public void write(IndexChoice choice, Format format, OutputStream out) throws IOException {
    try (View view = View.open(indexes, choice, Deadline.never())) {
      Analysis analysis = view.analysis();
      switch (format) {
        case TEXT -> TextFormat.write(view, out);
        case CIFF -> CiffFormat.write(view, describe(view, analysis), out);
      }
    }
  }

  private static String describe(View view, Analysis analysis) {
    return "Termdex index %s, generation %d, %s analyzer"
        .formatted(
            view.indexes().stream().map(index -> index.name().value()).collect(joining(",")),
            view.generation(),
            analysis.name());
  }
}
