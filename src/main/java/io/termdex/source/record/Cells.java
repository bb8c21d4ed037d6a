package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.ArrayUtil;

/** The cells of one row of a table, as ranges of UTF-8 in an array that the next row reuses. */
final class Cells {
  private byte[] bytes = new byte[1024];
  private int length;
  private int[] starts = new int[16];
  private int[] ends = new int[16];
  private int count;

  void clear() {
    length = 0;
    count = 0;
  }

  void set(List<String> texts) {
    clear();
    for (String text : texts) {
      byte[] utf8 = text.getBytes(UTF_8);
      append(utf8, 0, utf8.length);
      mark(length - utf8.length, length);
    }
  }

  /** Copies bytes, which belong to no cell until they are marked. */
  void append(byte[] text, int from, int to) {
    if (length + to - from > bytes.length) {
      bytes = ArrayUtil.grow(bytes, length + to - from);
    }
    System.arraycopy(text, from, bytes, length, to - from);
    length += to - from;
  }

  /** Makes these bytes the next cell. */
  void mark(int from, int to) {
    if (count == ends.length) {
      ends = ArrayUtil.grow(ends);
      starts = Arrays.copyOf(starts, ends.length);
    }
    starts[count] = from;
    ends[count++] = to;
  }

  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  int count() {
    return count;
  }

  int from(int cell) {
    return starts[cell];
  }

  int to(int cell) {
    return ends[cell];
  }

  /** The number of cells up to the last one that is not blank. */
  int width() {
    int width = count;
    while (width > 0 && isBlank(width - 1)) {
      width--;
    }
    return width;
  }

  private boolean isBlank(int cell) {
    return starts[cell] == ends[cell] || (bytes[starts[cell]] <= ' ' && text(cell).isBlank());
  }

  boolean is(int cell, byte[] text) {
    return ends[cell] - starts[cell] == text.length
        && Arrays.equals(bytes, starts[cell], ends[cell], text, 0, text.length);
  }

  String text(int cell) {
    return new String(bytes, starts[cell], ends[cell] - starts[cell], UTF_8);
  }

  List<String> texts() {
    String[] texts = new String[count];
    Arrays.setAll(texts, this::text);
    return Arrays.asList(texts);
  }
}
