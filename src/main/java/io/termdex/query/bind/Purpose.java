package io.termdex.query.bind;

/** What a query is for. The more harm a misreading would do, the less is left to guess. */
public enum Purpose {
  /** A search. Its reply shows how it was read, and a name that is no field is text. */
  SEARCH,
  /**
   * A filter of a question. The reply does not show how it was read, so a part that would have no
   * effect is refused.
   */
  FILTER,
  /** A filter of a deletion. Names are exact, and no range compares text. */
  DELETION
}
