package io.termdex.query.rows;

import io.termdex.memory.Allowance;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Holds written rows in a question's memory. Past its capacity it takes no more, and says so. */
final class Spool extends OutputStream {
  private static final int PAGE_BYTES = 64 * 1024;

  private final Allowance memory;
  private final int capacity;
  private final List<byte[]> pages = new ArrayList<>();
  private int size;
  private boolean hasOverflowed;

  Spool(Allowance memory, int capacity) {
    this.memory = memory;
    this.capacity = capacity;
  }

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    hasOverflowed |= length > capacity - size;
    for (int done = 0; done < length && !hasOverflowed; ) {
      if (size / PAGE_BYTES == pages.size()) {
        memory.draw(PAGE_BYTES);
        pages.add(new byte[PAGE_BYTES]);
      }
      int count = Math.min(length - done, PAGE_BYTES - size % PAGE_BYTES);
      System.arraycopy(
          bytes, offset + done, pages.get(size / PAGE_BYTES), size % PAGE_BYTES, count);
      done += count;
      size += count;
    }
  }

  int size() {
    return size;
  }

  int capacity() {
    return capacity;
  }

  boolean hasOverflowed() {
    return hasOverflowed;
  }

  void copy(int from, int to, OutputStream out) throws IOException {
    for (int at = from; at < to; ) {
      int count = Math.min(to - at, PAGE_BYTES - at % PAGE_BYTES);
      out.write(pages.get(at / PAGE_BYTES), at % PAGE_BYTES, count);
      at += count;
    }
  }

  void clear() {
    size = 0;
    hasOverflowed = false;
  }

  /** Gives back its memory. It can be used again. */
  void release() {
    clear();
    memory.giveBack((long) PAGE_BYTES * pages.size());
    pages.clear();
  }
}
