package io.termdex.storage.remote;

import static io.termdex.storage.remote.BlockCache.BLOCK_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.RandomAccessInput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemoteFileTest {
  private static final int MEGABYTE = 1 << 20;

  private final byte[] content = new byte[16 * MEGABYTE + 5];
  private int requests;
  private long bytesFetched;

  RemoteFileTest() {
    new Random(1).nextBytes(content);
  }

  @Test
  void aWalkThatKeepsTurningToTheEndIsReadAheadAndNothingTwice() throws IOException {
    RandomAccessInput file = far(100 * MEGABYTE).input("file").randomAccessSlice(0, content.length);

    for (int at = 0; at < content.length; at += 4000) {
      assertThat(file.readByte(content.length - 1)).isEqualTo(content[content.length - 1]);
      assertThat(file.readByte(at)).isEqualTo(content[at]);
    }

    assertThat(requests).isLessThan(12);
    assertThat(bytesFetched).isEqualTo(content.length);
  }

  @Test
  void whatIsFetchedAheadStaysInACacheThatIsFullOfUsedBlocks() throws IOException {
    RemoteFile file = far(4 * MEGABYTE);
    IndexInput in = file.input("file");
    for (int pass = 0; pass < 4; pass++) {
      readBlocks(in, 0, 4 * MEGABYTE);
    }
    for (int at = 8 * MEGABYTE; at < 9 * MEGABYTE; at += 8 * BLOCK_BYTES) {
      file.fetchAhead(at, at + 8 * BLOCK_BYTES);
    }
    requests = 0;

    readBlocks(in, 8 * MEGABYTE, 9 * MEGABYTE);

    assertThat(requests).isZero();
  }

  @ParameterizedTest
  @CsvSource({"true, 0", "true, 100000", "true, 4000000", "false, 0", "false, 4000000"})
  void readsAreRightWhateverIsCached(boolean isFar, int cacheBytes) throws IOException {
    IndexInput in = open(cacheBytes, isFar).input("file");
    var random = new Random(2);
    for (int step = 0; step < 200; step++) {
      byte[] read = new byte[random.nextInt(100_000)];
      int at = step % 10 == 0 ? content.length - read.length : random.nextInt(6 * MEGABYTE);
      in.seek(at);
      in.readBytes(read, 0, read.length);
      assertThat(Arrays.mismatch(read, 0, read.length, content, at, at + read.length)).isNegative();
    }
  }

  private void readBlocks(IndexInput in, int from, int to) throws IOException {
    for (int at = from; at < to; at += BLOCK_BYTES) {
      in.seek(at + 1);
      assertThat(in.readByte()).isEqualTo(content[at + 1]);
    }
  }

  private RemoteFile far(int cacheBytes) {
    return open(cacheBytes, /* isFar= */ true);
  }

  private RemoteFile open(int cacheBytes, boolean isFar) {
    RemoteFile.Ranges ranges =
        (start, into) -> {
          requests++;
          bytesFetched += into.length;
          System.arraycopy(content, (int) start, into, 0, into.length);
        };
    return new RemoteFile(ranges, content.length, new BlockCache(cacheBytes), isFar);
  }
}
