package io.termdex.storage.checksum;

import io.termdex.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32C;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRef;

/** Writes a {@link PagedFile}. Closing it adds the checksums and the trailer. */
public final class PagedOutput extends IndexOutput {
  /** Whole pages, and enough of them that a build makes few system calls. */
  private static final int BUFFER_BYTES = 8 * PagedFile.PAGE_BYTES;

  private final OutputStream file;
  private final byte[] head = new byte[PagedFile.HEAD_BYTES];
  private final ByteBuffersDataOutput checksums = new ByteBuffersDataOutput();
  private byte[] buffer = new byte[BUFFER_BYTES];
  private int buffered;
  private long drained;
  private boolean isClosed;

  public PagedOutput(Storage storage, String path) throws IOException {
    super(path, path);
    file = storage.create(path);
  }

  /** How long the file is once it is closed, with its checksums. */
  public long storedLength() {
    return PagedFile.storedLength(getFilePointer());
  }

  @Override
  public void writeByte(byte value) throws IOException {
    if (buffered == BUFFER_BYTES) {
      drain();
    }
    buffer[buffered++] = value;
  }

  @Override
  public void writeInt(int value) throws IOException {
    if (buffered + Integer.BYTES > BUFFER_BYTES) {
      super.writeInt(value);
    } else {
      BitUtil.VH_LE_INT.set(buffer, buffered, value);
      buffered += Integer.BYTES;
    }
  }

  @Override
  public void writeLong(long value) throws IOException {
    if (buffered + Long.BYTES > BUFFER_BYTES) {
      super.writeLong(value);
    } else {
      BitUtil.VH_LE_LONG.set(buffer, buffered, value);
      buffered += Long.BYTES;
    }
  }

  @Override
  public void writeBytes(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      if (buffered == BUFFER_BYTES) {
        drain();
      }
      int count = Math.min(length - done, BUFFER_BYTES - buffered);
      System.arraycopy(bytes, offset + done, buffer, buffered, count);
      buffered += count;
      done += count;
    }
  }

  @Override
  public long getFilePointer() {
    return drained + buffered;
  }

  /**
   * A hash of all that has been written. It is made from the pages' checksums, to spare a second
   * pass over their bytes, so it is not the CRC-32 that Lucene would compare a footer with.
   */
  @Override
  public long getChecksum() {
    var hash = new CRC32C();
    checksums.toBufferList().forEach(hash::update);
    hash.update(buffer, 0, buffered);
    return hash.getValue();
  }

  @Override
  public void close() throws IOException {
    if (isClosed) {
      return;
    }
    isClosed = true;
    try (file) {
      drain();
      file.write(checksums.toArrayCopy());
      file.write(PagedFile.trailer(head, drained));
    } finally {
      buffer = BytesRef.EMPTY_BYTES; // A task keeps its outputs until it reports their lengths.
    }
  }

  private void drain() throws IOException {
    if (drained == 0) {
      System.arraycopy(buffer, 0, head, 0, Math.min(buffered, head.length));
    }
    file.write(buffer, 0, buffered);
    for (int page = 0; page < buffered; page += PagedFile.PAGE_BYTES) {
      checksums.writeInt(
          PagedFile.checksum(buffer, page, Math.min(PagedFile.PAGE_BYTES, buffered - page)));
    }
    drained += buffered;
    buffered = 0;
  }
}
