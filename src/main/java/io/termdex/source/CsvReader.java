package io.termdex.source;

import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.record.CsvRecords;
import io.termdex.source.record.SharedText;
import io.termdex.source.text.Encoding;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of CSV or TSV.
 *
 * @param usualDelimiter the one that the file's name suggests
 */
record CsvReader(char usualDelimiter) implements TextFormatReader {
  @Override
  public long read(UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    return readUtf8(file, context.text().unchecked(bytes, encoding), encoding, context);
  }

  long readUtf8(UnpackedFile file, InputStream utf8, Encoding encoding, ReadContext context)
      throws IOException {
    context.noteReadAs(file, label());
    return records(file, context.options())
        .read(RecordReaders.recordLines(utf8, encoding, context), context.sink());
  }

  @Override
  public @Nullable Slices slicesOf(SourceFile source, Encoding encoding) {
    // Cuts are offsets in the decoded text, which are offsets in the file only for UTF-8.
    if (!encoding.isStrictUtf8()) {
      return null;
    }
    var text = new SharedText(source.bytes(), encoding.markBytes(), source.length());
    CsvRecords records = records(source.file(), source.options());
    return new Slices() {
      @Override
      public Reach read(FileSlice slice, ReadContext context) throws IOException {
        context.noteReadAs(source.file(), label());
        CsvRecords.SliceResult read =
            records.readSlice(
                text, slice, context.lines(), context.limits(), context::counted, context.sink());
        CsvRecords.RowStart row = read.unsettled();
        if (row == null) {
          return Reach.of(read.lines());
        }
        long reading = source.reading(read.decisions(), encoding);
        return new Reach(
            read.lines(), new Checkpoint.Resume(row.offset(), row.linesBefore(), reading));
      }

      @Override
      public OptionalLong reading() throws IOException {
        String decisions = records.decisionsOn(text);
        return decisions == null
            ? OptionalLong.empty()
            : OptionalLong.of(source.reading(decisions, encoding));
      }
    };
  }

  private String label() {
    return (usualDelimiter == '\t' ? Format.TSV : Format.CSV).label();
  }

  private CsvRecords records(UnpackedFile file, ReadOptions options) {
    boolean hasHeader = options.hasHeader(options.namesFields() || !file.isJobOutput());
    return new CsvRecords(usualDelimiter, hasHeader, file.isJobOutput(), file.origin(), options);
  }
}
