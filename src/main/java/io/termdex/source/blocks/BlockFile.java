package io.termdex.source.blocks;

import io.termdex.source.record.RowBuilder;
import io.termdex.source.stream.FileBytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.UnaryOperator;

/**
 * An Avro file or a SequenceFile: a header, and then blocks of rows. The header states a random
 * marker that stands between the blocks, so a reader can find a block from any offset.
 */
public interface BlockFile {
  /** Reads a file's header. */
  @FunctionalInterface
  interface Opener {
    BlockFile open(FileBytes bytes, int maxBytes) throws IOException;
  }

  BlockLayout layout();

  /**
   * Reads the blocks that follow the header.
   *
   * @param meter is put around each stream that is decompressed, to limit what the file unpacks to
   */
  void readRows(RowBuilder rows, UnaryOperator<InputStream> meter) throws IOException;
}
