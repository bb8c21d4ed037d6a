package io.termdex.source;

import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.stream.BulkInputStream;
import io.termdex.source.text.Encoding;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalLong;
import java.util.function.BiFunction;

/**
 * Reads a format in which each line stands by itself, so that reading can start at any line.
 *
 * @param decisions names the format, and all else that {@code lines} decides for the whole file
 */
record LineReader(TextFormatReader lines, BiFunction<UnpackedFile, ReadOptions, String> decisions)
    implements TextFormatReader {
  @Override
  public long read(UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    return lines.read(file, bytes, encoding, context);
  }

  @Override
  public Slices slicesOf(SourceFile source, Encoding encoding) {
    long reading = source.reading(decisions.apply(source.file(), source.options()), encoding);
    return new Slices() {
      @Override
      public Reach read(FileSlice slice, ReadContext context) throws IOException {
        long length = source.length();
        long start = source.bytes().lineStart(slice.start(), slice.end());
        long end = start < slice.end() ? source.bytes().lineStart(slice.end(), length) : start;
        var bytes = new LastLineFinder(source.text(start, end, encoding), start, length);
        long count =
            lines.read(
                source.file(),
                context.counted(bytes),
                start == 0 ? encoding : encoding.withoutMark(),
                context);
        if (end < length || (start == end && !slice.opensReading())) {
          return Reach.of(count);
        }
        long finished = bytes.lastStart == bytes.position ? count : Math.max(0, count - 1);
        return new Reach(count, new Checkpoint.Resume(bytes.lastStart, finished, reading));
      }

      @Override
      public OptionalLong reading() {
        return OptionalLong.of(reading);
      }
    };
  }

  /**
   * Notes where the last finished line ends, which is where reading resumes once the file has
   * grown. A CR at the file's end finishes no line, since an LF may follow. It looks at the stored
   * bytes, because decoding changes offsets.
   */
  private static final class LastLineFinder extends BulkInputStream {
    private final InputStream bytes;
    private final long fileLength;
    private long position;
    private long lastStart;

    LastLineFinder(InputStream bytes, long start, long fileLength) {
      this.bytes = bytes;
      this.fileLength = fileLength;
      position = start;
      lastStart = start;
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
      int count = bytes.read(target, offset, length);
      for (int after = count; after > 0; after--) {
        byte last = target[offset + after - 1];
        if (last == '\n' || (last == '\r' && position + after < fileLength)) {
          lastStart = position + after;
          break;
        }
      }
      position += Math.max(count, 0);
      return count;
    }
  }
}
