package io.termdex.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * The text of a record has {@link TokenScanner#VALUE_BREAK} between its values, and is stored with
 * it. Users see a line ending there.
 */
public final class ValueBreaks {
  /** How many positions are left empty between two values, so that no phrase spans them. */
  public static final int POSITIONS = 100;

  private ValueBreaks() {}

  /** Turns each break into a line ending, in place. */
  public static void toLineEnds(byte[] text, int from, int to) {
    for (int at = from; (at = Bytes.indexOf(text, at, to, TokenScanner.VALUE_BREAK)) < to; ) {
      text[at] = '\n';
    }
  }

  /** A stored chunk as users see it. */
  static String decode(byte[] chunk) {
    byte[] text = chunk.clone();
    toLineEnds(text, 0, text.length);
    return new String(text, UTF_8);
  }
}
