package io.termdex.source.lake;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.termdex.memory.MemoryBudget;
import io.termdex.source.stream.FileBytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * Unpacks Parquet's pages. The library's own factory needs Hadoop's codecs, which differ from
 * cluster to cluster.
 */
final class ParquetCodecs implements CompressionCodecFactory {
  private final long mostPageBytes = MemoryBudget.mostForReading();

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return new BytesInputDecompressor() {
      @Override
      public BytesInput decompress(BytesInput page, int size) throws IOException {
        return codec == CompressionCodecName.UNCOMPRESSED
            ? page
            : BytesInput.from(
                unpack(codec, page.toInputStream().readNBytes((int) page.size()), size));
      }

      @Override
      public void decompress(ByteBuffer page, int packedSize, ByteBuffer target, int size)
          throws IOException {
        target.put(
            decompress(BytesInput.from(page.slice(page.position(), packedSize)), size)
                .toInputStream()
                .readAllBytes());
      }

      @Override
      public void release() {}
    };
  }

  private byte[] unpack(CompressionCodecName codec, byte[] packed, int size) throws IOException {
    TableFile.requireRoomFor(size, mostPageBytes);
    byte[] page = new byte[size];
    if (size == 0) {
      return page;
    }
    InputStream stream = new ByteArrayInputStream(packed);
    long length =
        switch (isRawLz4(codec, packed, size) ? CompressionCodecName.LZ4_RAW : codec) {
          case SNAPPY ->
              new SnappyDecompressor().decompress(packed, 0, packed.length, page, 0, size);
          case LZ4_RAW -> new Lz4Decompressor().decompress(packed, 0, packed.length, page, 0, size);
          case ZSTD -> Zstd.decompress(page, packed);
          case GZIP -> fill(page, new GZIPInputStream(stream, FileBytes.HEAD_BYTES));
          case LZ4 -> fill(page, new Lz4HadoopStreams().createInputStream(stream));
          case LZO -> fill(page, new LzoHadoopStreams().createInputStream(stream));
          default -> throw TableFile.unknownCodec(codec);
        };
    if (length != size) {
      throw new IOException("a page does not unpack to its stated size");
    }
    return page;
  }

  /**
   * Older C++ writers left out Hadoop's frame, which starts with a length within the page's. A raw
   * block starts with a count of literals in its highest bits, and so reads as 256 MB or more.
   */
  private static boolean isRawLz4(CompressionCodecName codec, byte[] packed, int size) {
    return codec == CompressionCodecName.LZ4
        && (packed.length < Integer.BYTES
            || Integer.toUnsignedLong(ByteBuffer.wrap(packed).getInt()) > size);
  }

  private static int fill(byte[] page, InputStream unpacked) throws IOException {
    try (unpacked) {
      return unpacked.readNBytes(page, 0, page.length);
    }
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    throw new UnsupportedOperationException("Tables are only read");
  }

  @Override
  public void release() {}
}
