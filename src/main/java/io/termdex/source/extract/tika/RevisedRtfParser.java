package io.termdex.source.extract.tika;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TemporaryResources;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.microsoft.rtf.RTFParser;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/**
 * Reads RTF without its tracked deletions. Tika's parser would index them, joined to the words that
 * replace them, so it gets a copy that lacks them.
 */
final class RevisedRtfParser extends RTFParser {
  @Override
  public void parse(
      TikaInputStream bytes, ContentHandler handler, Metadata metadata, ParseContext context)
      throws IOException, SAXException, TikaException {
    try (var scratch = new TemporaryResources()) {
      Path copy = scratch.createTempFile();
      try (BufferedReader in = Files.newBufferedReader(bytes.getPath(), ISO_8859_1);
          Writer out = Files.newBufferedWriter(copy, ISO_8859_1)) {
        new DeletionRemover(in, out).copy();
      }
      try (TikaInputStream revised = TikaInputStream.get(copy)) {
        super.parse(revised, handler, metadata, context);
      }
    }
  }

  /**
   * Copies RTF without the text that is marked as deleted. Tika's tokenizer is of no use here: it
   * takes the raw bytes after {@code \bin} for markup, and throws an Error at a backslash before a
   * line feed, which is how macOS ends a paragraph.
   */
  private static final class DeletionRemover {
    /** What follows a backslash: a word with an optional number, a byte in hex, or one symbol. */
    private static final Pattern CONTROL =
        Pattern.compile("(?s)([a-zA-Z]{1,32})(-?\\d{1,10})? ?|'\\p{XDigit}{2}|.?");

    private static final int LONGEST_CONTROL = 44;

    private final BufferedReader in;
    private final Writer out;
    private final char[] ahead = new char[LONGEST_CONTROL];
    private boolean deleted;

    DeletionRemover(BufferedReader in, Writer out) {
      this.in = in;
      this.out = out;
    }

    void copy() throws IOException {
      Deque<Boolean> outerGroups = new ArrayDeque<>();
      for (int next = in.read(); next >= 0; next = in.read()) {
        if (next == '\\') {
          copyControl();
        } else if (next == '{') {
          outerGroups.push(deleted);
          out.write(next);
        } else if (next == '}') {
          deleted = !outerGroups.isEmpty() && outerGroups.pop();
          out.write(next);
        } else if (!deleted) {
          out.write(next);
        }
      }
    }

    private void copyControl() throws IOException {
      in.mark(LONGEST_CONTROL);
      Matcher control = CONTROL.matcher(CharBuffer.wrap(ahead, 0, IOUtils.read(in, ahead)));
      var unused = control.lookingAt(); // The last alternative always matches.
      in.reset();
      IOUtils.skipFully(in, control.end());

      String word = control.group(1) == null ? "" : control.group(1);
      String number = control.group(2);
      if (word.equals("deleted")) {
        deleted = number == null || Long.parseLong(number) != 0;
      } else if (word.equals("plain")) {
        deleted = false;
      }
      boolean isContent = word.equals("u") || word.equals("bin") || control.group().startsWith("'");
      Writer target = deleted && isContent ? Writer.nullWriter() : out;
      target.write("\\" + control.group());
      if (word.equals("bin") && number != null) {
        IOUtils.copyLarge(in, target, 0, Math.max(0, Long.parseLong(number)));
      }
    }
  }
}
