package io.termdex.source;

import io.termdex.source.document.LinePattern;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.text.Encoding;
import io.termdex.source.text.Lines;
import java.io.IOException;
import java.io.InputStream;

/** The {@link TextFormatReader}s for plain text and its lines. */
final class TextReaders {
  static final TextFormatReader LINES =
      new LineReader(TextReaders::lines, (file, options) -> "lines");

  private TextReaders() {}

  static long whole(UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    context.sink().file(file.origin(), context.text().whole(bytes, encoding));
    return 0;
  }

  private static long lines(
      UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    Lines lines = context.lines();
    lines.over(
        context.text().unchecked(bytes, encoding),
        encoding.charset(),
        context.limits().lineBytes());
    LinePattern pattern = context.options().linePattern();
    while (lines.next()) {
      UnreadableException fault = lines.fault();
      if (fault == null) {
        if (pattern != null) {
          pattern.giveFields(lines.bytes(), lines.from(), lines.to(), context.sink());
        }
        context.sink().line(file.origin(), lines.number(), lines.bytes(), lines.from(), lines.to());
      } else {
        context.sink().skip(fault.toSkip(file.origin(), lines.number()));
      }
    }
    return lines.number();
  }
}
