package io.termdex.analysis;

import org.apache.lucene.util.UnicodeUtil;

/** What has come since the last token, under the standard analysis. */
final class Gap {
  private static final char STROKE = 0x0338;

  /**
   * The punctuation up to the first space, as UTF-8. Only the start of a very long stretch is kept.
   */
  final byte[] bytes = new byte[Token.MAX_BYTES + TokenScanner.PADDING];

  private int length;
  private boolean hasSpace;
  private boolean hasPunctuation;

  /** What the last token was made of. It is a space if there was none. */
  private CharacterKind before = CharacterKind.SPACE;

  void startAfter(CharacterKind token) {
    before = token;
    length = 0;
    hasSpace = false;
    hasPunctuation = false;
  }

  void add(int codePoint, CharacterKind kind) {
    hasPunctuation |= kind != CharacterKind.SPACE;
    hasSpace |= kind == CharacterKind.SPACE || codePoint <= ' ';
    if (hasSpace || length > Token.MAX_BYTES - UnicodeUtil.MAX_UTF8_BYTES_PER_CHAR - 1) {
      return;
    }
    switch (codePoint) {
      // These apostrophes, and these hyphens, are typed for one another.
      case '\u2018', '\u2019', '\u2032' -> append('\'');
      case '\u2010', '\u2012', '\u2013', '\u2212' -> append('-');
      case '≮' -> addNegated('<', kind);
      case '≠' -> addNegated('=', kind);
      case '≯' -> addNegated('>', kind);
      default -> append(codePoint);
    }
  }

  /**
   * Folding makes one character of an ASCII sign and a stroke, such as ≠ of = and U+0338. The fast
   * scanner sees the two separately, so the character is split again for both to agree.
   */
  private void addNegated(char sign, CharacterKind kind) {
    add(sign, kind);
    add(STROKE, kind);
  }

  private void append(int codePoint) {
    length = Utf8.write(codePoint, bytes, length);
  }

  boolean isEmpty() {
    return !hasSpace && !hasPunctuation;
  }

  /** Whether more ASCII could change anything. */
  boolean isSettled() {
    return hasSpace && (hasPunctuation || !before.standsAlone());
  }

  /** Whether a position is left empty before a token of this kind, so that no phrase runs on. */
  boolean breaksPhraseBefore(CharacterKind next) {
    boolean hangul = before == CharacterKind.HANGUL || next == CharacterKind.HANGUL;
    return before.standsAlone() && next.standsAlone() && (hasPunctuation || (hangul && hasSpace));
  }

  /** The length of the {@link Token#joiner} in {@link #bytes}, or 0 if there is none. */
  int joinerLength() {
    return hasSpace || before == CharacterKind.SPACE ? 0 : length;
  }

  /** The last token's {@link Token#suffix}. */
  String suffix() {
    if (length == 0 || before == CharacterKind.SPACE) {
      return "";
    }
    if (bytes[0] == '#') {
      return "#";
    }
    return length > 1 && bytes[0] == '+' && bytes[1] == '+' ? "++" : "";
  }
}
