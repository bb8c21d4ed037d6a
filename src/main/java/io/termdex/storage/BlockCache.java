package io.termdex.storage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import org.jspecify.annotations.Nullable;

/** The blocks that were read from HDFS and are worth keeping, up to a size. */
public final class BlockCache {
  /** Small, since a lookup reads a few bytes at each of many places. */
  static final int BLOCK_BYTES = 16 * 1024;

  private static final int ENTRY_OVERHEAD_BYTES = 128;
  private static final long TASK_BYTES = 16L << 20;

  /** A file stands for one opening of it, so a path that is written again serves no old bytes. */
  private record Key(HdfsFile file, long start) {}

  private final Cache<Key, byte[]> blocks;

  public BlockCache(long maximumBytes) {
    blocks =
        Caffeine.newBuilder()
            .maximumWeight(maximumBytes)
            .<Key, byte[]>weigher((key, block) -> block.length + ENTRY_OVERHEAD_BYTES)
            .executor(Runnable::run)
            .recordStats()
            .build();
  }

  /** Tasks read in sequence, which needs little. */
  static BlockCache forTask() {
    return new BlockCache(TASK_BYTES);
  }

  /** The cache itself, for its statistics. */
  public Cache<?, ?> caffeine() {
    return blocks;
  }

  byte @Nullable [] get(HdfsFile file, long start) {
    return blocks.getIfPresent(new Key(file, start));
  }

  void put(HdfsFile file, long start, byte[] block) {
    blocks.put(new Key(file, start), block);
  }

  void evict(HdfsFile file) {
    for (long start = 0; start < file.length(); start += BLOCK_BYTES) {
      blocks.invalidate(new Key(file, start));
    }
  }
}
