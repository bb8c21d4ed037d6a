package io.termdex.source.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.UnreadableException;
import io.termdex.source.stream.FileBytes;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  private static final Pattern DECLARATION =
      Pattern.compile(
          "<!--.*?-->|(?:<\\?xml\\s[^>]*?encoding|<meta\\s[^>]*?charset)"
              + "\\s*=\\s*[\"']?\\s*(\\p{Alnum}[\\w.:-]*)",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  /**
   * Browsers read a page that declares one of these charsets in its superset, as the WHATWG
   * standard says.
   */
  private static final Map<String, String> SUPERSETS =
      Map.of(
          "ISO-8859-1", "windows-1252",
          "GB2312", "GB18030",
          "Shift_JIS", "windows-31j",
          "EUC-KR", "x-windows-949");

  /**
   * Returns the encoding given by the byte-order mark, or else the request, or else the markup's
   * declaration. Returns null if none of them gives one.
   */
  public static @Nullable Encoding stated(
      FileBytes content, boolean markup, @Nullable Charset requested) {
    for (ByteOrderMark mark : MARKS) {
      if (content.startsWith(mark.getBytes())) {
        return new Encoding(
            Charset.forName(mark.getCharsetName()), mark.length(), requested != null);
      }
    }
    if (requested != null) {
      return new Encoding(requested, 0, true);
    }
    return markup ? declared(content.headAsLatin1()) : null;
  }

  /** The start of the text after any byte-order mark. Only its ASCII characters can be trusted. */
  public static String headAsText(FileBytes content) {
    Encoding encoding = Objects.requireNonNullElse(stated(content, false, null), STRICT_UTF_8);
    byte[] head = content.head();
    return new String(head, encoding.markBytes, head.length - encoding.markBytes, encoding.charset)
        .replace("\0", "");
  }

  private static @Nullable Encoding declared(String head) {
    Matcher declaration = DECLARATION.matcher(head);
    while (declaration.find()) {
      String name = declaration.group(1);
      if (name != null && Charset.isSupported(name)) {
        // The declaration was readable as ASCII, so the file is not UTF-16 even if it says so.
        Charset charset = asBrowsersRead(name);
        return charset.name().matches(".*UTF.*|US-ASCII")
            ? STRICT_UTF_8
            : new Encoding(charset, 0, false);
      }
    }
    return null;
  }

  /** The charset that a page means by this name, which the JDK must know. */
  public static Charset asBrowsersRead(String name) {
    return Charset.forName(SUPERSETS.getOrDefault(Charset.forName(name).name(), name));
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
