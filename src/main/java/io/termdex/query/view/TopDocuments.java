package io.termdex.query.view;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Keeps the documents with the highest keys that come after a bookmark, ties in index order.
 * Documents must be offered in index order.
 */
public final class TopDocuments {
  public record Entry(Address document, long key) {}

  private static final Comparator<Entry> BEST_FIRST =
      Comparator.comparingLong(Entry::key).reversed().thenComparing(Entry::document);

  private final Queue<Entry> worstFirst = new PriorityQueue<>(BEST_FIRST.reversed());
  private final int wanted;
  private final long listedKey;
  private final long listedAddress;
  private long keyToBeat = -1;

  public TopDocuments(Paging paging) {
    Bookmark bookmark = paging.bookmark();
    wanted = paging.wanted();
    listedKey = bookmark == null ? Long.MAX_VALUE : bookmark.key();
    listedAddress = bookmark == null ? 0 : bookmark.address();
  }

  /** Offers a document with a key that is not negative. */
  public void offer(SegmentView segment, int docId, long key) {
    if (key > keyToBeat
        && (key < listedKey
            || (key == listedKey && Address.pack(segment.number(), docId) > listedAddress))) {
      worstFirst.add(new Entry(segment.address(docId), key));
      if (worstFirst.size() > wanted) {
        worstFirst.remove();
      }
      keyToBeat = worstFirst.size() == wanted ? worstFirst.element().key : -1;
    }
  }

  /** A later document is kept only if its key is higher than this. It is -1 until enough came. */
  public long keyToBeat() {
    return keyToBeat;
  }

  public List<Entry> bestFirst() {
    return worstFirst.stream().sorted(BEST_FIRST).toList();
  }
}
