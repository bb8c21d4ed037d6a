package io.termdex.source;

import io.termdex.source.archive.Compression;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.ContentSum;
import io.termdex.source.stream.FileBytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Reads a compressed file, by passing its content back to the table of {@link Format}s. */
record Decompressor(Compression compression) implements FormatReader {
  /** What {@link FormatReader#read} returns, and the checkpoint of the decompressed bytes. */
  record Summed(long lines, Checkpoint content) {}

  @Override
  public long read(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    Unpacker.checkDepth(file, context.limits());
    try (InputStream unpacked = open(bytes)) {
      return Format.read(file.decompressed(), contentOf(file, bytes, unpacked, context), context);
    }
  }

  Summed readAndSum(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    Unpacker.checkDepth(file, context.limits());
    try (InputStream unpacked = open(bytes)) {
      var sum = new ContentSum(unpacked);
      FileBytes content = contentOf(file, bytes, sum, context);
      long lines = Format.read(file.decompressed(), content, context);
      content.transferTo(OutputStream.nullOutputStream());
      return new Summed(lines, sum.checkpoint());
    }
  }

  InputStream open(FileBytes bytes) throws IOException {
    return bytes.unpack(() -> compression.open(bytes));
  }

  private static FileBytes contentOf(
      UnpackedFile file, FileBytes bytes, InputStream unpacked, ReadContext context)
      throws IOException {
    return bytes.inner(context.expansion().metered(unpacked, file.layer()));
  }
}
