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

  /** What {@link #codeOfGap} leaves to slower code. Any sum that this is part of is negative. */
  private static final int UNUSUAL = -2 * LIMIT;

  /** What each byte adds to a code in the first, the second and the third place of a gap. */
  private static final int[] WORTH = worths();

  private Joiners() {}

  private static int[] worths() {
    int[] worths = new int[LONGEST << Byte.SIZE];
    for (int place = 0, unit = 1; place < LONGEST; place++, unit *= BASE) {
      for (int character = 1; character < 1 << Byte.SIZE; character++) {
        int digit = PUNCTUATION.indexOf(character) + 1;
        worths[(place << Byte.SIZE) + character] = digit == 0 ? UNUSUAL : digit * unit;
      }
    }
    return worths;
  }

  /**
   * The code of the joiner that a gap of ASCII between two tokens makes, which is {@link #NONE} if
   * it has a space in it. The result is negative if the gap may need a separator: if it starts with
   * a suffix, or may be a joiner with no code.
   *
   * <p>The processor could not predict which gaps have spaces, so no branch depends on that.
   *
   * @param eightBytes the text from the gap's start on
   */
  static int codeOfGap(long eightBytes, int length) {
    long inGap = Bytes.firstBytes(length);
    long spaces = (eightBytes - (' ' + 1) * Bytes.EACH_BYTE) & Bytes.HIGH_BITS & inGap;
    long allIfNoSpace = ((spaces - 1) & ~spaces) >> (Long.SIZE - 1);
    int joiner = (int) (eightBytes & inGap & allIfNoSpace);
    boolean isSuffix = (byte) eightBytes == '#' || (short) eightBytes == ('+' << Byte.SIZE | '+');
    if (isSuffix || joiner >>> (LONGEST * Byte.SIZE) != 0) {
      return UNUSUAL;
    }
    return WORTH[joiner & 0xFF]
        + WORTH[0x100 + (joiner >>> 8 & 0xFF)]
        + WORTH[0x200 + (joiner >>> 16 & 0xFF)];
  }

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
