package io.termdex.storage.remote;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import org.jspecify.annotations.Nullable;

/** A cache of blocks that were read from HDFS or S3, limited to a number of bytes. */
public final class BlockCache {
  /** Small, since a lookup reads a few bytes at each of many places. */
  public static final int BLOCK_BYTES = 16 * 1024;

  private static final int ENTRY_OVERHEAD_BYTES = 128;
  private static final long TASK_BYTES = 16L << 20;

  /**
   * The key holds the open file and not its path, so a file that is written again under the same
   * path never gets the old blocks.
   */
  private record Key(RemoteFile file, long start) {}

  private final Cache<Key, byte[]> blocks;
  private final long maximumBytes;

  public BlockCache(long maximumBytes) {
    this.maximumBytes = maximumBytes;
    blocks =
        Caffeine.newBuilder()
            .maximumWeight(maximumBytes)
            .<Key, byte[]>weigher((key, block) -> block.length + ENTRY_OVERHEAD_BYTES)
            .executor(Runnable::run)
            .recordStats()
            .build();
  }

  /** Returns a small cache, which is enough for a task because it reads files from start to end. */
  public static BlockCache forTask() {
    return new BlockCache(TASK_BYTES);
  }

  /** The cache itself, for its statistics. */
  public Cache<?, ?> caffeine() {
    return blocks;
  }

  long maximumBytes() {
    return maximumBytes;
  }

  /** Looks without counting a hit or a miss. */
  boolean has(RemoteFile file, long start) {
    return blocks.asMap().containsKey(new Key(file, start));
  }

  byte @Nullable [] get(RemoteFile file, long start) {
    return blocks.getIfPresent(new Key(file, start));
  }

  void put(RemoteFile file, long start, byte[] block) {
    blocks.put(new Key(file, start), block);
  }

  void evict(RemoteFile file) {
    for (long start = 0; start < file.length(); start += BLOCK_BYTES) {
      blocks.invalidate(new Key(file, start));
    }
  }
}
