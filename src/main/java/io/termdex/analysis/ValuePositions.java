package io.termdex.analysis;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;

/**
 * Where each value of the record that was scanned last starts, in bytes and in positions. It is
 * empty if the analyzer does not keep values apart.
 */
public final class ValuePositions {
  private int[] offsets = {};
  private int[] firsts = {};
  private int valueCount;
  private int end;

  ValuePositions() {}

  /** The number of the value that starts at an offset of the text, or a negative number. */
  public int valueAt(int offset) {
    return Arrays.binarySearch(offsets, 0, valueCount, offset);
  }

  public int first(int value) {
    return firsts[value];
  }

  /** How many positions a value takes. */
  public int count(int value) {
    return (value + 1 < valueCount ? firsts[value + 1] - ValueBreaks.POSITIONS : end)
        - firsts[value];
  }

  void clear() {
    valueCount = 0;
  }

  void startValue(int offset, int position) {
    if (valueCount == offsets.length) {
      offsets = ArrayUtil.grow(offsets);
      firsts = Arrays.copyOf(firsts, offsets.length);
    }
    offsets[valueCount] = offset;
    firsts[valueCount++] = position;
  }

  void end(int position) {
    end = position;
  }
}
