package io.termdex.query.view;

import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.PriorityQueue;

/**
 * Keeps the documents with the highest keys that come after a bookmark, ties in index order.
 * Documents must be offered in index order.
 */
public final class TopDocuments {
  public record KeyedDocument(Address document, long key) {}

  private final PriorityQueue<KeyedDocument> worstFirst;
  private final int wanted;
  private final long listedKey;
  private final long listedAddress;
  private long keyToBeat = -1;

  public TopDocuments(Paging paging) {
    Bookmark bookmark = paging.bookmark();
    wanted = paging.wanted();
    worstFirst =
        new PriorityQueue<>(wanted) {
          @Override
          protected boolean lessThan(KeyedDocument one, KeyedDocument other) {
            return one.key != other.key
                ? one.key < other.key
                : one.document.compareTo(other.document) > 0;
          }
        };
    listedKey = bookmark == null ? Long.MAX_VALUE : bookmark.key();
    listedAddress = bookmark == null ? 0 : bookmark.address();
  }

  /** Offers a document with a key that is not negative. */
  public void offer(SegmentView segment, int docId, long key) {
    if (key > keyToBeat
        && (key < listedKey
            || (key == listedKey && Address.pack(segment.number(), docId) > listedAddress))) {
      worstFirst.insertWithOverflow(new KeyedDocument(segment.address(docId), key));
      keyToBeat = worstFirst.size() == wanted ? worstFirst.top().key : -1;
    }
  }

  /** A later document is kept only if its key is higher than this. It is -1 until enough came. */
  public long keyToBeat() {
    return keyToBeat;
  }

  /** Takes the documents out, so call it once. */
  public List<KeyedDocument> bestFirst() {
    KeyedDocument[] best = new KeyedDocument[worstFirst.size()];
    for (int place = best.length - 1; place >= 0; place--) {
      best[place] = worstFirst.pop();
    }
    return Arrays.asList(best);
  }
}
