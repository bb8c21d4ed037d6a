package io.termdex.source;

import io.termdex.source.blocks.BlockFile;
import io.termdex.source.blocks.BlockLayout;
import io.termdex.source.document.RecordMemory;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.record.RowBuilder;
import io.termdex.source.stream.FileBytes;
import java.io.IOException;
import java.io.InputStream;

/** Reads the rows of an Avro file or a SequenceFile. */
record BlockReader(BlockFile.Opener format) implements FormatReader {
  private static final int MAX_SHARED_HEADER_BYTES = 16 << 20;

  @Override
  public long read(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    int maxBytes = context.limits().recordBytes();
    RowBuilder rows = context.rowsOf(file.origin());
    try (var memory = new RecordMemory()) {
      rows.drawFrom(memory);
      format
          .open(bytes, maxBytes)
          .readRows(rows, block -> context.expansion().metered(block, file.layer()));
    }
    return rows.count();
  }

  @Override
  public Slices slicesOf(SourceFile source) {
    return new Slices() {
      @Override
      public Reach read(FileSlice slice, ReadContext context) throws IOException {
        InputStream blocks =
            slice.length() == source.length()
                ? source.bytes().range(0, source.length())
                : layoutOf(source).bytesOf(slice, source.bytes());
        FileBytes bytes = FileBytes.of(context.counted(blocks), new byte[FileBytes.HEAD_BYTES]);
        return Reach.of(BlockReader.this.read(source.file(), bytes, context));
      }

      @Override
      public void checkBeforeCutting() throws IOException {
        var unused = layoutOf(source);
      }
    };
  }

  private BlockLayout layoutOf(SourceFile source) throws IOException {
    InputStream bytes = source.bytes().range(0, source.length());
    return format
        .open(FileBytes.of(bytes, new byte[FileBytes.HEAD_BYTES]), MAX_SHARED_HEADER_BYTES)
        .layout();
  }
}
