package io.termdex.storage.remote;

import static io.termdex.storage.remote.BlockCache.BLOCK_BYTES;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.store.IndexInput;

/** An open file on HDFS or S3, read by ranges through the block cache. Safe for many threads. */
public final class RemoteFile implements Closeable {
  private static final int NEAR_READ_AHEAD_BYTES = 16 * BLOCK_BYTES;
  private static final int FAR_READ_AHEAD_BYTES = 4 << 20;

  /** A reader holds what it has read ahead, so that is at most the cache's size divided by this. */
  private static final int READ_AHEAD_SHARES = 24;

  /**
   * On S3, this much is fetched on each side of a block, since it adds little to the time of a
   * request. It is often needed next: a row's names lie before the row, and postings go on after
   * their start.
   */
  private static final int FAR_MARGIN_BYTES = 2 * BLOCK_BYTES;

  /** Reads any range of one file, from any thread. */
  public interface Ranges extends Closeable {
    void read(long start, byte[] into) throws IOException;

    @Override
    default void close() throws IOException {}
  }

  /** Some whole blocks of the file, from {@code start} on. */
  static final class Window {
    static final Window NONE = new Window(0, new byte[0]);

    final long start;
    final byte[] bytes;

    Window(long start, byte[] bytes) {
      this.start = start;
      this.bytes = bytes;
    }

    boolean holds(long position, int count) {
      return position >= start && position + count <= start + bytes.length;
    }

    /** A copy of the block that starts there. */
    Window block(long block) {
      int from = (int) (block - start);
      return new Window(
          block, Arrays.copyOfRange(bytes, from, Math.min(from + BLOCK_BYTES, bytes.length)));
    }
  }

  private final Ranges ranges;
  private final long length;
  private final BlockCache cache;
  private final boolean isFar;
  private final int margin;
  private final int mostAhead;

  /**
   * A lock for each block that is being fetched, so that threads which miss it together make one
   * request.
   */
  private final Map<Long, Object> fetching = new ConcurrentHashMap<>();

  /**
   * Takes over an open file. If it {@link io.termdex.storage.Storage#isFar is far}, reads fetch
   * larger ranges.
   */
  public RemoteFile(Ranges ranges, long length, BlockCache cache, boolean isFar) {
    this.ranges = ranges;
    this.length = length;
    this.cache = cache;
    this.isFar = isFar;
    margin = isFar ? FAR_MARGIN_BYTES : 0;
    long affordable =
        Math.min(FAR_READ_AHEAD_BYTES, blockAt(cache.maximumBytes() / READ_AHEAD_SHARES));
    mostAhead = (int) Math.max(NEAR_READ_AHEAD_BYTES, isFar ? affordable : 0);
  }

  /** A reader that owns the file. */
  public IndexInput input(String description) {
    return new RemoteInput(description, this);
  }

  /** Caches the whole blocks among some bytes that have been read from {@code start} on. */
  public void keep(long start, byte[] bytes) {
    var read = new Window(start, bytes);
    for (long block = blockAt(start + BLOCK_BYTES - 1);
        block < start + bytes.length;
        block += BLOCK_BYTES) {
      if (isFar) {
        cache.putInPlaceOfIdlest(this, block, read.block(block).bytes);
      } else {
        cache.put(this, block, read.block(block).bytes);
      }
    }
  }

  long length() {
    return length;
  }

  /**
   * Returns a window that contains the position. If the position follows the previous window, the
   * caller is reading in sequence, so the window doubles to save round trips.
   */
  Window windowAt(long position, Window previous) throws IOException {
    long start = blockAt(position);
    if (!cache.has(this, start)) {
      try {
        synchronized (fetching.computeIfAbsent(start, unused -> new Object())) {
          return cachedOrFetched(start, position, previous);
        }
      } finally {
        fetching.remove(start);
      }
    }
    return cachedOrFetched(start, position, previous);
  }

  private Window cachedOrFetched(long start, long position, Window previous) throws IOException {
    byte[] cached = cache.get(this, start);
    if (cached != null) {
      return new Window(start, cached);
    }
    boolean inSequence = start > 0 && position == previous.start + previous.bytes.length;
    long behind = Math.max(inSequence ? previous.bytes.length : 0, isFar ? cachedBefore(start) : 0);
    long ahead = Math.min(Math.max(2 * behind, BLOCK_BYTES) + margin, mostAhead);
    Window fetched = fetchMissing(start, start + ahead);
    // A request may keep a reader for each of many files, so those that leap hold only a block.
    return inSequence || !isFar ? fetched : fetched.block(start);
  }

  /**
   * How many bytes are cached right before a block. That reveals a sequential read even if the
   * reader keeps turning to a table of contents, so that its last window is elsewhere.
   */
  private long cachedBefore(long start) {
    long from = start;
    while (from > 0 && start - from < mostAhead && cache.has(this, from - BLOCK_BYTES)) {
      from -= BLOCK_BYTES;
    }
    return start - from;
  }

  /** Brings a range into the cache with one request, unless it is too long to read ahead. */
  void fetchAhead(long from, long to) throws IOException {
    long start = blockAt(from);
    long end = to - from > mostAhead ? from + 1 : to;
    while (start < end && cache.has(this, start)) {
      start += BLOCK_BYTES;
    }
    if (start < end) {
      fetchMissing(start, end);
    }
  }

  /** Fetches from a block on, and the margin before it, less what is cached at either end. */
  @CanIgnoreReturnValue
  private Window fetchMissing(long block, long to) throws IOException {
    long start = block;
    while (start > Math.max(0, block - margin) && !cache.has(this, start - BLOCK_BYTES)) {
      start -= BLOCK_BYTES;
    }
    long last = blockAt(Math.min(to, length) - 1);
    while (last > block && cache.has(this, last)) {
      last -= BLOCK_BYTES;
    }
    byte[] bytes = new byte[(int) (Math.min(last + BLOCK_BYTES, length) - start)];
    ranges.read(start, bytes);
    keep(start, bytes);
    return new Window(start, bytes);
  }

  private static long blockAt(long position) {
    return position & -BLOCK_BYTES;
  }

  @Override
  public void close() throws IOException {
    cache.evict(this);
    ranges.close();
  }
}
