package io.termdex.query.counts;

import static io.termdex.query.counts.LongIds.NONE;

import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.value.Form;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.NumericUtils;

/**
 * Tells times apart by their interval. Working one out takes a calendar, so they are remembered.
 */
final class IntervalDimension implements Dimension {
  private static final int SLOTS = 2048;
  private static final int UNKNOWN = -2;
  private static final long NO_SLICE = Long.MIN_VALUE;

  private final Interval interval;
  private final Measurements times;
  private final CountWorkspace workspace;
  private final LongIds starts;

  /**
   * Time is cut into slices that are no longer than an interval, so two intervals at most lie in
   * one. A slot has a recent slice, the second at which its later interval starts, and the two ids.
   */
  private final int sliceBits;

  private final long[] slices;
  private final long[] splits;
  private final int[] idsOfHalves;

  private final LongIds dates;
  private int[] idsOfDates = {};

  IntervalDimension(Interval interval, Measurements times, CountWorkspace workspace) {
    this.interval = interval;
    this.times = times;
    this.workspace = workspace;
    starts = new LongIds(workspace);
    dates = new LongIds(workspace);
    sliceBits = Long.SIZE - 1 - Long.numberOfLeadingZeros(interval.usualSeconds());
    slices = workspace.longs(SLOTS);
    splits = workspace.longs(SLOTS);
    idsOfHalves = workspace.ints(2 * SLOTS);
    Arrays.fill(slices, NO_SLICE);
  }

  @Override
  public void identify(SegmentView segment, Rows rows, ColumnBlock block, int[] ordinals, int[] ids)
      throws IOException {
    times.read(segment, rows, block, ordinals);
    long[] seconds = times.majors;
    if (times.onlyForm() == Form.MOMENT) {
      for (int row = copyKnown(seconds, 0, rows.size, ids);
          row < rows.size;
          row = copyKnown(seconds, row + 1, rows.size, ids)) {
        ids[row] = workOut(seconds[row]);
      }
      return;
    }
    for (int row = 0; row < rows.size; row++) {
      Form form = times.form(row);
      ids[row] =
          form == null
              ? NONE
              : form == Form.DAY ? idOfDate(seconds[row]) : idOfMoment(seconds[row]);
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

  /** Returns the first row whose interval is not remembered. */
  private int copyKnown(long[] seconds, int from, int size, int[] ids) {
    for (int row = from; row < size; row++) {
      int id = remembered(seconds[row]);
      if (id == UNKNOWN) {
        return row;
      }
      ids[row] = id;
    }
    return size;
  }

  private int idOfMoment(long time) {
    int id = remembered(time);
    return id == UNKNOWN ? workOut(time) : id;
  }

  private int remembered(long time) {
    long slice = time >> sliceBits;
    int slot = (int) slice & (SLOTS - 1);
    return slices[slot] == slice ? idsOfHalves[halfOf(slot, time)] : UNKNOWN;
  }

  /** It has no branch, since times may come in any order. */
  private int halfOf(int slot, long time) {
    return 2 * slot + (int) ((time - splits[slot]) >>> (Long.SIZE - 1));
  }

  private int workOut(long time) {
    int id = starts.idOf(interval.startOf(time));
    long slice = time >> sliceBits;
    int slot = (int) slice & (SLOTS - 1);
    if (slices[slot] != slice) {
      long split = interval.after(interval.startOf(slice << sliceBits));
      if (interval.after(split) < (slice + 1) << sliceBits) {
        // A change of the clocks has shortened an interval so much that three lie in the slice.
        return id;
      }
      slices[slot] = slice;
      splits[slot] = split;
      Arrays.fill(idsOfHalves, 2 * slot, 2 * slot + 2, UNKNOWN);
    }
    idsOfHalves[halfOf(slot, time)] = id;
    return id;
  }

  private int idOfDate(long startInUtc) {
    int known = dates.size();
    int date = dates.idOf(startInUtc);
    if (date == known) {
      idsOfDates = workspace.grow(idsOfDates, known + 1);
      idsOfDates[date] = idOfMoment(interval.startOfDate(startInUtc));
    }
    return idsOfDates[date];
  }

  private static BytesRef keyOf(long start) {
    byte[] key = new byte[Long.BYTES];
    NumericUtils.longToSortableBytes(start, key, 0);
    return new BytesRef(key);
  }
}
