package io.termdex.source.crawl;

import io.termdex.source.stream.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.function.IOSupplier;

/** Bounds what jwarc reads as headers, since it keeps them in memory however long they are. */
final class HeaderLimit extends BulkInputStream {
  private static final int MAX_BYTES = 1 << 20;

  private final InputStream input;
  private long allowance = Long.MAX_VALUE;

  HeaderLimit(InputStream input) {
    this.input = input;
  }

  /** Runs a parser of headers that reads this stream. */
  <T> T during(IOSupplier<T> parser) throws IOException {
    allowance = MAX_BYTES;
    try {
      return parser.get();
    } finally {
      allowance = Long.MAX_VALUE;
    }
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    if (allowance < 0) {
      throw new IOException("its headers are over " + MAX_BYTES + " bytes long");
    }
    int count = input.read(target, offset, length);
    allowance -= Math.max(count, 0);
    return count;
  }
}
