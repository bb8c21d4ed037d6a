package io.termdex.query.fields;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.memory.Allowance;
import io.termdex.query.rank.Ranking;
import io.termdex.query.view.Address;
import io.termdex.query.view.Bookmark;
import io.termdex.query.view.Collector;
import io.termdex.query.view.Paging;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.View;
import io.termdex.segment.fields.Column;
import io.termdex.segment.fields.FieldValue;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Orders a search's hits by a field. A document with several values goes by the first in that
 * order, and one with none comes last.
 */
public final class SortedHits implements Collector {
  /** A kept hit's objects, without its value's bytes. */
  private static final int BYTES_PER_HIT = 160;

  private record Entry(Address document, float score, @Nullable FieldValue value) {
    long heapBytes() {
      return BYTES_PER_HIT + (value == null ? 0L : value.text().length);
    }
  }

  private final String field;
  private final Comparator<FieldValue> valueOrder;
  private final Comparator<Entry> order;
  private final Queue<Entry> lastFirst;
  private final int wanted;
  private final Allowance memory;

  /** The last hit of the page before. */
  private final @Nullable Entry listed;

  private long total;

  public SortedHits(View view, String field, boolean isDescending, Paging paging)
      throws IOException {
    this.field = field;
    this.wanted = paging.wanted();
    this.memory = view.memory();
    // A stray "n/a" among numbers or times comes after them in either direction.
    valueOrder =
        isDescending
            ? Comparator.comparing(FieldValue::kind).thenComparing(Comparator.reverseOrder())
            : Comparator.naturalOrder();
    order =
        Comparator.comparing(Entry::value, Comparator.nullsLast(valueOrder))
            .thenComparing(Entry::document);
    lastFirst = new PriorityQueue<>(order.reversed());
    Bookmark bookmark = paging.bookmark();
    Address last = bookmark == null ? null : view.address(bookmark.address());
    listed = last == null ? null : kept(entry(last, last.segment().column(field)), 0);
  }

  @Override
  public boolean collect(SegmentHits hits) throws IOException {
    Column column = hits.segment().column(field);
    for (int docId = hits.next(); docId != NO_MORE_DOCS; docId = hits.next()) {
      total++;
      Entry entry = entry(hits.segment().address(docId), column);
      if ((listed == null || order.compare(entry, listed) > 0)
          && (lastFirst.size() < wanted || order.compare(entry, lastFirst.element()) < 0)) {
        if (lastFirst.size() == wanted) {
          memory.giveBack(lastFirst.remove().heapBytes());
        }
        lastFirst.add(kept(entry, hits.score()));
      }
    }
    return true;
  }

  /** Ends the collecting, and gives back the memory of the values. */
  public Ranking ranking() {
    List<Ranking.Hit> hits =
        lastFirst.stream()
            .sorted(order)
            .map(entry -> new Ranking.Hit(entry.document, entry.score))
            .toList();
    lastFirst.forEach(entry -> memory.giveBack(entry.heapBytes()));
    lastFirst.clear();
    return new Ranking(hits, total);
  }

  private Entry entry(Address document, Column column) throws IOException {
    FieldValue first = null;
    for (BytesRef text : column.values(document.docId())) {
      FieldValue value = FieldValue.of(text);
      first = first == null || valueOrder.compare(value, first) < 0 ? value : first;
    }
    return new Entry(document, 0, first);
  }

  /** Copies the value, so that the page does not keep whole dictionaries in memory. */
  private Entry kept(Entry entry, float score) {
    memory.draw(entry.heapBytes());
    return new Entry(entry.document, score, entry.value == null ? null : entry.value.copy());
  }
}
