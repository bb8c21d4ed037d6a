package io.termdex.source.fs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/**
 * The start of a character of UTF-8 at the end of a file, as a writer's full buffer leaves it.
 *
 * @param length how many bytes it has, or 0 if the file does not end so
 * @param isSurelyUtf8 false if it could as well be a whole character of another charset, like the
 *     last byte of "café" in Latin-1
 */
record HalfCharacter(int length, boolean isSurelyUtf8) {
  static final int MAX_BYTES = 3;

  private static final char REPLACEMENT = '\uFFFD';

  static HalfCharacter atEndOf(byte[] tail) {
    for (int length = 1; length <= Math.min(MAX_BYTES, tail.length); length++) {
      int from = tail.length - length;
      if (awaitsMore(tail, from)) {
        return new HalfCharacter(length, length > 1 || showsUtf8(tail, from));
      }
    }
    return new HalfCharacter(0, false);
  }

  private static boolean awaitsMore(byte[] tail, int from) {
    ByteBuffer bytes = ByteBuffer.wrap(tail, from, tail.length - from);
    return UTF_8.newDecoder().decode(bytes, CharBuffer.allocate(MAX_BYTES), false).isUnderflow()
        && bytes.position() == from;
  }

  /**
   * Whether the bytes before {@code to} are valid UTF-8 and not all ASCII. Faults in the first
   * three are ignored, since the tail may start in the middle of a character.
   */
  private static boolean showsUtf8(byte[] tail, int to) {
    String text = new String(tail, 0, to, UTF_8);
    return text.indexOf(REPLACEMENT, MAX_BYTES) < 0
        && text.chars().anyMatch(character -> character >= 0x80 && character != REPLACEMENT);
  }
}
