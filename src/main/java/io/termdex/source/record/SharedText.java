package io.termdex.source.record;

import io.termdex.source.fs.InputFileReader;
import java.io.IOException;
import java.io.InputStream;

/**
 * The UTF-8 of a file that several mappers read. All places are counted from the file's first byte.
 *
 * @param start where the text starts, which is after any byte-order mark
 */
public record SharedText(InputFileReader file, long start, long end) {
  InputStream whole() {
    return range(start, end);
  }

  InputStream range(long from, long to) {
    return file.utf8Range(from, to);
  }

  boolean endsInLineFeed() throws IOException {
    return start < end && file.range(end - 1, end).read() == '\n';
  }

  /** The first start of a line at or after this place. */
  long lineStart(long from) throws IOException {
    return file.lineStart(from, end);
  }
}
