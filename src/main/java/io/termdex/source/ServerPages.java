package io.termdex.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.termdex.source.stream.FileBytes;
import io.termdex.source.stream.ScratchCopy;
import io.termdex.source.text.Encoding;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/**
 * Reads a page that is named like the program that serves it, such as {@code a.aspx}. It may be the
 * program, which is searched as it is written, or what a browser or a crawler saved from it.
 */
final class ServerPages {
  static final String EXTENSIONS = "php phtml asp aspx jsp jspx";

  private static final Pattern CODE =
      Pattern.compile(
          "(?i)<%|<\\?(?:php|=|\\s)|<jsp:|/JSP/Page|runat\\s?=\\s?[\"']?server|<!--\\s?#include");

  /** Longer than any match of {@link #CODE}. */
  private static final int OVERLAP = 32;

  private ServerPages() {}

  static long read(UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    try (ScratchCopy copy =
            ScratchCopy.of(context.text().whole(bytes, encoding), context.scratch());
        InputStream trial = copy.open();
        InputStream utf8 = copy.open()) {
      if (!hasCode(trial)) {
        return TikaReaders.html(file, utf8, Encoding.STRICT_UTF_8, context);
      }
      context.noteReadAs(file, Format.TEXT.label());
      return TextReaders.whole(file, utf8, Encoding.STRICT_UTF_8, context);
    }
  }

  private static boolean hasCode(InputStream page) throws IOException {
    String before = "";
    while (true) {
      byte[] more = page.readNBytes(FileBytes.HEAD_BYTES);
      if (more.length == 0) {
        return false;
      }
      String text = before + new String(more, ISO_8859_1);
      if (CODE.matcher(text).find()) {
        return true;
      }
      before = text.substring(Math.max(0, text.length() - OVERLAP));
    }
  }
}
