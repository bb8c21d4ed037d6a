package io.termdex.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.lucene.index.CorruptIndexException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Keeps records as JSON files. A record's components are the stored format: do not rename them. */
public final class Json {
  /** The stored format that this version of Termdex reads and writes. */
  public static final int FORMAT = 1;

  public static final JsonMapper MAPPER =
      JsonMapper.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

  /** A file that a later version of Termdex wrote. */
  public static final class UnknownFormatException extends IOException {
    UnknownFormatException(String message) {
      super(message);
    }
  }

  private Json() {}

  public static StorageWriter.Content of(Object value) {
    return out -> write(value, out);
  }

  private static void write(Object value, OutputStream out) throws IOException {
    try {
      MAPPER.writeValue(out, value);
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }

  public static <T> T read(Storage storage, String path, Class<T> type) throws IOException {
    try (InputStream in = storage.open(path)) {
      return MAPPER.readValue(in, type);
    } catch (JacksonIOException e) {
      throw e.getCause();
    } catch (JacksonException e) {
      throw damaged(storage, path, e.getOriginalMessage());
    }
  }

  /** Reads a record that has a {@code format}, and refuses any but ours. */
  public static <T> T readVersioned(Storage storage, String path, Class<T> type)
      throws IOException {
    JsonNode tree = read(storage, path, JsonNode.class);
    JsonNode format = tree.path("format");
    if (!format.isInt()) {
      throw damaged(storage, path, "it names no format");
    }
    if (format.intValue() != FORMAT) {
      throw new UnknownFormatException(
          "%s has stored format %s, but this version of Termdex knows only format %d. Run the version that wrote it, or a later one."
              .formatted(storage.uri(path), format, FORMAT));
    }
    try {
      return MAPPER.treeToValue(tree, type);
    } catch (JacksonException e) {
      throw damaged(storage, path, e.getOriginalMessage());
    }
  }

  private static IOException damaged(Storage storage, String path, String reason) {
    return new CorruptIndexException(
        "The file is damaged: " + reason, storage.uri(path).toString());
  }
}
