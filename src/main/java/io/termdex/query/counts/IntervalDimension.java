package io.termdex.query.counts;

import static io.termdex.query.counts.LongIds.NONE;

import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.value.Form;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.NumericUtils;

/**
 * Tells times apart by their interval. Working one out takes a calendar, so they are remembered.
 */
final class IntervalDimension implements Dimension {
  private static final int SLOTS = 4096;

  private record Span(long start, long end, int id) {
    boolean holds(long time) {
      return time >= start && time < end;
    }
  }

  private static final Span NO_SPAN = new Span(0, 0, NONE);

  private final Interval interval;
  private final Measurements times;
  private final LongIds starts;

  /**
   * Time is cut into slices that are shorter than an interval, so two intervals at most lie in one.
   * A slice has a pair of slots, which it shares with others far away.
   */
  private final Span[] recent = new Span[2 * SLOTS];

  private final int sliceBits;
  private final Map<Long, Integer> idsOfDates = new HashMap<>();
  private final Workspace workspace;

  IntervalDimension(Interval interval, Measurements times, Workspace workspace) {
    this.interval = interval;
    this.times = times;
    this.workspace = workspace;
    starts = new LongIds(workspace);
    sliceBits = Long.SIZE - 1 - Long.numberOfLeadingZeros(Math.max(1, interval.usualSeconds() / 2));
    workspace.draw(2L * SLOTS * 40);
    Arrays.fill(recent, NO_SPAN);
  }

  @Override
  public void identify(SegmentView segment, Rows rows, ColumnBlock block, int[] ordinals, int[] ids)
      throws IOException {
    times.read(segment, rows, block, ordinals);
    long[] seconds = times.majors;
    if (times.onlyForm() == Form.MOMENT) {
      for (int row = 0; row < rows.size; ) {
        Span span = spanOf(seconds[row]);
        do {
          ids[row++] = span.id;
        } while (row < rows.size
            && Long.compareUnsigned(seconds[row] - span.start, span.end - span.start) < 0);
      }
      return;
    }
    for (int row = 0; row < rows.size; row++) {
      Form form = times.form(row);
      ids[row] =
          form == null ? NONE : form == Form.DAY ? idOfDate(seconds[row]) : spanOf(seconds[row]).id;
    }
  }

  @Override
  public BytesRef key(int id) {
    return keyOf(starts.key(id));
  }

  @Override
  public int idOf(BytesRef key) {
    return starts.idOf(NumericUtils.sortableBytesToLong(key.bytes, key.offset));
  }

  @Override
  public String label(int id) {
    return interval.print(Instant.ofEpochSecond(starts.key(id)));
  }

  @Override
  public int size() {
    return starts.size();
  }

  @Override
  public void freeze() {
    starts.freeze();
  }

  /** The keys of all intervals from the first that has an id to the last. */
  Stream<BytesRef> allBetween() {
    LongSummaryStatistics known =
        IntStream.range(0, size()).mapToLong(starts::key).summaryStatistics();
    return LongStream.iterate(known.getMin(), start -> start <= known.getMax(), interval::after)
        .mapToObj(IntervalDimension::keyOf);
  }

  private Span spanOf(long time) {
    long slice = time >> sliceBits;
    int slot = 2 * (int) (slice & (SLOTS - 1));
    if (recent[slot].holds(time)) {
      return recent[slot];
    } else if (recent[slot + 1].holds(time)) {
      return recent[slot + 1];
    }
    long start = interval.startOf(time);
    var span = new Span(start, interval.after(start), starts.idOf(start));
    recent[start <= slice << sliceBits ? slot : slot + 1] = span;
    return span;
  }

  private int idOfDate(long startInUtc) {
    return idsOfDates.computeIfAbsent(
        startInUtc,
        date -> {
          workspace.draw(80);
          return spanOf(interval.startOfDate(date)).id;
        });
  }

  private static BytesRef keyOf(long start) {
    byte[] key = new byte[Long.BYTES];
    NumericUtils.longToSortableBytes(start, key, 0);
    return new BytesRef(key);
  }
}
