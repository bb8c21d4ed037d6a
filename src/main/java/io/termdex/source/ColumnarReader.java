package io.termdex.source;

import io.termdex.source.document.Origin;
import io.termdex.source.lake.ColumnarFormat;
import io.termdex.source.lake.TableFile;
import io.termdex.source.record.RowBuilder;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.stream.ScratchCopy;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** Reads Parquet or ORC, which start at a file's end and so have to seek. */
record ColumnarReader(ColumnarFormat format) implements FormatReader {
  static FormatRule starts(ColumnarFormat format) {
    return (extension, bytes, options) -> ColumnarFormat.of(bytes) == format;
  }

  /** Reads a table that is unpacked from another file, through a copy on the local disk. */
  @Override
  public long read(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    // The copy uses up the stream, so the table keeps a head of its own.
    try (ScratchCopy copy = ScratchCopy.of(bytes, context.scratch());
        FileChannel channel = FileChannel.open(copy.path())) {
      TableFile.Ranges ranges = (start, end) -> Channels.newInputStream(channel.position(start));
      FileBytes head =
          FileBytes.of(ranges.range(0, channel.size()), new byte[FileBytes.HEAD_BYTES]);
      var table = new TableFile(head, ranges, channel.size(), 0, channel.size());
      return readRows(table, file.origin(), 0, context);
    }
  }

  @Override
  public @Nullable Slices slicesOf(SourceFile source) {
    if (ColumnarFormat.of(source.start()) != format) {
      return null;
    }
    return (slice, context) -> {
      var table =
          new TableFile(
              source.start(), source.bytes()::range, source.length(), slice.start(), slice.end());
      return Slices.Reach.of(readRows(table, source.file().origin(), slice.length(), context));
    };
  }

  private long readRows(TableFile table, Origin origin, long unreported, ReadContext context)
      throws IOException {
    RowBuilder rows = context.rowsOf(origin);
    rows.meter(table.length(), unreported);
    format.read(table, rows);
    return rows.count();
  }
}
