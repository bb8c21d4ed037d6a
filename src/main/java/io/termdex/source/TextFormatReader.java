package io.termdex.source;

import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.PartlyRead;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.stream.ScratchCopy;
import io.termdex.source.text.Encoding;
import io.termdex.source.text.Nuls;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the files of a {@link Format} that is text, once their encoding is known. */
@FunctionalInterface
interface TextFormatReader {
  /** Keeps the contract of {@link FormatReader#read}. */
  long read(UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException;

  /**
   * Keeps the contract of {@link FormatReader#slicesOf}. It is only asked for an encoding in which
   * {@link Encoding#showsLineEndings line endings can be found without decoding}.
   */
  default @Nullable Slices slicesOf(SourceFile source, Encoding encoding) throws IOException {
    return null;
  }

  /**
   * Makes a reader that chooses the file's encoding, refuses a binary file, and hands any other to
   * {@code reader}.
   */
  static FormatReader decoding(TextFormatReader reader) {
    return new FormatReader() {
      @Override
      public long read(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
        if (MixedFile.isMixed(file, bytes, context.options(), context.partlyRead())) {
          return MixedFile.read(reader, file, bytes, context);
        }
        Encoding encoding = encodingByStart(file, bytes, context.options());
        return encoding != null
            ? reader.read(file, bytes, encoding, context)
            : readInEncodingOfWhole(reader, file, bytes, context);
      }

      @Override
      public InputStream bytesOf(SourceFile source) throws IOException {
        Encoding encoding = encodingByStart(source.file(), source.start(), source.options());
        return source.text(
            0, source.length(), Objects.requireNonNullElse(encoding, Encoding.STRICT_UTF_8));
      }

      @Override
      public @Nullable Slices slicesOf(SourceFile source) throws IOException {
        PartlyRead earlier = source.bytes().file().partlyRead();
        if (MixedFile.isMixed(source.file(), source.start(), source.options(), earlier)) {
          return null;
        }
        Encoding encoding = encodingByStart(source.file(), source.start(), source.options());
        return encoding != null && encoding.showsLineEndings()
            ? reader.slicesOf(source, encoding)
            : null;
      }
    };
  }

  /** Returns null if only the whole file can tell its encoding. */
  private static @Nullable Encoding encodingByStart(
      UnpackedFile file, FileBytes bytes, ReadOptions options) throws IOException {
    Encoding encoding =
        Objects.requireNonNullElse(
            Encoding.stated(bytes, Format.isMarkup(file, bytes, options), options.statedCharset()),
            Encoding.STRICT_UTF_8);
    // Windows writes the names in a zip in its own code page whatever the files hold, so an entry
    // whose name needed the charset may still be UTF-8.
    if ((options.detectsCharset() || file.legacyName()) && encoding.markBytes() == 0) {
      return null;
    }
    encoding.refuseBinary(bytes);
    return encoding;
  }

  private static long readInEncodingOfWhole(
      TextFormatReader reader, UnpackedFile file, FileBytes bytes, ReadContext context)
      throws IOException {
    boolean markup = Format.isMarkup(file, bytes, context.options());
    Encoding usual =
        Objects.requireNonNullElse(Encoding.stated(bytes, markup, null), Encoding.STRICT_UTF_8);
    try (ScratchCopy copy = ScratchCopy.of(bytes, context.scratch());
        InputStream copied = copy.open()) {
      FileBytes again = FileBytes.of(copied, new byte[FileBytes.HEAD_BYTES]);
      Encoding encoding = usualIfValid(usual, copy, again.headAsLatin1(), context);
      encoding.refuseBinary(again);
      return reader.read(file, again, encoding, context);
    }
  }

  /**
   * Keeps the usual encoding if the whole file is valid in it, or else takes the request's charset.
   * For {@code auto}, Tika detects one from the text around the first invalid byte.
   */
  private static Encoding usualIfValid(
      Encoding usual, ScratchCopy copy, String head, ReadContext context) throws IOException {
    long invalidAt = 0;
    // UTF-16 and ISO-2022 can be valid UTF-8 too. They show by a NUL or an escape sequence.
    if (!usual.isStrictUtf8() || (!Nuls.showBinary(head) && !head.contains("\033$"))) {
      try (InputStream bytes = copy.open()) {
        context.text().whole(bytes, usual).transferTo(OutputStream.nullOutputStream());
        return usual;
      } catch (UnreadableException e) {
        invalidAt = context.text().offset();
      }
    }
    Charset stated = context.options().statedCharset();
    if (stated != null) {
      return new Encoding(stated, 0, true);
    }
    try (InputStream bytes = copy.open()) {
      bytes.skipNBytes(invalidAt < FileBytes.HEAD_BYTES ? 0 : invalidAt - FileBytes.HEAD_BYTES / 8);
      return new Encoding(context.extractor().detectCharset(bytes), 0, true);
    }
  }
}
