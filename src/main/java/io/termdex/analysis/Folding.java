package io.termdex.analysis;

import com.ibm.icu.text.Normalizer2;

/** Unicode NFKC case folding, except that a zero-width space separates instead of vanishing. */
final class Folding {
  private static final Normalizer2 NFKC_CASEFOLD = Normalizer2.getNFKCCasefoldInstance();
  private static final char ZERO_WIDTH_SPACE = 0x200B;

  private Folding() {}

  static String fold(String text) {
    return NFKC_CASEFOLD.normalize(text.replace(ZERO_WIDTH_SPACE, ' '));
  }

  /** Whether the text before this character and the text from it on can be folded apart. */
  static boolean hasBoundaryBefore(int codePoint) {
    return codePoint == ZERO_WIDTH_SPACE || NFKC_CASEFOLD.hasBoundaryBefore(codePoint);
  }
}
