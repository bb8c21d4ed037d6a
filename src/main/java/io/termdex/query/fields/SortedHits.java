package io.termdex.query.fields;

import static java.util.Objects.requireNonNull;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.fields.ValueCondition.Verdict;
import io.termdex.query.rank.Ranking;
import io.termdex.query.view.Address;
import io.termdex.query.view.Collector;
import io.termdex.query.view.Paging;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.Column;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.FieldValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first hits in the order of a field. Hits are first only noted, block by block. Then the
 * blocks that promise most are read first, and the summaries of the others mostly show that they
 * need not be read. So the newest lines of a log cost one block.
 */
public final class SortedHits implements Collector {

  private static final int MOST_NOTED_BLOCKS = 256;

  /** A bit for each document of a block, and the objects around them. */
  private static final int BYTES_PER_NOTED_BLOCK = 1100;

  private static final int HITS_AT_ONCE = 1024;

  private record ListedHit(long address, @Nullable FieldValue value) {}

  /** The hits of the column's block with this number, by document within it. */
  private record Noted(int number, double rank, FixedBitSet hits) {}

  private final SortOrder order;
  private final View view;
  private final FirstHits first;
  private final int[] docIds = new int[HITS_AT_ONCE];

  /** The hit after which the wanted ones start. */
  private final @Nullable ListedHit listed;

  private long total;

  /**
   * @param after the last hit of the page before, or null
   */
  public SortedHits(View view, SortOrder order, int wanted, @Nullable Address after)
      throws IOException {
    this.order = order;
    this.view = view;
    first = new FirstHits(order, wanted, view.memory());
    ColumnBlock block =
        after == null ? null : after.segment().column(order.field()).blockOf(after.docId());
    FieldValue value = after == null || block == null ? null : order.keyOf(block, after.docId());
    listed =
        after == null ? null : new ListedHit(after.packed(), value == null ? null : value.copy());
  }

  /** Finds the hits of a request's page. */
  public SortedHits(View view, SortOrder order, Paging paging) throws IOException {
    this(
        view,
        order,
        paging.wanted(),
        paging.bookmark() == null ? null : view.address(paging.bookmark().address()));
  }

  @Override
  public boolean collect(SegmentHits hits) throws IOException {
    SegmentView segment = hits.segment();
    Column column = segment.column(order.field());
    List<BlockSummary> blocks = column.blocks();
    segment.drawWhileRead(
        (long) BYTES_PER_NOTED_BLOCK * Math.min(MOST_NOTED_BLOCKS, blocks.size()));
    List<Noted> noted = new ArrayList<>();
    for (hits.next(); hits.docId() != NO_MORE_DOCS; ) {
      int number = column.firstBlockFrom(hits.docId());
      int start = number < blocks.size() ? blocks.get(number).start() : NO_MORE_DOCS;
      if (hits.docId() < start) {
        offerWithoutValue(hits, start);
      } else {
        noted.add(note(hits, number, blocks.get(number)));
      }
      if (noted.size() == MOST_NOTED_BLOCKS) {
        read(segment, noted);
      }
    }
    read(segment, noted);
    return true;
  }

  /** Ends the collecting, and gives back the memory of the values. The hits have no scores. */
  public Ranking ranking() {
    return new Ranking(
        LongStream.of(addresses())
            .mapToObj(address -> new Ranking.Hit(view.address(address), 0))
            .toList(),
        total);
  }

  /** As {@link #ranking}, for very many hits: just their packed addresses. */
  long[] addresses() {
    order.endWalk();
    return first.finish();
  }

  private void offerWithoutValue(SegmentHits hits, int end) throws IOException {
    for (int count; (count = hits.fill(docIds, end)) > 0; total += count) {
      for (int hit = 0; hit < count && first.worstValue() == null; hit++) {
        offer(Address.pack(hits.segment().number(), docIds[hit]), null);
      }
    }
  }

  private Noted note(SegmentHits hits, int number, BlockSummary block) throws IOException {
    var found = new FixedBitSet(block.end() - block.start());
    boolean mayBeUnreadable = order.mustCheck(block);
    for (int count; (count = hits.fill(docIds, block.end())) > 0; total += count) {
      for (int hit = 0; hit < count; hit++) {
        found.set(docIds[hit] - block.start());
      }
      for (int hit = 0; mayBeUnreadable && hit < count; hit++) {
        order.check(hits.segment().address(docIds[hit]));
      }
    }
    return new Noted(number, order.rank(block), found);
  }

  /** Offers the noted hits that can still be among the first, and empties the list. */
  private void read(SegmentView segment, List<Noted> noted) throws IOException {
    Column column = segment.column(order.field());
    noted.sort(Comparator.comparingDouble(Noted::rank));
    FieldValue worst = first.worstValue();
    ValueCondition window = window();
    for (Noted block : noted) {
      segment.deadline().check();
      if (!Objects.equals(worst, first.worstValue())) {
        worst = first.worstValue();
        window = window();
      }
      BlockSummary summary = column.blocks().get(block.number);
      // While there is room, a document without a value is wanted too.
      boolean needsValue = worst != null || order.allHaveValues(summary);
      Verdict verdict = needsValue ? window.on(summary) : Verdict.ALL;
      if (verdict != Verdict.NONE) {
        ColumnBlock values = column.block(block.number);
        if (verdict == Verdict.SOME) {
          keepMeeting(new BlockMatches(window, values, verdict), block.hits, summary.start());
        }
        offer(segment, values, block.hits);
        first.tighten();
      }
    }
    noted.clear();
  }

  /** What a document's value must meet to come after the page before, and to be among the first. */
  private ValueCondition window() {
    if (listed == null) {
      return order.between(null, first.worstValue());
    }
    return listed.value == null
        ? ValueCondition.NEVER
        : order.between(listed.value, first.worstValue());
  }

  private static void keepMeeting(BlockMatches matches, FixedBitSet hits, int start)
      throws IOException {
    var each = new BitSetIterator(hits, 0);
    for (int hit = each.nextDoc(); hit != NO_MORE_DOCS; hit = each.nextDoc()) {
      if (matches.keepOnlyMarked(hits)) {
        return;
      }
      if (!matches.meets(start + hit)) {
        hits.clear(hit);
      }
    }
  }

  /**
   * Values such as times often grow from one document to the next, so a descending sort offers the
   * last document first.
   */
  private void offer(SegmentView segment, ColumnBlock block, FixedBitSet hits) throws IOException {
    int[] inOrder = new int[hits.cardinality()];
    var each = new BitSetIterator(hits, 0);
    for (int hit = 0; hit < inOrder.length; hit++) {
      inOrder[order.isDescending() ? inOrder.length - 1 - hit : hit] = each.nextDoc();
    }
    for (int hit : inOrder) {
      int docId = block.summary().start() + hit;
      offer(Address.pack(segment.number(), docId), order.keyOf(block, docId));
    }
  }

  private void offer(long address, @Nullable FieldValue value) {
    int afterListed = listed == null ? 1 : order.compare(value, listed.value);
    if (afterListed > 0
        || (afterListed == 0 && order.compareTied(address, requireNonNull(listed).address) > 0)) {
      first.offer(address, value);
    }
  }
}
