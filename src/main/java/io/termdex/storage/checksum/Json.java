package io.termdex.storage.checksum;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps records as JSON files with a checksum. A record's components are the stored format, so they
 * must not be renamed.
 *
 * <p>A file is <code>{"format":3,"value":…,"crc32c":"…"}</code>, where the checksum covers every
 * byte before its own key. Later formats must keep this wrapper, since it is what tells a file of
 * theirs from a damaged one. Format 1 stored the bare value, with no checksum.
 */
public final class Json {
  /** The stored format that this version of Termdex writes. */
  public static final int FORMAT = 3;

  public static final JsonMapper MAPPER =
      JsonMapper.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

  private static final Pattern HEAD = Pattern.compile("\\{\"format\":([0-9]{1,9}),\"value\":");
  private static final int LONGEST_HEAD = 32;
  private static final int TAIL_BYTES = tail(0).length;

  /** A record, and the format of the file that held it. */
  public record Stored<T>(T value, int format) {
    public boolean hasChecksum() {
      return format > 1;
    }
  }

  /** A file that a later version of Termdex wrote. */
  public static final class UnknownFormatException extends IOException {
    UnknownFormatException(URI file, int format) {
      super(
          "%s has stored format %d, but this version of Termdex knows only formats up to %d. Run the version that wrote it, or a later one."
              .formatted(file, format, FORMAT));
    }
  }

  private Json() {}

  public static StorageWriter.Content of(Object value) {
    return out -> {
      var checked = new CheckedOutputStream(out, new CRC32C());
      checked.write(("{\"format\":" + FORMAT + ",\"value\":").getBytes(ISO_8859_1));
      try {
        MAPPER.writeValue(checked, value);
      } catch (JacksonIOException e) {
        throw e.getCause();
      }
      out.write(tail(checked.getChecksum().getValue()));
    };
  }

  public static <T> T read(Storage storage, String path, Class<T> type) throws IOException {
    return readStored(storage, path, type).value();
  }

  public static <T> Stored<T> readStored(Storage storage, String path, Class<T> type)
      throws IOException {
    return parse(storage, path, bytesOf(storage, path), type);
  }

  public static byte[] bytesOf(Storage storage, String path) throws IOException {
    try (InputStream in = storage.open(path)) {
      return in.readAllBytes();
    }
  }

  /** Reads a record from the bytes of the file at a path. */
  public static <T> Stored<T> parse(Storage storage, String path, byte[] file, Class<T> type)
      throws IOException {
    Matcher head =
        HEAD.matcher(new String(file, 0, Math.min(file.length, LONGEST_HEAD), ISO_8859_1));
    if (!head.lookingAt()) {
      return new Stored<>(readFormat1(storage, path, file, type), 1);
    }
    int valueEnd = file.length - TAIL_BYTES;
    if (valueEnd < head.end() || !hasRightChecksum(file, valueEnd)) {
      throw new DamagedFileException(storage, path, "its checksum is wrong");
    }
    int format = Integer.parseInt(head.group(1));
    if (format > FORMAT) {
      throw new UnknownFormatException(storage.uri(path), format);
    }
    try {
      int length = valueEnd - head.end();
      if (format == FORMAT) {
        return new Stored<>(MAPPER.readValue(file, head.end(), length, type), format);
      }
      JsonNode tree = MAPPER.readTree(file, head.end(), length);
      if (tree instanceof ObjectNode record) {
        Format2Records.upgrade(record);
      }
      return new Stored<>(MAPPER.treeToValue(tree, type), format);
    } catch (JacksonException e) {
      throw new DamagedFileException(storage, path, "it holds another kind of record");
    }
  }

  /** With no checksum to go by, an unknown key is taken for a known one that was damaged. */
  private static <T> T readFormat1(Storage storage, String path, byte[] file, Class<T> type)
      throws IOException {
    ObjectReader strict =
        MAPPER.readerFor(type).with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    try {
      JsonNode tree = MAPPER.readTree(file);
      if (tree instanceof ObjectNode record) {
        Format1Records.upgrade(record);
        Format2Records.upgrade(record);
      }
      if (tree.isContainer()) {
        return strict.readValue(tree);
      }
    } catch (JacksonException e) {
      // Jackson's message would quote the file, which can hold users' text.
    }
    throw new DamagedFileException(storage, path, "it is not the record that it should be");
  }

  private static boolean hasRightChecksum(byte[] file, int valueEnd) {
    CRC32C checksum = new CRC32C();
    checksum.update(file, 0, valueEnd);
    return Arrays.equals(file, valueEnd, file.length, tail(checksum.getValue()), 0, TAIL_BYTES);
  }

  private static byte[] tail(long checksum) {
    return (",\"crc32c\":\"" + HexFormat.of().toHexDigits((int) checksum) + "\"}\n")
        .getBytes(ISO_8859_1);
  }
}
