package io.termdex.storage.checksum;

import io.termdex.storage.FetchesAhead;
import java.io.EOFException;
import java.io.IOException;
import java.util.Objects;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.RandomAccessInput;

/**
 * A range of a {@link PagedFile}'s content. It remembers the verified page that it is in, so a read
 * within that page costs one comparison more than a read of the stored bytes.
 */
final class PagedInput extends IndexInput implements FetchesAhead {
  private final PagedFile file;
  private final long start;
  private final long end;
  private IndexInput stored;
  private long position;
  private long verifiedStart;

  /** The bytes from {@code position} to here may be read. It never lies past {@code end}. */
  private long verifiedEnd;

  PagedInput(PagedFile file, long start, long length) throws IOException {
    super(file.toString());
    this.file = file;
    this.start = start;
    this.end = start + length;
    stored = file.storedBytes();
    seek(0);
  }

  @Override
  public byte readByte() throws IOException {
    if (position >= verifiedEnd) {
      enterPage();
    }
    position++;
    return stored.readByte();
  }

  @Override
  public short readShort() throws IOException {
    return take(Short.BYTES) ? stored.readShort() : super.readShort();
  }

  @Override
  public int readInt() throws IOException {
    return take(Integer.BYTES) ? stored.readInt() : super.readInt();
  }

  @Override
  public long readLong() throws IOException {
    return take(Long.BYTES) ? stored.readLong() : super.readLong();
  }

  @Override
  public void readLongs(long[] target, int offset, int count) throws IOException {
    if (take((long) count * Long.BYTES)) {
      stored.readLongs(target, offset, count);
    } else {
      super.readLongs(target, offset, count);
    }
  }

  @Override
  public void readInts(int[] target, int offset, int count) throws IOException {
    if (take((long) count * Integer.BYTES)) {
      stored.readInts(target, offset, count);
    } else {
      super.readInts(target, offset, count);
    }
  }

  @Override
  public void readBytes(byte[] target, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      if (position >= verifiedEnd) {
        enterPage();
      }
      int count = (int) Math.min(length - done, verifiedEnd - position);
      stored.readBytes(target, offset + done, count);
      position += count;
      done += count;
    }
  }

  /** Advances by some bytes if they all lie in the verified page, and says whether it did. */
  private boolean take(long count) {
    if (position + count > verifiedEnd) {
      return false;
    }
    position += count;
    return true;
  }

  private void enterPage() throws IOException {
    if (position >= end) {
      throw new EOFException("read past EOF: " + this);
    }
    if (!file.isVerified(position)) {
      try {
        file.verify(position, stored);
      } finally {
        stored.seek(position);
      }
    }
    verifiedStart = position & -PagedFile.PAGE_BYTES;
    verifiedEnd = Math.min(end, verifiedStart + PagedFile.PAGE_BYTES);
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
    if (position < verifiedStart) {
      verifiedEnd = 0;
    }
    stored.seek(position);
  }

  @Override
  public long length() {
    return end - start;
  }

  @Override
  public PagedInput slice(String description, long offset, long length) throws IOException {
    Objects.checkFromIndexSize(offset, length, length());
    return new PagedInput(file, start + offset, length);
  }

  @Override
  public RandomAccessInput randomAccessSlice(long offset, long length) throws IOException {
    Objects.checkFromIndexSize(offset, length, length());
    return new RandomAccess(file, start + offset, file.storedBytes(start + offset, length));
  }

  @Override
  public PagedInput clone() {
    PagedInput clone = (PagedInput) super.clone();
    clone.stored = stored.clone();
    return clone;
  }

  @Override
  public void close() {} // The file is closed by whoever opened it.

  /**
   * Reads at any offset. Such reads leap between pages, so it remembers none, and asks the file
   * each time whether the page is verified. It verifies after reading, so that the read has already
   * refused an offset that is out of range.
   */
  private record RandomAccess(PagedFile file, long start, RandomAccessInput stored)
      implements RandomAccessInput {
    @Override
    public long length() {
      return stored.length();
    }

    @Override
    public byte readByte(long offset) throws IOException {
      byte value = stored.readByte(offset);
      verify(offset);
      return value;
    }

    @Override
    public short readShort(long offset) throws IOException {
      short value = stored.readShort(offset);
      verify(offset);
      verify(offset + Short.BYTES - 1);
      return value;
    }

    @Override
    public int readInt(long offset) throws IOException {
      int value = stored.readInt(offset);
      verify(offset);
      verify(offset + Integer.BYTES - 1);
      return value;
    }

    @Override
    public long readLong(long offset) throws IOException {
      long value = stored.readLong(offset);
      verify(offset);
      verify(offset + Long.BYTES - 1);
      return value;
    }

    private void verify(long offset) throws IOException {
      if (!file.isVerified(start + offset)) {
        file.verify(start + offset, file.storedBytes());
      }
    }
  }
}
