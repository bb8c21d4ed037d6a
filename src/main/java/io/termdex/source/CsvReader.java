package io.termdex.source;

import io.termdex.source.document.ReadOptions;
import io.termdex.source.record.CsvRecords;
import io.termdex.source.record.SharedText;
import io.termdex.source.text.Encoding;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of CSV or TSV.
 *
 * @param usualDelimiter the one that the file's name suggests
 */
record CsvReader(char usualDelimiter) implements TextReader {
  @Override
  public long read(UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    return readUtf8(file, context.text().unchecked(bytes, encoding), encoding, context);
  }

  long readUtf8(UnpackedFile file, InputStream utf8, Encoding encoding, ReadContext context)
      throws IOException {
    return records(file, context).read(RecordReaders.recordLines(utf8, encoding, context));
  }

  @Override
  public @Nullable Slices slicesOf(SourceFile source, Encoding encoding) {
    // Rows are found in the text, whose places are those in the file only if nothing is converted.
    if (!encoding.isStrictUtf8()) {
      return null;
    }
    var text = new SharedText(source.bytes(), encoding.markBytes(), source.length());
    return (slice, context) ->
        Slices.Reach.of(
            records(source.file(), context)
                .readSlice(text, slice, context.lines(), context.limits(), context::counted));
  }

  private CsvRecords records(UnpackedFile file, ReadContext context) {
    context.noteReadAs(file, (usualDelimiter == '\t' ? Format.TSV : Format.CSV).label());
    ReadOptions options = context.options();
    boolean hasHeader = options.hasHeader(options.namesFields() || !file.isJobOutput());
    return new CsvRecords(usualDelimiter, hasHeader, file.origin(), options, context.sink());
  }
}
