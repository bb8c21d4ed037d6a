package io.termdex.storage.remote;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import com.github.benmanes.caffeine.cache.stats.ConcurrentStatsCounter;
import com.github.benmanes.caffeine.cache.stats.StatsCounter;
import java.time.Duration;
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
  private record BlockKey(RemoteFile file, long start) {}

  private final Cache<BlockKey, byte[]> blocks;
  private final StatsCounter statistics = new ConcurrentStatsCounter();
  private final long maximumBytes;

  public BlockCache(long maximumBytes) {
    this.maximumBytes = maximumBytes;
    blocks =
        Caffeine.newBuilder()
            .maximumWeight(maximumBytes)
            .<BlockKey, byte[]>weigher((key, block) -> weightOf(block))
            // Nothing is meant to expire. This makes Caffeine order the blocks by their last use.
            .expireAfterAccess(Duration.ofDays(365))
            .executor(Runnable::run)
            .recordStats(() -> statistics)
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
    return blocks.asMap().containsKey(new BlockKey(file, start));
  }

  byte @Nullable [] get(RemoteFile file, long start) {
    return blocks.getIfPresent(new BlockKey(file, start));
  }

  void put(RemoteFile file, long start, byte[] block) {
    blocks.put(new BlockKey(file, start), block);
  }

  /**
   * Adds a block, and first evicts the longest unused ones to make room. A full Caffeine cache
   * turns away a block that has been used less often than those it has, and a block that was read
   * ahead has not been used at all.
   */
  synchronized void putInPlaceOfIdlest(RemoteFile file, long start, byte[] block) {
    var size = blocks.policy().eviction().orElseThrow();
    var use = blocks.policy().expireAfterAccess().orElseThrow();
    long most = Math.max(0, maximumBytes - weightOf(block));
    while (size.weightedSize().orElseThrow() > most) {
      use.oldest(1)
          .forEach(
              (key, idlest) -> {
                blocks.invalidate(key);
                statistics.recordEviction(weightOf(idlest), RemovalCause.SIZE);
              });
    }
    put(file, start, block);
  }

  void evict(RemoteFile file) {
    for (long start = 0; start < file.length(); start += BLOCK_BYTES) {
      blocks.invalidate(new BlockKey(file, start));
    }
  }

  private static int weightOf(byte[] block) {
    return block.length + ENTRY_OVERHEAD_BYTES;
  }
}
