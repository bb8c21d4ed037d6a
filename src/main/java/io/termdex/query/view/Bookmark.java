package io.termdex.query.view;

/**
 * The last entry of a page, after which the next page continues. Each kind of list fills in the
 * parts that it is sorted by.
 *
 * @param key what the list is ordered by beside its documents or terms, such as a count
 * @param address the entry's document, as {@link Address#packed} gives it
 * @param totals the totals that the first page counted, so that later pages need not count again
 */
public record Bookmark(long key, long address, String term, Counts totals) {
  public static Bookmark atDocument(long key, Address document, Counts totals) {
    return new Bookmark(key, document.packed(), "", totals);
  }

  public static Bookmark atTerm(long key, String term) {
    return new Bookmark(key, 0, term, Counts.NONE);
  }
}
