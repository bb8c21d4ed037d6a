package io.termdex.analysis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The escape sequences that colour a log. They are no text: they neither join words nor separate
 * them.
 */
public final class TerminalCodes {
  static final byte ESCAPE = 0x1b;
  private static final int MAX_LENGTH = 64;
  private static final int MAX_PARAMETERS = 58;
  private static final int MAX_INTERMEDIATES = 3;
  private static final Pattern CODE =
      Pattern.compile(
          "\\e\\[[0-?]{0," + MAX_PARAMETERS + "}+[ -/]{0," + MAX_INTERMEDIATES + "}+[@-~]");

  /** A text without its codes, and for each of its characters the offset in the original. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Stripped(String text, int[] offsets) {
    Token inOriginal(Token token) {
      return token.at(token.position(), offsets[token.start()], offsets[token.end() - 1] + 1);
    }
  }

  private TerminalCodes() {}

  static Stripped strip(String text) {
    int[] offsets = new int[text.length()];
    StringBuilder kept = new StringBuilder();
    Matcher code = CODE.matcher(text);
    for (int at = 0; at < text.length(); ) {
      boolean found = code.find();
      for (int end = found ? code.start() : text.length(); at < end; at++) {
        offsets[kept.length()] = at;
        kept.append(text.charAt(at));
      }
      at = found ? code.end() : at;
    }
    return new Stripped(kept.toString(), offsets);
  }

  /** Whether UTF-8 may have codes, so that it is worth stripping. */
  public static boolean mayBeIn(byte[] text, int from, int to) {
    return Bytes.indexOf(text, from, to, ESCAPE) < to;
  }

  /** Copies UTF-8 without its codes to the start of an array, and returns how much is left. */
  public static int strip(byte[] text, int from, int to, byte[] kept) {
    int length = 0;
    for (int at = from; at < to; ) {
      int start = text[at] == ESCAPE ? endOfCode(text, at, to) : at;
      int end = Bytes.indexOf(text, Math.max(start, at + 1), to, ESCAPE);
      System.arraycopy(text, start, kept, length, end - start);
      length += end - start;
      at = end;
    }
    return length;
  }

  /** Matches {@link #CODE} at an escape. Returns the code's end, or its start if it is none. */
  private static int endOfCode(byte[] text, int start, int to) {
    if (start + 1 == to || text[start + 1] != '[') {
      return start;
    }
    int at = skip(text, start + 2, Math.min(to, start + 2 + MAX_PARAMETERS), '0', '?');
    at = skip(text, at, Math.min(to, at + MAX_INTERMEDIATES), ' ', '/');
    return at < to && text[at] >= '@' && text[at] <= '~' ? at + 1 : start;
  }

  private static int skip(byte[] text, int from, int to, char low, char high) {
    int at = from;
    while (at < to && text[at] >= low && text[at] <= high) {
      at++;
    }
    return at;
  }

  /**
   * Returns the start of the code that the byte at {@code at} is part of or follows, or may be part
   * of if the text goes on past {@code to}. Returns -1 if there is none.
   */
  static int startOfCodeAt(byte[] text, int from, int at, int to) {
    for (int start = at; start >= from && start >= at - MAX_LENGTH; start--) {
      if (text[start] == ESCAPE) {
        Matcher code =
            CODE.matcher(new String(text, start, Math.min(to - start, MAX_LENGTH), ISO_8859_1));
        return (code.lookingAt() ? start + code.end() >= at : code.hitEnd()) ? start : -1;
      }
    }
    return -1;
  }
}
