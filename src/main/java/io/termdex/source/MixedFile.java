package io.termdex.source;

import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.PartlyRead;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.stream.ScratchCopy;
import io.termdex.source.text.Encoding;
import io.termdex.source.text.SecondCharset;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads, for a retry, a UTF-8 file of which some lines were skipped. The retry's charset applies
 * only to the lines that are not UTF-8.
 */
final class MixedFile {
  private MixedFile() {}

  static boolean isMixed(
      UnpackedFile file, FileBytes bytes, ReadOptions options, PartlyRead earlier)
      throws IOException {
    if (options.charset() == null || !earlier.inUtf8().contains(file.origin().rawName())) {
      return false;
    }
    Charset stated = options.statedCharset();
    return (stated == null || SecondCharset.mixesWithUtf8(stated))
        && unasked(file, bytes, options).isStrictUtf8();
  }

  static long read(TextFormatReader reader, UnpackedFile file, FileBytes bytes, ReadContext context)
      throws IOException {
    Encoding utf8 = unasked(file, bytes, context.options());
    utf8.refuseBinary(bytes);
    try {
      Charset stated = context.options().statedCharset();
      if (stated != null) {
        context.lines().fallBackTo(new SecondCharset(stated));
        return reader.read(file, bytes, utf8, context);
      }
      try (ScratchCopy copy = ScratchCopy.of(bytes, context.scratch());
          InputStream again = copy.open()) {
        context.lines().fallBackTo(guess(copy, context));
        return reader.read(file, again, utf8, context);
      }
    } finally {
      context.lines().fallBackTo(null);
    }
  }

  /** Returns null if there is nothing to guess from, or the guess cannot be right. */
  private static @Nullable SecondCharset guess(ScratchCopy copy, ReadContext context)
      throws IOException {
    try (InputStream text = copy.open()) {
      byte[] sample = SecondCharset.sampleOf(text);
      if (sample.length == 0) {
        return null;
      }
      Charset guess = context.extractor().detectCharset(new ByteArrayInputStream(sample));
      return SecondCharset.mixesWithUtf8(guess) ? new SecondCharset(guess) : null;
    }
  }

  /** The encoding in which the file was read when no charset was given. */
  private static Encoding unasked(UnpackedFile file, FileBytes bytes, ReadOptions options)
      throws IOException {
    return Objects.requireNonNullElse(
        Encoding.stated(bytes, Format.isMarkup(file, bytes, options), null), Encoding.STRICT_UTF_8);
  }
}
