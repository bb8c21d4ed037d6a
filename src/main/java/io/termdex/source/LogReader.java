package io.termdex.source;

import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.log.LineStart;
import io.termdex.source.log.LogFormat;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.Encoding;
import io.termdex.source.text.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads a log by its events. Each slice starts where an event does. */
final class LogReader implements TextFormatReader {
  static final LogReader EVENTS = new LogReader();

  private LogReader() {}

  @Override
  public long read(UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    FileBytes start = FileBytes.of(bytes, new byte[FileBytes.HEAD_BYTES]);
    LogFormat log = LogFormat.of(start, encoding, context.options());
    if (log.isJsonLines()) {
      return RecordReaders.JSON_LINES.read(file, start, encoding, context);
    }
    context.noteReadAs(file, log.label());
    log.read(linesOf(start, encoding, log, context), file.origin(), context.sink());
    return context.lines().number();
  }

  @Override
  public @Nullable Slices slicesOf(SourceFile source, Encoding encoding) throws IOException {
    LogFormat log = LogFormat.of(source.start(), encoding, source.options());
    return log.isJsonLines()
        ? RecordReaders.JSON_LINES.slicesOf(source, encoding)
        : new LogSlices(source, encoding, log);
  }

  private static Lines linesOf(
      InputStream bytes, Encoding encoding, LogFormat log, ReadContext context) throws IOException {
    Lines lines = context.lines();
    lines.over(
        context.text().unchecked(bytes, encoding),
        encoding.charset(),
        log.lineBytes(context.limits()));
    return lines;
  }

  private record LogSlices(SourceFile source, Encoding encoding, LogFormat log) implements Slices {
    @Override
    public Reach read(FileSlice slice, ReadContext context) throws IOException {
      context.noteReadAs(source.file(), log.label());
      long length = source.length();
      long start = slice.opensReading() ? slice.start() : startOf(slice, context);
      if (start == length && !slice.opensReading()) {
        return Reach.of(0);
      }
      long end = cut(slice.end(), length, context);
      Lines lines =
          linesOf(
              context.counted(source.text(start, end, encoding)), encodingAt(start), log, context);
      LineStart unsettled = log.read(lines, source.file().origin(), context.sink());
      long count = lines.number();
      if (end < length) {
        return Reach.of(count);
      }
      long offset = inFile(unsettled, start, context);
      return new Reach(
          count, new Checkpoint.Resume(offset, unsettled.linesBefore(), reading().getAsLong()));
    }

    @Override
    public OptionalLong reading() {
      return OptionalLong.of(source.reading(log.decisions(), encoding));
    }

    /**
     * Finds a slice's first event. The search usually stops at the slice's end, since a slice in
     * which no event starts is empty.
     */
    private long startOf(FileSlice slice, ReadContext context) throws IOException {
      long length = source.length();
      return cut(
          slice.start(),
          log.hasJoinedLines() ? length : source.bytes().lineStart(slice.end(), length),
          context);
    }

    /**
     * The offset of the first event that starts between {@code from} and {@code to}, or the file's
     * length if none does.
     */
    private long cut(long from, long to, ReadContext context) throws IOException {
      long start = source.bytes().lineStart(from, to);
      LineStart found =
          start == to
              ? null
              : log.nextStart(
                  linesOf(source.bytes().range(start, to), encodingAt(start), log, context));
      return found == null ? source.length() : inFile(found, start, context);
    }

    /** Where a line of the text that begins at {@code start} lies in the file. */
    private long inFile(LineStart line, long start, ReadContext context) throws IOException {
      if (line.linesBefore() == 0) {
        return start;
      }
      if (encoding.isStrictUtf8()) {
        return start + encodingAt(start).markBytes() + line.offset();
      }
      // Decoding changes the places of the lines, but not their number.
      Lines stored = context.lines();
      stored.over(
          source.bytes().range(start, source.length()), encoding.charset(), FileBytes.HEAD_BYTES);
      while (stored.number() <= line.linesBefore()) {
        if (!stored.next()) {
          throw UnreadableException.changed();
        }
      }
      return start + stored.offset();
    }

    private Encoding encodingAt(long offset) {
      return offset == 0 ? encoding : encoding.withoutMark();
    }
  }
}
