package io.termdex.source.fs;

import io.termdex.source.stream.BulkInputStream;
import io.termdex.source.stream.FileBytes;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Reads any range of an input file, no further than the length that it had when it was listed. Both
 * ends of the file are looked at several times, so they are kept once they have been read.
 */
public final class InputFileReader implements Closeable {
  /** Most files are smaller, and so take one call to read. */
  private static final int START_BYTES = 4 * FileBytes.HEAD_BYTES;

  /** Sees the bytes that the reader gives out, in whichever order they are asked for. */
  @FunctionalInterface
  interface Tap {
    void see(long position, byte[] bytes, int from, int length);
  }

  private final InputFile file;
  private final FileHandle handle;

  /**
   * {@code start} caches the bytes before {@code afterStart}, and {@code end} those from {@code
   * beforeEnd} on.
   */
  private final long afterStart;

  private final long beforeEnd;
  private byte @Nullable [] start;
  private byte @Nullable [] end;
  private long textEnd = -1;
  private Tap tap = (position, bytes, from, length) -> {};

  public InputFileReader(InputFile file, Configuration conf, FileOpener opener) {
    this.file = file;
    handle = new FileHandle(file, conf, opener);
    afterStart = Math.min(START_BYTES, file.length());
    beforeEnd = Math.max(afterStart, file.length() - Checkpoint.WINDOW);
  }

  public InputFile file() {
    return file;
  }

  FileHandle handle() {
    return handle;
  }

  void tap(Tap tap) {
    this.tap = tap;
  }

  /** The first start of a line at or after {@code from}, but no later than {@code bound}. */
  public long lineStart(long from, long bound) throws IOException {
    if (from == 0 || from >= bound) {
      return Math.min(from, bound);
    }
    InputStream bytes = FileBytes.of(range(from - 1, bound), new byte[FileBytes.HEAD_BYTES]);
    int previous = bytes.read();
    for (long at = from; at < bound; at++) {
      int current = bytes.read();
      if (previous == '\n' || (previous == '\r' && current != '\n')) {
        return at;
      }
      previous = current;
    }
    return bound;
  }

  public InputStream range(long from, long to) {
    return new Range(from, to, false);
  }

  /**
   * A range of a file of UTF-8. If a listed file ends where its writer has only written half of a
   * character, that half is left out.
   */
  public InputStream utf8Range(long from, long to) {
    return new Range(from, to, file.kind() == InputFile.Kind.LISTED && to >= file.length());
  }

  /** Up to {@link Checkpoint#WINDOW} first bytes. */
  byte[] head() throws IOException {
    return range(0, file.length()).readNBytes(windowBytes());
  }

  /** Up to {@link Checkpoint#WINDOW} last bytes. */
  byte[] tail() throws IOException {
    return range(file.length() - windowBytes(), file.length()).readNBytes(windowBytes());
  }

  private int windowBytes() {
    return (int) Math.min(Checkpoint.WINDOW, file.length());
  }

  public InputFile.Ends ends() throws IOException {
    return InputFile.Ends.of(head(), tail());
  }

  /**
   * Whether the file starts with the content that a checkpoint describes, and has not been replaced
   * since it was listed.
   *
   * @param checksAll false to look only at both ends of that content
   */
  public boolean startsWith(Checkpoint content, boolean checksAll) throws IOException {
    return content.length() <= file.length()
        && handle.startsWith(content, checksAll)
        && handle.change() != FileHandle.ChangeSinceListing.REPLACED;
  }

  private long textEnd() throws IOException {
    if (textEnd < 0) {
      textEnd = file.length();
      if (range(file.length() - 1, file.length()).read() >= 0x80) {
        var half = HalfCharacter.atEndOf(tail());
        if (half.length() > 0 && (half.isSurelyUtf8() || handle.isBeingWritten())) {
          textEnd -= half.length();
        }
      }
    }
    return textEnd;
  }

  private final class Range extends BulkInputStream {
    private final long to;
    private final boolean endsAtWholeCharacter;
    private long at;

    Range(long from, long to, boolean endsAtWholeCharacter) {
      this.at = from;
      this.to = Math.min(to, file.length());
      this.endsAtWholeCharacter = endsAtWholeCharacter;
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
      long stop = to;
      if (endsAtWholeCharacter && at < to) {
        // The file's end is only looked at on getting there, as a seek back may be costly.
        long sure = to - HalfCharacter.MAX_BYTES;
        stop = at < sure ? sure : textEnd();
      }
      if (at >= stop) {
        return -1;
      }
      int count = readAt(at, target, offset, (int) Math.min(length, stop - at));
      tap.see(at, target, offset, count);
      at += count;
      return count;
    }
  }

  private int readAt(long position, byte[] target, int offset, int length) throws IOException {
    if (position < afterStart) {
      start = start != null ? start : handle.readFully(0, (int) afterStart);
      return copy(start, (int) position, target, offset, length);
    }
    if (position >= beforeEnd) {
      end = end != null ? end : handle.readFully(beforeEnd, (int) (file.length() - beforeEnd));
      return copy(end, (int) (position - beforeEnd), target, offset, length);
    }
    return handle.read(position, target, offset, (int) Math.min(length, beforeEnd - position));
  }

  private static int copy(byte[] kept, int from, byte[] target, int offset, int length) {
    int count = Math.min(length, kept.length - from);
    System.arraycopy(kept, from, target, offset, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    handle.close();
  }
}
