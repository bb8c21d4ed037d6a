package io.termdex.source;

import io.termdex.source.blocks.BlockFile;
import io.termdex.source.blocks.BlockLayout;
import io.termdex.source.document.RecordMemory;
import io.termdex.source.record.RowBuilder;
import io.termdex.source.stream.FileBytes;
import java.io.IOException;

/** Reads the rows of an Avro file or a SequenceFile. */
record BlockReader(BlockFile.Opener format) implements FormatReader {
  private static final int MAX_SHARED_HEADER_BYTES = 16 << 20;

  @Override
  public long read(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    int maxBytes = context.limits().recordBytes();
    var rows = new RowBuilder(file.origin(), context.options(), context.sink(), context.limits());
    try (var memory = new RecordMemory()) {
      rows.drawFrom(memory);
      format
          .open(bytes, maxBytes)
          .readRows(rows, block -> context.expansion().metered(block, file.layer()));
    }
    return rows.count();
  }

  /** Reads the header of a file that mappers are to share. */
  BlockLayout layoutOf(FileBytes start) throws IOException {
    return format.open(start, MAX_SHARED_HEADER_BYTES).layout();
  }
}
