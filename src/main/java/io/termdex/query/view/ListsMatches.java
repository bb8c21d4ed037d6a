package io.termdex.query.view;

/** An iterator over documents that often knows its next matches, and can list them in one go. */
public interface ListsMatches {
  /** Marks a query whose iterator is one of these. */
  interface Query {}

  /**
   * Lists the matches that are known to follow the current one with none left out, as far as they
   * lie before a docID and fit the array. The iterator stays where it is.
   *
   * @param from where in the array the list starts
   * @return where it ends
   */
  int listFollowing(int[] docIds, int from, int end);

  /** Lists all docIDs from {@code first} to before {@code end} in that way. */
  static int listAll(int first, int end, int[] docIds, int from) {
    int count = Math.min(docIds.length - from, end - first);
    for (int at = 0; at < count; at++) {
      docIds[from + at] = first + at;
    }
    return from + count;
  }
}
