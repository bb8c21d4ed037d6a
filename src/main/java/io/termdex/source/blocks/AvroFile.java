package io.termdex.source.blocks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.archive.Compression;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.record.RowBuilder;
import io.termdex.source.record.WriterCalendar;
import io.termdex.source.stream.FileBytes;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * Streams the blocks of an Avro file into Avro's decoder. The library's own file reader takes some
 * truncated files for whole ones, and allocates whatever length a damaged block states.
 */
public final class AvroFile implements BlockFile {
  /**
   * A row may take no bytes, so a damaged count of rows would not be stopped by the block's end.
   */
  private static final long MAX_ROWS_IN_BLOCK = 1 << 26;

  private final FileBytes file;
  private final Schema schema;
  private final WriterCalendar calendar;
  private final String codec;
  private final IOFunction<InputStream, InputStream> decompressor;
  private final byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
  private final BlockLayout layout;

  private AvroFile(FileBytes file, int maxBytes) throws IOException {
    this.file = file;
    BoundedInputStream header =
        BoundedInputStream.builder().setInputStream(file).setMaxCount(maxBytes).get();
    if (!Arrays.equals(
        header.readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
      throw new IOException("it does not start as Avro does");
    }
    Map<String, String> metadata = readMetadata(header);
    IOUtils.readFully(header, marker);
    layout = new BlockLayout(header.getCount(), marker, marker.length);
    schema =
        new Schema.Parser(NameValidator.NO_VALIDATION)
            .setValidateDefaults(false)
            .parse(metadata.getOrDefault(DataFileConstants.SCHEMA, ""));
    calendar = WriterCalendar.of(metadata);
    codec = metadata.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
    decompressor = decompressor(codec);
  }

  public static BlockFile open(FileBytes file, int maxBytes) throws IOException {
    return file.unpack(() -> new AvroFile(file, maxBytes));
  }

  private static Map<String, String> readMetadata(InputStream header) throws IOException {
    BinaryDecoder decoder = DecoderFactory.get().directBinaryDecoder(header, null);
    Map<String, String> metadata = new HashMap<>();
    for (long count = decoder.readMapStart(); count > 0; count = decoder.mapNext()) {
      for (long i = 0; i < count; i++) {
        String key = new String(header.readNBytes(decoder.readInt()), UTF_8);
        String value = new String(header.readNBytes(decoder.readInt()), UTF_8);
        if (key.equals(DataFileConstants.SCHEMA)
            || key.equals(DataFileConstants.CODEC)
            || WriterCalendar.KEYS.contains(key)) {
          metadata.put(key, value);
        }
      }
    }
    return metadata;
  }

  private static IOFunction<InputStream, InputStream> decompressor(String codec)
      throws UnreadableException {
    var rawDeflate = new DeflateParameters();
    rawDeflate.setWithZlibHeader(false);
    return switch (codec) {
      case DataFileConstants.NULL_CODEC -> block -> block;
      case DataFileConstants.DEFLATE_CODEC ->
          block -> new DeflateCompressorInputStream(new BufferedInputStream(block), rawDeflate);
      case DataFileConstants.SNAPPY_CODEC -> Compression::rawSnappy;
      case DataFileConstants.BZIP2_CODEC -> Compression.BZIP2::open;
      case DataFileConstants.XZ_CODEC -> Compression.XZ::open;
      case DataFileConstants.ZSTANDARD_CODEC -> Compression.ZSTANDARD::open;
      default -> throw Compression.unknownCodec(codec);
    };
  }

  @Override
  public BlockLayout layout() {
    return layout;
  }

  @Override
  public void readRows(RowBuilder rows, UnaryOperator<InputStream> meter) throws IOException {
    AvroColumns.Column columns =
        rows.projection().isOfTable()
            ? file.unpack(() -> AvroColumns.ofRow(schema, rows))
            : (values, target) -> values.readRow(schema);
    var ahead = new PushbackInputStream(file);
    BinaryDecoder framing = DecoderFactory.get().directBinaryDecoder(ahead, null);
    for (int first = ahead.read(); first >= 0; first = ahead.read()) {
      ahead.unread(first);
      long count = file.unpack(framing::readLong);
      long length = file.unpack(framing::readLong);
      if (count < 0 || count > MAX_ROWS_IN_BLOCK || length < 0) {
        throw UnreadableException.damaged("a block states an impossible size");
      }
      readBlock(count, length, columns, rows, meter);
      byte[] found = file.readNBytes(marker.length);
      if (!Arrays.equals(found, marker)) {
        throw UnreadableException.damaged(
            found.length < marker.length
                ? "it ends too early"
                : "a block does not end in the file's marker");
      }
    }
  }

  private void readBlock(
      long count,
      long length,
      AvroColumns.Column columns,
      RowBuilder rows,
      UnaryOperator<InputStream> meter)
      throws IOException {
    boolean hasChecksum = codec.equals(DataFileConstants.SNAPPY_CODEC);
    InputStream packed =
        BoundedInputStream.builder()
            .setInputStream(file)
            .setMaxCount(Math.max(0, hasChecksum ? length - Integer.BYTES : length))
            .setPropagateClose(false)
            .get();
    var checksum = new CRC32();
    try (InputStream block = file.unpack(() -> decompressor.apply(packed))) {
      BinaryDecoder decoder =
          DecoderFactory.get()
              .binaryDecoder(meter.apply(new CheckedInputStream(block, checksum)), null);
      var values = new AvroValues(decoder, calendar, rows);
      for (long row = 0; row < count; row++) {
        rows.begin();
        values.startRow();
        file.check(() -> columns.read(values, rows));
        rows.end();
      }
      file.check(
          () -> {
            if (!decoder.isEnd()) {
              throw new IOException("a block is longer than its rows");
            }
            IOUtils.consume(packed);
            if (hasChecksum && new DataInputStream(file).readInt() != (int) checksum.getValue()) {
              throw new IOException("a block's checksum is wrong");
            }
          });
    }
  }
}
