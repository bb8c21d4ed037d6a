package io.termdex.query.matches;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.analysis.LineCounter;
import io.termdex.memory.Allowance;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.io.OutputStream;

/** Spells lines as {@code grep -n} does, straight into one buffer. */
final class GrepOutput {
  private static final int BUFFER_BYTES = 32 * 1024;
  private static final byte[] GROUP_END = "--\n".getBytes(UTF_8);

  private final OutputStream out;
  private final Allowance memory;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int size;

  /** Room for a line's number between its two marks. */
  private final byte[] numbering = new byte[24];

  private String name = "";
  private byte[] spelledName = {};

  GrepOutput(OutputStream out, Allowance memory) {
    this.out = out;
    this.memory = memory;
  }

  /**
   * Writes one line. Line endings in the file's name are percent-encoded, and those in a record
   * become tabs, or they would be read as further lines.
   */
  void write(String file, long number, char mark, StoredText text, long start, long end)
      throws IOException {
    if (!file.equals(name)) {
      name = file;
      spelledName = file.replace("\n", "%0A").replace("\r", "%0D").getBytes(UTF_8);
    }
    write(spelledName, 0);
    writeNumber(number, (byte) mark);
    for (long from = start; from < end; ) {
      int length = room(end - from);
      text.copy(from, buffer, size, length);
      int to = size + length;
      LineCounter.endingsToTabs(buffer, size, to);
      size = to;
      from += length;
    }
    room(1);
    buffer[size++] = '\n';
  }

  void endGroup() throws IOException {
    write(GROUP_END, 0);
  }

  void flush() throws IOException {
    drain();
    out.flush();
  }

  private void writeNumber(long number, byte mark) throws IOException {
    int first = numbering.length;
    numbering[--first] = mark;
    for (long rest = number; rest > 0; rest /= 10) {
      numbering[--first] = (byte) ('0' + rest % 10);
    }
    numbering[--first] = mark;
    write(numbering, first);
  }

  private void write(byte[] bytes, int from) throws IOException {
    while (from < bytes.length) {
      int length = room(bytes.length - from);
      System.arraycopy(bytes, from, buffer, size, length);
      size += length;
      from += length;
    }
  }

  /** Returns how many of the wanted bytes fit, which is at least one. */
  @CanIgnoreReturnValue
  private int room(long wanted) throws IOException {
    if (size == BUFFER_BYTES) {
      drain();
    }
    return (int) Math.min(wanted, BUFFER_BYTES - size);
  }

  private void drain() throws IOException {
    memory.awaitClient();
    out.write(buffer, 0, size);
    size = 0;
  }
}
