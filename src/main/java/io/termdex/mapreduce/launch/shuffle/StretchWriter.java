package io.termdex.mapreduce.launch.shuffle;

import static io.termdex.mapreduce.launch.shuffle.StretchFile.BLOCK_BYTES;
import static io.termdex.mapreduce.launch.shuffle.StretchFile.BLOCK_HEADER;
import static io.termdex.mapreduce.launch.shuffle.StretchFile.STRETCH_HEADER;

import io.termdex.mapreduce.TermKey;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BitUtil;

/** Writes a {@link StretchFile}. A key that is smaller than the last one starts a new stretch. */
final class StretchWriter implements Closeable {
  private final Path path;
  private final FileChannel channel;

  /**
   * A full block is written only when the next record comes, so the last key is always here to
   * compare with.
   */
  private byte[] block = new byte[2 * BLOCK_BYTES];

  private int used = BLOCK_HEADER;
  private int lastKeyAt;
  private long lastPrefix = -1;
  private long stretches;
  private long stretchAt;
  private long blockAt = STRETCH_HEADER;

  StretchWriter(Path path) throws IOException {
    this.path = path;
    channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  }

  /** Adds a serialized key, and a value without its length. */
  void add(byte[] key, int keyAt, byte[] value, int valueAt, int valueLength) throws IOException {
    long prefix = TermKey.prefix(key, keyAt);
    if (prefix < lastPrefix
        || (prefix == lastPrefix && TermKey.compare(key, keyAt, block, lastKeyAt) < 0)) {
      endStretch();
    } else if (used >= BLOCK_BYTES) {
      endBlock();
    }
    lastPrefix = prefix;
    lastKeyAt = used;
    int keyLength = TermKey.length(key, keyAt);
    used += keyLength + Integer.BYTES + valueLength;
    block = ArrayUtil.grow(block, used);
    System.arraycopy(key, keyAt, block, lastKeyAt, keyLength);
    BitUtil.VH_BE_INT.set(block, lastKeyAt + keyLength, valueLength);
    System.arraycopy(value, valueAt, block, used - valueLength, valueLength);
  }

  StretchFile finish() throws IOException {
    if (used > BLOCK_HEADER) {
      endStretch();
    }
    return new StretchFile(path, stretches, stretchAt);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private void endStretch() throws IOException {
    endBlock();
    long length = blockAt - stretchAt - STRETCH_HEADER;
    write(ByteBuffer.allocate(STRETCH_HEADER).putLong(0, length), stretchAt);
    stretches++;
    stretchAt = blockAt;
    blockAt += STRETCH_HEADER;
  }

  private void endBlock() throws IOException {
    int length = used - BLOCK_HEADER;
    write(
        ByteBuffer.wrap(block, 0, used)
            .putInt(0, length)
            .putInt(Integer.BYTES, StretchFile.checksum(block, BLOCK_HEADER, length)),
        blockAt);
    blockAt += used;
    used = BLOCK_HEADER;
  }

  private void write(ByteBuffer bytes, long position) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes, position + bytes.position());
    }
  }
}
