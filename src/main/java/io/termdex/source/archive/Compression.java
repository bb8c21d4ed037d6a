package io.termdex.source.archive;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.stream.BulkInputStream;
import io.termdex.source.stream.FileBytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyDialect;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.io.compress.DecompressorStream;
import org.apache.hadoop.io.compress.zlib.BuiltInZlibInflater;

/** The compressed formats. Each reads every member of a file that was joined from several. */
public enum Compression {
  GZIP("\\x1f\\x8b"),
  BZIP2("BZh[1-9](1AY&SY|\\x17rE8P\\x90)"),
  ZSTANDARD("\\x28\\xb5\\x2f\\xfd|[\\x50-\\x5f]\\x2a\\x4d\\x18"),
  XZ("\\xfd7zXZ\\x00"),
  LZ4("\\x04\\x22\\x4d\\x18"),
  SNAPPY("\\xff\\x06\\x00\\x00sNaPpY"),
  DEFLATE("x[\\x01\\x5e\\x9c\\xda]"),
  // Hadoop's blocks have no signature. They start with a length, whose first byte is small.
  HADOOP_LZ4("[\\x00-\\x08]"),
  HADOOP_SNAPPY("[\\x00-\\x08]");

  private static final int SIGNATURE_BYTES = 10;

  /** Snappy refers back by up to 64 KiB, which is twice what Commons Compress expects. */
  private static final int SNAPPY_WINDOW_BYTES = 1 << 16;

  private final Pattern signature;

  /** The bytes that a signature can start with. They rule out most files without a match. */
  private final String firstBytes;

  Compression(String signature) {
    this.signature = Pattern.compile(signature);
    StringBuilder possible = new StringBuilder();
    Matcher match = this.signature.matcher("");
    for (char first = 0; first <= 0xFF; first++) {
      if (match.reset(String.valueOf(first)).lookingAt() || match.hitEnd()) {
        possible.append(first);
      }
    }
    firstBytes = possible.toString();
  }

  public boolean starts(FileBytes bytes) {
    return firstBytes.indexOf(bytes.headAt(0)) >= 0
        && signature.matcher(bytes.firstAsLatin1(SIGNATURE_BYTES)).lookingAt();
  }

  /** Whether the file is empty, or ends in the middle of a signature. */
  public static boolean isCutShort(FileBytes bytes) {
    String start = bytes.firstAsLatin1(SIGNATURE_BYTES);
    return Stream.of(values())
        .map(format -> format.signature.matcher(start))
        .anyMatch(match -> !match.lookingAt() && match.hitEnd());
  }

  public InputStream open(InputStream compressed) throws IOException {
    return switch (this) {
      case GZIP -> new GzipMembers(compressed);
      case BZIP2 -> new BZip2CompressorInputStream(compressed, true);
      case ZSTANDARD -> new ZstdInputStreamNoFinalizer(compressed);
      case XZ -> new XzStream(compressed);
      case LZ4 -> new FramedLZ4CompressorInputStream(compressed, true);
      case SNAPPY ->
          new FramedSnappyCompressorInputStream(
              compressed, SNAPPY_WINDOW_BYTES, FramedSnappyDialect.STANDARD);
      case DEFLATE -> new DecompressorStream(compressed, new BuiltInZlibInflater(), 1 << 16);
      case HADOOP_LZ4 -> new HadoopBlocks(compressed, BlockLZ4CompressorInputStream::new);
      case HADOOP_SNAPPY -> new HadoopBlocks(compressed, Compression::rawSnappy);
    };
  }

  /** Opens one block of Snappy that has no framing around it. */
  public static InputStream rawSnappy(InputStream block) throws IOException {
    return new SnappyCompressorInputStream(block, SNAPPY_WINDOW_BYTES);
  }

  public static UnreadableException unknownCodec(String name) {
    return new UnreadableException(
        "unsupported_format",
        "The file is compressed with "
            + StringUtils.abbreviate(name, 200)
            + ", which Termdex does not read. Write it again with Snappy, Zstandard or deflate.");
  }

  /**
   * Reads gzip members one after another and accepts zeros after them, with which BSD tar pads its
   * output. Commons Compress alone would refuse the zeros, and the JDK would silently drop any
   * trailing bytes.
   */
  private static final class GzipMembers extends BulkInputStream {
    private final InputStream compressed;
    private InputStream member;

    GzipMembers(InputStream compressed) throws IOException {
      this.compressed = new BufferedInputStream(compressed, 1 << 16);
      this.member = new GzipCompressorInputStream(this.compressed);
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
      int count = member.read(target, offset, length);
      while (count < 0 && skipPadding()) {
        member = new GzipCompressorInputStream(compressed);
        count = member.read(target, offset, length);
      }
      return count;
    }

    private boolean skipPadding() throws IOException {
      int next;
      do {
        compressed.mark(1);
        next = compressed.read();
      } while (next == 0);
      compressed.reset();
      return next > 0;
    }

    @Override
    public void close() throws IOException {
      member.close();
    }
  }
}
