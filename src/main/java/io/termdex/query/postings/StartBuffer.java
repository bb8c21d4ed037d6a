package io.termdex.query.postings;

import io.termdex.memory.Allowance;
import java.util.Arrays;

/** A list of starts that draws its memory as it grows, up to a share of a question's. */
final class StartBuffer implements AutoCloseable {
  private static final int SHARES = 32;
  private static final int FIRST_SIZE = 64;
  private static final int MOST_STARTS = 1 << 22;

  long[] starts = {};
  int count;

  private final Allowance memory;
  private final int capacity;

  StartBuffer(Allowance memory, int capacity) {
    this.memory = memory;
    this.capacity = capacity;
  }

  static int capacityUnder(Allowance memory) {
    return (int) Math.max(FIRST_SIZE, Math.min(MOST_STARTS, memory.most() / SHARES / Long.BYTES));
  }

  boolean isFull() {
    return count == capacity;
  }

  void add(long start) {
    if (count == starts.length) {
      int room = Math.min(capacity, Math.max(FIRST_SIZE, 2 * count));
      memory.draw((long) Long.BYTES * (room - count));
      starts = Arrays.copyOf(starts, room);
    }
    starts[count++] = start;
  }

  void sort() {
    Arrays.sort(starts, 0, count);
  }

  @Override
  public void close() {
    memory.giveBack((long) Long.BYTES * starts.length);
    starts = new long[0];
    count = 0;
  }
}
