package io.termdex.query.counts;

import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.ColumnBlock;
import java.io.IOException;
import org.apache.lucene.util.BytesRef;

/**
 * One field of {@code by}. Each value has a key, which is its text or its interval, and the keys
 * have ids from 0.
 */
interface Dimension {
  /** Gives each row the id of its value's key, or {@link LongIds#NONE}. */
  void identify(SegmentView segment, Rows rows, ColumnBlock block, int[] ordinals, int[] ids)
      throws IOException;

  /** A key as bytes, which compare as the keys are listed. */
  BytesRef key(int id);

  int idOf(BytesRef key);

  /** A key as the reply shows it. */
  String label(int id);

  int size();

  /** From now on, new keys get no id. */
  void freeze();
}
