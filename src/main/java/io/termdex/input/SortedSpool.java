package io.termdex.input;

import static java.nio.charset.StandardCharsets.UTF_16BE;

import io.termdex.storage.checksum.Json;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.OfflineSorter;

/** Takes any number of values in any order, and gives them once in the order of their names. */
final class SortedSpool<T> implements Closeable {
  private static final String NAMES = "names";
  private static final String VALUES = "values";
  private static final int SORT_MEGABYTES = 4;

  private final Class<T> type;
  private final Path folder;
  private final Directory files;

  /** The sorter takes only short records, so each is a name and the place of its value. */
  private final IndexOutput names;

  private final OfflineSorter.ByteSequencesWriter nameWriter;
  private final IndexOutput values;

  SortedSpool(Class<T> type, Path scratch) throws IOException {
    this.type = type;
    folder = Files.createTempDirectory(scratch, "sort");
    files = new NIOFSDirectory(folder);
    names = files.createOutput(NAMES, IOContext.DEFAULT);
    nameWriter = new OfflineSorter.ByteSequencesWriter(names);
    values = files.createOutput(VALUES, IOContext.DEFAULT);
  }

  /** The name must have no NUL. */
  void add(String name, T value) throws IOException {
    // These bytes sort as Strings do. The NUL puts a name before the longer ones that it starts.
    byte[] key = (name + '\0').getBytes(UTF_16BE);
    nameWriter.write(
        ByteBuffer.allocate(key.length + Long.BYTES)
            .put(key)
            .putLong(values.getFilePointer())
            .array());
    values.writeString(Json.MAPPER.writeValueAsString(value));
  }

  void drainTo(IOConsumer<T> visitor) throws IOException {
    CodecUtil.writeFooter(names);
    IOUtils.close(names, values);
    String sorted =
        new OfflineSorter(
                files,
                "part",
                Comparator.naturalOrder(),
                OfflineSorter.BufferSize.megabytes(SORT_MEGABYTES),
                OfflineSorter.MAX_TEMPFILES,
                -1,
                null,
                0)
            .sort(NAMES);
    try (var inOrder =
            new OfflineSorter.ByteSequencesReader(
                files.openChecksumInput(sorted, IOContext.READONCE), sorted);
        IndexInput stored = files.openInput(VALUES, IOContext.DEFAULT)) {
      for (BytesRef name = inOrder.next(); name != null; name = inOrder.next()) {
        stored.seek(ByteBuffer.wrap(name.bytes).getLong(name.offset + name.length - Long.BYTES));
        visitor.accept(Json.MAPPER.readValue(stored.readString(), type));
      }
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(names, values, files, () -> IOUtils.rm(folder));
  }
}
