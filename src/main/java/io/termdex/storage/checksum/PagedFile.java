package io.termdex.storage.checksum;

import io.termdex.storage.FetchesAhead;
import io.termdex.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.lucene.store.ByteBuffersDataInput;
import org.apache.lucene.store.ByteBuffersIndexInput;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.RandomAccessInput;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.IOUtils;

/**
 * An open file with a checksum for each page, so that a reader verifies only what it reads. Safe
 * for many threads.
 *
 * <pre>
 * File    = Content, (CRC-32C of each 16 KiB of Content: Int)*, Trailer
 * Trailer = (the first 32 bytes of Content, padded with zeros), (length of Content: Long),
 *           ("TDP1"), (CRC-32C of the Trailer so far: Int)
 * </pre>
 *
 * Numbers are little-endian. The pages' checksums need none of their own, since a damaged one fails
 * its page. The trailer repeats the content's header, so that opening a file reads only its tail.
 */
public final class PagedFile implements Closeable {
  static final int PAGE_SHIFT = 14;
  public static final int PAGE_BYTES = 1 << PAGE_SHIFT;
  static final int HEAD_BYTES = 32;
  private static final int TRAILER_BYTES = HEAD_BYTES + Long.BYTES + 2 * Integer.BYTES;
  private static final byte[] MAGIC = "TDP1".getBytes(StandardCharsets.US_ASCII);

  private final Storage storage;
  private final String path;
  private final IndexInput stored;
  private final byte[] head;
  private final long contentLength;

  /**
   * Which pages have been verified. It needs no lock: at worst, two threads verify the same page.
   */
  private final boolean[] verified;

  private PagedFile(Storage storage, String path, IndexInput stored) throws IOException {
    this.storage = storage;
    this.path = path;
    this.stored = stored;
    byte[] trailer = new byte[TRAILER_BYTES];
    if (stored.length() >= TRAILER_BYTES) {
      stored.seek(stored.length() - TRAILER_BYTES);
      stored.readBytes(trailer, 0, TRAILER_BYTES);
    }
    head = Arrays.copyOf(trailer, HEAD_BYTES);
    contentLength = (long) BitUtil.VH_LE_LONG.get(trailer, HEAD_BYTES);
    if (!Arrays.equals(trailer, trailer(head, contentLength))
        || storedLength(contentLength) != stored.length()) {
      throw new DamagedFileException(storage, path, "its end is not as it was written");
    }
    verified = new boolean[pageCount(contentLength)];
  }

  /**
   * Opens a file that a {@link PagedOutput} wrote.
   *
   * @param length its {@link PagedOutput#storedLength}
   */
  public static PagedFile open(Storage storage, String path, long length) throws IOException {
    IndexInput stored = storage.openInput(path);
    try {
      if (stored.length() != length) {
        throw new DamagedFileException(
            storage,
            path,
            "it has %d bytes, and should have %d".formatted(stored.length(), length));
      }
      return new PagedFile(storage, path, stored);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(stored);
      throw e;
    }
  }

  /** A new reader of the content. It fails where it meets a damaged page, and needs no closing. */
  public IndexInput content() throws IOException {
    return new PagedInput(this, 0, contentLength);
  }

  /** The content's first bytes, which hold its header, from the copy in the trailer. */
  public IndexInput head() {
    return new ByteBuffersIndexInput(
        new ByteBuffersDataInput(List.of(ByteBuffer.wrap(head))), toString());
  }

  /** Verifies every page that has not been yet. */
  public void verifyAll() throws IOException {
    IndexInput reader = storedBytes();
    for (long start = 0; start < contentLength; start += PAGE_BYTES) {
      verify(start, reader);
    }
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }

  @Override
  public String toString() {
    return stored.toString();
  }

  static long storedLength(long contentLength) {
    return contentLength + (long) pageCount(contentLength) * Integer.BYTES + TRAILER_BYTES;
  }

  static byte[] trailer(byte[] head, long contentLength) {
    ByteBuffer trailer = ByteBuffer.allocate(TRAILER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    trailer.put(head).putLong(contentLength).put(MAGIC);
    return trailer.putInt(checksum(trailer.array(), 0, trailer.position())).array();
  }

  static int checksum(byte[] bytes, int from, int length) {
    var checksum = new CRC32C();
    checksum.update(bytes, from, length);
    return (int) checksum.getValue();
  }

  /** A new reader that verifies nothing. */
  IndexInput storedBytes() {
    return stored.clone();
  }

  RandomAccessInput storedBytes(long start, long length) throws IOException {
    return stored.randomAccessSlice(start, length);
  }

  void fetchAhead(long from, long to) throws IOException {
    if (stored instanceof FetchesAhead remote) {
      remote.fetchAhead(from, to);
    }
  }

  boolean isVerified(long position) {
    return verified[(int) (position >>> PAGE_SHIFT)];
  }

  /**
   * Verifies the page around a position, unless that has been done.
   *
   * @param reader one from {@link #storedBytes()}, which this moves. On HDFS it reads further ahead
   *     when it is asked for one page after another
   */
  void verify(long position, IndexInput reader) throws IOException {
    int page = (int) (position >>> PAGE_SHIFT);
    if (verified[page]) {
      return;
    }
    long start = (long) page << PAGE_SHIFT;
    byte[] bytes = new byte[(int) Math.min(PAGE_BYTES, contentLength - start)];
    reader.seek(start);
    reader.readBytes(bytes, 0, bytes.length);
    long entry = contentLength + (long) page * Integer.BYTES;
    if (checksum(bytes, 0, bytes.length) != storedBytes(entry, Integer.BYTES).readInt(0)) {
      throw new DamagedFileException(storage, path, "the checksum of a page is wrong");
    }
    verified[page] = true;
  }

  private static int pageCount(long contentLength) {
    return (int) ((contentLength + PAGE_BYTES - 1) >>> PAGE_SHIFT);
  }
}
