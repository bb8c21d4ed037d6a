package io.termdex.source.fs;

import static io.termdex.source.fs.Checkpoint.WINDOW;

import io.termdex.source.stream.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32C;

/** Passes on a stream, such as the content of a compressed file, and works out its checkpoint. */
public final class ContentSum extends BulkInputStream {
  private final InputStream content;
  private final CRC32C crc = new CRC32C();
  private final byte[] head = new byte[WINDOW];

  /** The last bytes lie at its end. */
  private final byte[] tail = new byte[WINDOW];

  private long length;

  public ContentSum(InputStream content) {
    this.content = content;
  }

  @Override
  protected int readSome(byte[] target, int offset, int wanted) throws IOException {
    int count = content.read(target, offset, wanted);
    if (count > 0) {
      crc.update(target, offset, count);
      if (length < WINDOW) {
        System.arraycopy(
            target, offset, head, (int) length, Math.min(count, WINDOW - (int) length));
      }
      int fresh = Math.min(count, WINDOW);
      System.arraycopy(tail, fresh, tail, 0, WINDOW - fresh);
      System.arraycopy(target, offset + count - fresh, tail, WINDOW - fresh, fresh);
      length += count;
    }
    return count;
  }

  /** Describes the bytes that have been read so far. */
  public Checkpoint checkpoint() {
    int window = (int) Math.min(WINDOW, length);
    return new Checkpoint(
        length,
        Checkpoint.hash(head, 0, window),
        Checkpoint.hash(tail, WINDOW - window, window),
        (int) crc.getValue(),
        null);
  }
}
