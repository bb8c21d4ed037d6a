package io.termdex.storage.hdfs;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.storage.PagedFileContract;
import io.termdex.storage.Storage;
import io.termdex.storage.remote.BlockCache;
import io.termdex.storage.remote.Heartbeat;
import io.termdex.storage.roots.Roots;
import io.termdex.testing.TestCluster;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.junit.jupiter.api.Test;

class HdfsStorageIT extends PagedFileContract {
  private static final int CACHE_BLOCKS = 20;

  private final BlockCache cache = new BlockCache((long) CACHE_BLOCKS * BlockCache.BLOCK_BYTES);

  @Override
  protected Storage newStorage() throws IOException {
    Configuration configuration = TestCluster.shared().configuration();
    configuration.set(Heartbeat.LEASE_KEY, "2s");
    return Roots.open(TestCluster.shared().newFolder(), configuration, cache);
  }

  @Test
  void newRootIsClosedToOtherUsers() throws IOException {
    assertThat(
            TestCluster.shared()
                .hdfs()
                .getFileStatus(new Path(storage.uri("")))
                .getPermission()
                .toString())
        .isEqualTo("rwx------");
  }

  @Override
  protected void loseLock() {
    silence(writer);
  }

  @Test
  void cacheServesRepeatedReadsStaysBoundedAndForgetsClosedFiles() throws IOException {
    byte[] bytes = new byte[10 * CACHE_BLOCKS * BlockCache.BLOCK_BYTES];
    try (Directory directory = storage.directory("folder")) {
      write(bytes);
      try (IndexInput file = directory.openInput("file", IOContext.DEFAULT)) {
        file.clone().readByte();
        file.clone().readByte();
        assertThat(cache.caffeine().stats().missCount()).isEqualTo(1);
        assertThat(cache.caffeine().stats().hitCount()).isEqualTo(1);

        file.readBytes(bytes, 0, bytes.length);
        assertThat(cache.caffeine().estimatedSize()).isBetween(1L, (long) CACHE_BLOCKS);
        assertThat(cache.caffeine().stats().missCount()).as("it reads ahead").isLessThan(20);
      }
    }
    assertThat(cache.caffeine().estimatedSize()).isZero();
  }
}
