package io.termdex.query.counts;

import io.termdex.memory.Allowance;
import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;

/** Makes arrays from a question's allowance, and gives them all back when it is closed. */
final class CountWorkspace implements AutoCloseable {
  private final Allowance memory;
  private long drawn;

  CountWorkspace(Allowance memory) {
    this.memory = memory;
  }

  /** A new workspace on the same allowance, which can be closed before this one. */
  CountWorkspace another() {
    return new CountWorkspace(memory);
  }

  long drawn() {
    return drawn;
  }

  void draw(long bytes) {
    memory.draw(bytes);
    drawn += bytes;
  }

  int[] ints(int length) {
    draw((long) Integer.BYTES * length);
    return new int[length];
  }

  long[] longs(int length) {
    draw((long) Long.BYTES * length);
    return new long[length];
  }

  /** The array, or a longer copy if it is too short. */
  int[] grow(int[] array, int length) {
    return length <= array.length
        ? array
        : Arrays.copyOf(array, drawGrowth(array.length, length, Integer.BYTES));
  }

  long[] grow(long[] array, int length) {
    return length <= array.length
        ? array
        : Arrays.copyOf(array, drawGrowth(array.length, length, Long.BYTES));
  }

  byte[] grow(byte[] array, int length) {
    return length <= array.length
        ? array
        : Arrays.copyOf(array, drawGrowth(array.length, length, 1));
  }

  @Override
  public void close() {
    memory.giveBack(drawn);
    drawn = 0;
  }

  private int drawGrowth(int oldLength, int needed, int bytesEach) {
    int length = (int) Math.max(needed, Math.min(ArrayUtil.MAX_ARRAY_LENGTH, oldLength * 3L / 2));
    draw((long) (length - oldLength) * bytesEach);
    return length;
  }
}
