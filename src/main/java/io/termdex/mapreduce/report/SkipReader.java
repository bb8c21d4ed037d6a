package io.termdex.mapreduce.report;

import io.termdex.source.document.Skip;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.Compressed;
import io.termdex.storage.checksum.Json;
import java.io.Closeable;
import java.io.IOException;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.MappingIterator;

/**
 * Streams what mappers skipped. Its files can only be read forwards, so it must be called for every
 * read of a build, in order.
 */
public final class SkipReader implements Closeable {
  private final Storage storage;
  private String path = "";
  private @Nullable MappingIterator<Skip> file;

  public SkipReader(Storage storage) {
    this.storage = storage;
  }

  /** Visits a read's skips, with lines that count from the start of their file. */
  public void forEach(SegmentOutput.SliceOutcome read, IOConsumer<Skip> visitor)
      throws IOException {
    SegmentOutput.Skips skips = read.skips();
    for (long index = 0; index < skips.count(); index++) {
      if (file == null || !path.equals(skips.path())) {
        close();
        path = skips.path();
        file = Json.MAPPER.readerFor(Skip.class).readValues(Compressed.open(storage, path));
      }
      Skip skip = file.nextValue();
      long line = skip.line() == 0 ? 0 : skips.linesBefore() + skip.line();
      visitor.accept(new Skip(skip.origin(), line, skip.code(), skip.detail(), skip.sample()));
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(file);
  }
}
