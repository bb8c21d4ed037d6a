package io.termdex.analysis;

/**
 * Numbers the usual {@link Token#joiner joiners}: one to three characters of ASCII punctuation.
 * Such a code is stored beside its token's position, and so costs no posting of its own. The codes
 * are part of the stored format.
 */
public final class Joiners {
  /** The code of a token that has no joiner, or one too rare to have a code. */
  public static final int NONE = 0;

  public static final int LONGEST = 3;

  /** A code is a number in base 33, with these as the digits from 1 on, lowest digit first. */
  private static final String PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

  private static final int BASE = PUNCTUATION.length() + 1;

  /** All codes are below this. */
  public static final int LIMIT = BASE * BASE * BASE;

  private Joiners() {}

  /** The code of a joiner in UTF-8, or {@link #NONE} if it has none. */
  public static int code(byte[] joiner, int offset, int length) {
    if (length > LONGEST) {
      return NONE;
    }
    int code = 0;
    for (int at = offset + length - 1; at >= offset; at--) {
      int digit = PUNCTUATION.indexOf(joiner[at] & 0xFF) + 1;
      if (digit == 0) {
        return NONE;
      }
      code = code * BASE + digit;
    }
    return code;
  }

  /** Writes the joiner of a code to the start of an array, and returns its length. */
  public static int spell(int code, byte[] joiner) {
    int length = 0;
    for (int rest = code; rest > 0; rest /= BASE) {
      joiner[length++] = (byte) PUNCTUATION.charAt(rest % BASE - 1);
    }
    return length;
  }
}
