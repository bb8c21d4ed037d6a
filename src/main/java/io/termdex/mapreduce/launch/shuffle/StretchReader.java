package io.termdex.mapreduce.launch.shuffle;

import static io.termdex.mapreduce.launch.shuffle.StretchFile.BLOCK_HEADER;
import static io.termdex.mapreduce.launch.shuffle.StretchFile.STRETCH_HEADER;

import io.termdex.mapreduce.TermKey;
import java.io.IOException;
import java.nio.channels.FileChannel;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BitUtil;

/** Reads the records of one stretch in a {@link StretchFile}, and holds one block at a time. */
final class StretchReader {
  /** Greater than the prefix of any key. */
  static final long ENDED = Long.MAX_VALUE;

  private final StretchFile file;
  private final FileChannel channel;
  private final long end;

  /** The records of a block, and after them the header of the next, which saves a read. */
  byte[] block = new byte[STRETCH_HEADER + BLOCK_HEADER];

  int keyAt;
  int recordEnd;
  private int blockEnd;
  private long nextHeaderAt;

  StretchReader(StretchFile file, FileChannel channel, long start) throws IOException {
    this.file = file;
    this.channel = channel;
    file.read(channel, start, block, block.length);
    nextHeaderAt = start + STRETCH_HEADER;
    end = nextHeaderAt + (long) BitUtil.VH_BE_LONG.get(block, 0);
    if (end <= nextHeaderAt || end > file.bytes()) {
      throw file.damaged();
    }
    recordEnd = blockEnd = STRETCH_HEADER;
  }

  /** Where the file's next stretch starts. */
  long end() {
    return end;
  }

  /** Moves to the next record, and returns its key's {@link TermKey#prefix} or {@link #ENDED}. */
  long next() throws IOException {
    if (recordEnd == blockEnd && !readBlock()) {
      return ENDED;
    }
    keyAt = recordEnd;
    int valueAt = valueAt();
    recordEnd = valueAt + Integer.BYTES + (int) BitUtil.VH_BE_INT.get(block, valueAt);
    return TermKey.prefix(block, keyAt);
  }

  /** Where the value starts, with its length. */
  int valueAt() {
    return keyAt + TermKey.length(block, keyAt);
  }

  private boolean readBlock() throws IOException {
    if (nextHeaderAt == end) {
      return false;
    }
    int length = (int) BitUtil.VH_BE_INT.get(block, blockEnd);
    int checksum = (int) BitUtil.VH_BE_INT.get(block, blockEnd + Integer.BYTES);
    long recordsAt = nextHeaderAt + BLOCK_HEADER;
    nextHeaderAt = recordsAt + length;
    if (length <= 0 || nextHeaderAt > end) {
      throw file.damaged();
    }
    int wanted = nextHeaderAt == end ? length : length + BLOCK_HEADER;
    block = ArrayUtil.growNoCopy(block, wanted);
    file.read(channel, recordsAt, block, wanted);
    if (StretchFile.checksum(block, 0, length) != checksum) {
      throw file.damaged();
    }
    recordEnd = 0;
    blockEnd = length;
    return true;
  }
}
