package io.termdex.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.InputFileReader;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.Encoding;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An uploaded or listed file where it lies, so that any range of it can be read.
 *
 * @param start its first bytes, to look at and not to read from
 */
record SourceFile(
    UnpackedFile file, InputFileReader bytes, FileBytes start, ReadOptions options, Format format) {

  /** {@code buffer} holds the first bytes, and has at least {@link FileBytes#HEAD_BYTES}. */
  static SourceFile of(InputFileReader bytes, ReadOptions options, byte[] buffer)
      throws IOException {
    InputFile input = bytes.file();
    boolean isWantedWhole = input.only().isEmpty() || input.only().contains(input.source());
    UnpackedFile file = UnpackedFile.source(input.source(), isWantedWhole);
    FileBytes start = FileBytes.of(bytes.range(0, input.length()), buffer);
    Format format =
        input.layout() == null ? Format.of(file, start, options) : Format.ofDataFile(start);
    return new SourceFile(file, bytes, start, options, format);
  }

  long length() {
    return bytes.file().length();
  }

  /**
   * Opens a range of a text file. If the file is UTF-8 and is still being written, half a character
   * at its end is left out.
   */
  InputStream text(long from, long to, Encoding encoding) {
    return encoding.isStrictUtf8() ? bytes.utf8Range(from, to) : bytes.range(from, to);
  }

  /** Null if the file can only be read whole, as a stream. */
  @Nullable Slices slices() throws IOException {
    return format.reader().slicesOf(this);
  }

  /**
   * With {@code year=}, the year is that of the first line. A later line's year depends on how many
   * New Years lie before it, so reading cannot start in the middle.
   */
  boolean mustBeReadFromTop() {
    return options.conventions().year() != null;
  }

  /**
   * Hashes what a reader has decided about this file, for {@link Slices#reading}. Each decision's
   * text must be the same in every process.
   */
  long reading(Object... decisions) {
    byte[] text = (Arrays.toString(decisions) + options.valueReader()).getBytes(UTF_8);
    return Checkpoint.hash(text, 0, text.length);
  }
}
