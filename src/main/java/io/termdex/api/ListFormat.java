package io.termdex.api;

import io.termdex.RefusedException;

/** How a route that lists a table answers: with a page of it, or with all of it. */
public enum ListFormat {
  JSON,
  CSV;

  public static final String DESCRIPTION =
      "`csv` streams the whole table. A failure midway aborts the connection";

  /** Refuses the parameters of a page where there are no pages. */
  public void check(SelectionParameters parameters) {
    if (this == CSV && (parameters.limit() != null || parameters.cursor() != null)) {
      throw RefusedException.invalid(
          "conflicting_options",
          "format=csv gives the whole table, so it takes no 'limit' or 'cursor'.");
    }
  }
}
