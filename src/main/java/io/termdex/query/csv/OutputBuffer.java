package io.termdex.query.csv;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Gathers the small pieces of a table before they go to a stream. A {@link
 * java.io.BufferedOutputStream} would take a lock for each comma.
 */
public final class OutputBuffer {
  private final OutputStream out;
  private final byte[] buffer;
  private int size;

  public OutputBuffer(OutputStream out, int capacity) {
    this.out = out;
    buffer = new byte[capacity];
  }

  public void put(int ascii) throws IOException {
    if (size == buffer.length) {
      drain();
    }
    buffer[size++] = (byte) ascii;
  }

  public void put(byte[] bytes, int from, int to) throws IOException {
    int length = to - from;
    if (length > buffer.length - size) {
      drain();
      if (length > buffer.length) {
        out.write(bytes, from, length);
        return;
      }
    }
    System.arraycopy(bytes, from, buffer, size, length);
    size += length;
  }

  /** Passes on all that was put. It does not flush the stream. */
  public void drain() throws IOException {
    out.write(buffer, 0, size);
    size = 0;
  }
}
