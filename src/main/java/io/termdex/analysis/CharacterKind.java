package io.termdex.analysis;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UCharacterCategory;
import com.ibm.icu.lang.UScript;

/** What a folded character means to the standard analysis. ICU's tables decide, not the JDK's. */
enum CharacterKind {
  /** A letter or digit that joins its neighbours in one token. */
  LETTER,
  /** A letter or digit of a script written without spaces: a token of its own. */
  UNSPACED,
  /**
   * A Hangul syllable, from version 2 on. It is a token, so that a word is found with a particle
   * attached.
   */
  HANGUL,
  /** A combining mark, which stays with the token before it. */
  MARK,
  /** Separates tokens, but does not break a phrase of unspaced characters. */
  SPACE,
  /** Separates tokens, and leaves a gap between unspaced characters. */
  PUNCTUATION;

  static CharacterKind of(int codePoint, Analysis analysis) {
    if (codePoint >= '가' && codePoint <= '힣' && analysis.isPastVersion1()) {
      return HANGUL;
    }
    return switch (UCharacter.getType(codePoint)) {
      case UCharacterCategory.UPPERCASE_LETTER,
          UCharacterCategory.LOWERCASE_LETTER,
          UCharacterCategory.TITLECASE_LETTER,
          UCharacterCategory.MODIFIER_LETTER,
          UCharacterCategory.OTHER_LETTER,
          UCharacterCategory.DECIMAL_DIGIT_NUMBER,
          UCharacterCategory.LETTER_NUMBER,
          UCharacterCategory.OTHER_NUMBER ->
          isUnspaced(codePoint) ? UNSPACED : LETTER;
      case UCharacterCategory.NON_SPACING_MARK,
          UCharacterCategory.ENCLOSING_MARK,
          UCharacterCategory.COMBINING_SPACING_MARK ->
          MARK;
      default -> UCharacter.isUWhiteSpace(codePoint) && codePoint != '\t' ? SPACE : PUNCTUATION;
    };
  }

  /** The same as {@link #of}, for ASCII that is no letter or digit. */
  static CharacterKind ofAsciiSeparator(byte character) {
    return character == ' ' || (character >= '\n' && character <= '\r') ? SPACE : PUNCTUATION;
  }

  private static boolean isUnspaced(int codePoint) {
    return switch (UScript.getScript(codePoint)) {
      case UScript.HAN,
          UScript.HIRAGANA,
          UScript.KATAKANA,
          UScript.THAI,
          UScript.LAO,
          UScript.KHMER,
          UScript.MYANMAR ->
          true;
      // These belong to no one script: the closing mark and the long vowel mark.
      default -> codePoint == '〆' || codePoint == 'ー';
    };
  }

  boolean standsAlone() {
    return this == UNSPACED || this == HANGUL;
  }

  boolean startsToken() {
    return this == LETTER || standsAlone();
  }

  /** Whether a character of the given kind goes on a token that began with this kind. */
  boolean goesOnWith(CharacterKind next) {
    return next == MARK || (next == LETTER && this == LETTER);
  }
}
