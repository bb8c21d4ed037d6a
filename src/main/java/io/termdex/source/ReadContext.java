package io.termdex.source;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.TableLayout;
import io.termdex.source.extract.Extractor;
import io.termdex.source.fs.PartlyRead;
import io.termdex.source.record.RowBuilder;
import io.termdex.source.text.Lines;
import io.termdex.source.text.Utf8Text;
import java.io.InputStream;
import java.nio.file.Path;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link FormatReader} works with. Each source gets a context of its own, but {@code text},
 * {@code lines} and {@code extractor} are costly to make and serve the whole task.
 *
 * @param scratch a local folder for temporary files
 * @param layout set if the source is a data file of a Delta or Iceberg table
 */
record ReadContext(
    ReadOptions options,
    DocumentSink sink,
    WantedEntries wanted,
    PartlyRead partlyRead,
    ExpansionLimit expansion,
    ReadLimits limits,
    Path scratch,
    Utf8Text text,
    Lines lines,
    Extractor extractor,
    @Nullable TableLayout layout) {

  RowBuilder rowsOf(Origin origin) {
    var rows = new RowBuilder(origin, options, sink, limits);
    rows.follow(layout);
    return rows;
  }

  /**
   * Reports how a file is read, for the job's {@code readAs}. Entries are ignored, so that an
   * archive counts as an archive.
   */
  void noteReadAs(UnpackedFile file, String way) {
    if (file.origin().file().equals(file.origin().source())) {
      sink.readAs(way);
    }
  }

  /** Wraps bytes of the source, so that reading them counts as progress. */
  InputStream counted(InputStream bytes) {
    return counted(bytes, sink);
  }

  static InputStream counted(InputStream bytes, DocumentSink sink) {
    return new ProxyInputStream(bytes) {
      @Override
      protected void afterRead(int count) {
        sink.advance(Math.max(count, 0));
      }
    };
  }
}
