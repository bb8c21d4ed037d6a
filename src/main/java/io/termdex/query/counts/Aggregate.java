package io.termdex.query.counts;

import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.ColumnBlock;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Works out some statistics of one field for each group, in one pass over the hits or in several.
 */
interface Aggregate {
  FieldReader reader();

  /** Takes rows that the reader has paired with their values, and leaves them as they are. */
  void add(SegmentView segment, Rows rows, ColumnBlock block, int[] ordinals, int groupCount)
      throws IOException;

  /**
   * Ends a pass, and returns whether it needs another.
   *
   * @param listed the only groups whose results will be asked for
   */
  boolean endPass(int[] listed, int groupCount);

  /** A number, a time as text, or null if the group has no value. */
  @Nullable Object result(Statistic statistic, int group);
}
