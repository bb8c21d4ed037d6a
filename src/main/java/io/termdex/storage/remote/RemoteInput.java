package io.termdex.storage.remote;

import io.termdex.storage.FetchesAhead;
import io.termdex.storage.remote.RemoteFile.Window;
import java.io.EOFException;
import java.io.IOException;
import java.util.Objects;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.RandomAccessInput;
import org.apache.lucene.util.BitUtil;

/**
 * A range of a remote file, read straight from cached blocks. It has no buffer of its own, so
 * clones and slices, of which a query makes many, cost one small object each.
 */
final class RemoteInput extends IndexInput implements FetchesAhead {
  private final RemoteFile file;
  private final long start;
  private final long end;
  private boolean ownsFile;
  private long position;
  private Window window = Window.NONE;

  RemoteInput(String description, RemoteFile file) {
    this(description, file, 0, file.length());
    ownsFile = true;
  }

  private RemoteInput(String description, RemoteFile file, long start, long length) {
    super(description);
    this.file = file;
    this.start = start;
    this.end = start + length;
    this.position = start;
  }

  @Override
  public byte readByte() throws IOException {
    if (!isAtHand(Byte.BYTES)) {
      moveWindow();
    }
    return window.bytes[take(Byte.BYTES)];
  }

  @Override
  public int readInt() throws IOException {
    return isAtHand(Integer.BYTES)
        ? (int) BitUtil.VH_LE_INT.get(window.bytes, take(Integer.BYTES))
        : super.readInt();
  }

  @Override
  public long readLong() throws IOException {
    return isAtHand(Long.BYTES)
        ? (long) BitUtil.VH_LE_LONG.get(window.bytes, take(Long.BYTES))
        : super.readLong();
  }

  @Override
  public void readBytes(byte[] target, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      if (!isAtHand(1)) {
        moveWindow();
      }
      long available = Math.min(end, window.start + window.bytes.length) - position;
      int count = (int) Math.min(length - done, available);
      System.arraycopy(window.bytes, take(count), target, offset + done, count);
      done += count;
    }
  }

  private boolean isAtHand(int count) {
    return position + count <= end && window.holds(position, count);
  }

  /** Advances by {@code count} bytes, and returns the index in the window at which they start. */
  private int take(int count) {
    int index = (int) (position - window.start);
    position += count;
    return index;
  }

  private void moveWindow() throws IOException {
    if (position >= end) {
      throw new EOFException("read past EOF: " + this);
    }
    window = file.windowAt(position, window);
  }

  @Override
  public void fetchAhead(long from, long to) throws IOException {
    file.fetchAhead(start + from, start + to);
  }

  @Override
  public long getFilePointer() {
    return position - start;
  }

  @Override
  public void seek(long target) throws IOException {
    if (target < 0 || target > length()) {
      throw new EOFException("seek past EOF, to " + target + ": " + this);
    }
    position = start + target;
  }

  @Override
  public long length() {
    return end - start;
  }

  @Override
  public RemoteInput slice(String description, long offset, long length) {
    if (offset < 0 || length < 0 || length > length() - offset) {
      throw new IllegalArgumentException(description + " lies outside " + this);
    }
    return new RemoteInput(getFullSliceDescription(description), file, start + offset, length);
  }

  @Override
  public RandomAccessInput randomAccessSlice(long offset, long length) {
    Objects.checkFromIndexSize(offset, length, length());
    return new RandomAccess(start + offset, length);
  }

  @Override
  public RemoteInput clone() {
    RemoteInput clone = (RemoteInput) super.clone();
    clone.ownsFile = false;
    return clone;
  }

  @Override
  public void close() throws IOException {
    if (ownsFile) {
      file.close();
    }
  }

  /** Safe for many threads, like Lucene's memory-mapped input, because a window is immutable. */
  private final class RandomAccess implements RandomAccessInput {
    private final long base;
    private final long length;
    private Window recent = Window.NONE;

    RandomAccess(long base, long length) {
      this.base = base;
      this.length = length;
    }

    @Override
    public long length() {
      return length;
    }

    @Override
    public byte readByte(long offset) throws IOException {
      return (byte) littleEndian(offset, Byte.BYTES);
    }

    @Override
    public short readShort(long offset) throws IOException {
      return (short) littleEndian(offset, Short.BYTES);
    }

    @Override
    public int readInt(long offset) throws IOException {
      return (int) littleEndian(offset, Integer.BYTES);
    }

    @Override
    public long readLong(long offset) throws IOException {
      return littleEndian(offset, Long.BYTES);
    }

    /**
     * Reads {@code count} bytes into the low end of a long. The caller casts the other bytes away.
     */
    private long littleEndian(long offset, int count) throws IOException {
      if (offset < 0 || offset > length - count) {
        throw new EOFException("read past EOF, at " + offset + " of a slice: " + RemoteInput.this);
      }
      long at = base + offset;
      Window current = recent;
      if (current.holds(at, Long.BYTES)) {
        return (long) BitUtil.VH_LE_LONG.get(current.bytes, (int) (at - current.start));
      }
      long value = 0;
      for (int i = 0; i < count; i++) {
        if (!current.holds(at + i, 1)) {
          current = file.windowAt(at + i, Window.NONE);
        }
        value |= (current.bytes[(int) (at + i - current.start)] & 0xFFL) << (Byte.SIZE * i);
      }
      recent = current;
      return value;
    }
  }
}
