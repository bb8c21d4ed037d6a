package io.termdex.input;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Compressed;
import io.termdex.storage.checksum.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.output.DeferredFileOutputStream;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.ObjectWriter;

/**
 * A series of changes, of any length: one JSON value after another, in a scratch file once they are
 * many. Add them all before reading any.
 */
public final class ChangeSet implements Closeable {
  private static final int BYTES_IN_MEMORY = 256 << 10;
  private static final ObjectWriter WRITER = Json.MAPPER.writerFor(Change.class);

  /** Gives changes in the order in which they were added. */
  public static final class Reader implements Closeable {
    private final MappingIterator<Change> values;

    private Reader(InputStream json) {
      values = Json.MAPPER.readerFor(Change.class).readValues(json);
    }

    /** Opens what {@link ChangeSet#store} wrote. */
    public static Reader open(Storage storage, String path) throws IOException {
      return new Reader(Compressed.open(storage, path));
    }

    /** Returns null at the end. */
    public @Nullable Change next() {
      return values.hasNextValue() ? values.nextValue() : null;
    }

    /** Visits the rest of one job's changes, and returns the summary that ends them. */
    @CanIgnoreReturnValue
    public Change.Summary nextJob(IOConsumer<Change> visitor) throws IOException {
      while (true) {
        Change change = Objects.requireNonNull(next());
        if (change instanceof Change.Summary summary) {
          return summary;
        }
        visitor.accept(change);
      }
    }

    @Override
    public void close() {
      values.close();
    }
  }

  private final DeferredFileOutputStream json;

  public ChangeSet(Path scratch) {
    json =
        DeferredFileOutputStream.builder()
            .setThreshold(BYTES_IN_MEMORY)
            .setDirectory(scratch)
            .setPrefix("changes")
            .get();
  }

  public void add(Change change) throws IOException {
    json.write(WRITER.writeValueAsBytes(change));
  }

  public boolean isEmpty() {
    return json.getByteCount() == 0;
  }

  Reader read() throws IOException {
    json.close();
    return new Reader(json.toInputStream());
  }

  public void store(StorageWriter writer, String path) throws IOException {
    json.close();
    writer.create(
        path,
        file -> {
          try (OutputStream compressed = Compressed.onto(file)) {
            json.writeTo(compressed);
          }
        });
  }

  @Override
  public void close() throws IOException {
    json.close();
    IOUtils.deleteFilesIfExist(json.getPath());
  }
}
