package io.termdex.source.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.UnreadableException;
import io.termdex.source.stream.FileBytes;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;

/**
 * How a file's bytes stand for characters.
 *
 * @param markBytes the length of the byte-order mark
 * @param lenient whether bytes that do not decode are word breaks rather than an error
 */
public record Encoding(Charset charset, int markBytes, boolean lenient) {
  public static final Encoding STRICT_UTF_8 = new Encoding(UTF_8, 0, false);

  /** UTF-32LE is tried before UTF-16LE, because its mark starts with the same two bytes. */
  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  /**
   * Returns the encoding given by the byte-order mark, or else the request, or else the markup's
   * declaration. Returns null if none of them gives one.
   */
  public static @Nullable Encoding stated(
      FileBytes content, boolean markup, @Nullable Charset requested) throws UnreadableException {
    Encoding marked = marked(content, requested != null);
    if (marked != null) {
      return marked;
    }
    if (requested != null) {
      return new Encoding(requested, 0, true);
    }
    Charset declared = markup ? PageCharsets.declaredIn(content.headAsLatin1()) : null;
    return declared == null ? null : new Encoding(declared, 0, false);
  }

  private static @Nullable Encoding marked(FileBytes content, boolean lenient) {
    for (ByteOrderMark mark : MARKS) {
      if (content.startsWith(mark.getBytes())) {
        return new Encoding(Charset.forName(mark.getCharsetName()), mark.length(), lenient);
      }
    }
    return null;
  }

  /** The start of the text after any byte-order mark. Only its ASCII characters can be trusted. */
  public static String headAsText(FileBytes content) {
    Encoding encoding = Objects.requireNonNullElse(marked(content, false), STRICT_UTF_8);
    byte[] head = content.head();
    return new String(head, encoding.markBytes, head.length - encoding.markBytes, encoding.charset)
        .replace("\0", "");
  }

  public boolean isStrictUtf8() {
    return !lenient && charset.equals(UTF_8);
  }

  /**
   * Whether a CR or LF byte always ends a line, and each line can be decoded by itself. That holds
   * for UTF-8, and for the charsets of one byte for each character that extend ASCII.
   */
  public boolean showsLineEndings() {
    return charset.equals(UTF_8)
        || (charset.canEncode()
            && charset.newEncoder().maxBytesPerChar() == 1
            && Arrays.equals("\r\n".getBytes(charset), new byte[] {'\r', '\n'}));
  }

  /** The encoding of a part of the file that lies after its byte-order mark. */
  public Encoding withoutMark() {
    return new Encoding(charset, 0, lenient);
  }

  public void refuseBinary(FileBytes content) throws UnreadableException {
    if (charset.equals(UTF_8) && !content.headHasNul()) {
      return;
    }
    String head =
        charset.equals(UTF_8) ? content.headAsLatin1() : new String(content.head(), charset);
    if (Nuls.showBinary(head)) {
      throw new UnreadableException("binary", Nuls.advice(head));
    }
  }

  public static UnreadableException undecodable(String what, Charset charset) {
    return new UnreadableException(
        "undecodable",
        what
            + " is not valid "
            + charset.name()
            + ". Retry with charset set to its encoding, such as charset=windows-1252 or"
            + " charset=GBK, or with charset=auto. Use charset=UTF-8 if only a few bytes are"
            + " broken.");
  }
}
