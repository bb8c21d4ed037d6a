package io.termdex.analysis;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.lang.UScript;
import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.UnicodeSet;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/** Unicode NFKC case folding, except that a zero-width space separates instead of vanishing. */
final class Folding {
  private static final Normalizer2 NFKC_CASEFOLD = Normalizer2.getNFKCCasefoldInstance();
  private static final char ZERO_WIDTH_SPACE = 0x200B;

  /**
   * Folding sorts the marks on a letter in quadratic time, so more marks than this are folded in
   * pieces. That changes no term, because their token is too long to be indexed.
   */
  static final int MAX_MARKS = Token.MAX_BYTES + 1;

  // Version 2 keeps these from joining a word, though they fold to letters and digits.
  private static final String SUPERSCRIPT_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
  private static final UnicodeSet APART = new UnicodeSet("[™℠" + SUPERSCRIPT_DIGITS + "]").freeze();
  private static final Pattern APART_RUN = Pattern.compile("[™℠]|[" + SUPERSCRIPT_DIGITS + "]+");

  // Version 2 drops the marks that Hebrew and Arabic may leave out, and the dot that İ folds to.
  private static final String VOWEL_MARKS =
      "\\u0591-\\u05BD\\u05BF\\u05C1\\u05C2\\u05C4\\u05C5\\u05C7\\u0640\\u064B-\\u0652\\u0670";
  private static final UnicodeSet OPTIONAL =
      new UnicodeSet("[" + VOWEL_MARKS + "\\u0307]").freeze();
  private static final Pattern OPTIONAL_MARK =
      Pattern.compile("[" + VOWEL_MARKS + "]|(?<=i)\\u0307");

  // The stroke is no accent, since it tells ≠ from =. Nor are the vowel signs of other scripts.
  private static final UnicodeSet ACCENTS =
      new UnicodeSet(
              "[\\u0300-\\u0337\\u0339-\\u036F\\u1AB0-\\u1AFF\\u1DC0-\\u1DFF\\uFE20-\\uFE2F]")
          .freeze();
  private static final Normalizer2 NFD = Normalizer2.getNFDInstance();

  private Folding() {}

  /** Folds by the rules of this analyzer and version. */
  static String fold(String text, Analysis analysis) {
    String folded = foldAsVersion(text, analysis);
    return analysis.name() == AnalyzerName.FOLDING ? withoutAccents(folded) : folded;
  }

  /** Takes one character at a time, since decomposing a whole text would sort its marks again. */
  private static String withoutAccents(String text) {
    StringBuilder plain = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      int codePoint = text.codePointAt(at);
      String parts = NFD.getDecomposition(codePoint);
      if (parts != null && ACCENTS.containsSome(parts)) {
        parts.codePoints().forEach(part -> appendPlain(part, plain));
      } else {
        appendPlain(codePoint, plain);
      }
    }
    return plain.toString();
  }

  /** Letters such as ø, ł and æ do not decompose, so Lucene's table spells them in ASCII. */
  private static void appendPlain(int codePoint, StringBuilder plain) {
    if (codePoint >= 0x80
        && UScript.getScript(codePoint) == UScript.LATIN
        && UCharacter.isLetter(codePoint)) {
      char[] letter = Character.toChars(codePoint);
      char[] ascii = new char[4 * letter.length];
      int length = ASCIIFoldingFilter.foldToASCII(letter, 0, ascii, 0, letter.length);
      plain.append(new String(ascii, 0, length).toLowerCase(Locale.ROOT));
    } else if (!ACCENTS.contains(codePoint)) {
      plain.appendCodePoint(codePoint);
    }
  }

  private static String foldAsVersion(String text, Analysis analysis) {
    if (!analysis.isPastVersion1()) {
      return fold(text);
    }
    String apart = APART.containsSome(text) ? APART_RUN.matcher(text).replaceAll(" $0 ") : text;
    String folded = fold(apart);
    return OPTIONAL.containsSome(folded) ? OPTIONAL_MARK.matcher(folded).replaceAll("") : folded;
  }

  static boolean isSuperscriptDigit(int codePoint) {
    return SUPERSCRIPT_DIGITS.indexOf(codePoint) >= 0;
  }

  static String fold(String text) {
    String spaced = text.replace(ZERO_WIDTH_SPACE, ' ');
    int end = spaced.length() <= MAX_MARKS ? spaced.length() : pieceEnd(spaced, 0);
    if (end == spaced.length()) {
      return NFKC_CASEFOLD.normalize(spaced);
    }
    StringBuilder folded = new StringBuilder(spaced.length());
    for (int start = 0; start < spaced.length(); start = end) {
      end = pieceEnd(spaced, start);
      folded.append(NFKC_CASEFOLD.normalize(spaced.substring(start, end)));
    }
    return folded.toString();
  }

  /**
   * Returns the offset of the first mark past {@link #MAX_MARKS} on one letter, or else the text's
   * end.
   */
  private static int pieceEnd(String text, int start) {
    int marks = 0;
    for (int at = start; at < text.length(); ) {
      int codePoint = text.codePointAt(at);
      if (NFKC_CASEFOLD.hasBoundaryBefore(codePoint)) {
        marks = 0;
      } else if (!vanishes(codePoint) && ++marks > MAX_MARKS) {
        return at;
      }
      at += Character.charCount(codePoint);
    }
    return text.length();
  }

  /** Whether folding removes the character, as it does the soft hyphen. */
  private static boolean vanishes(int codePoint) {
    return UCharacter.hasBinaryProperty(codePoint, UProperty.DEFAULT_IGNORABLE_CODE_POINT);
  }

  /** Whether the text before this character and the text from it on can be folded apart. */
  static boolean hasBoundaryBefore(int codePoint) {
    return codePoint == ZERO_WIDTH_SPACE || NFKC_CASEFOLD.hasBoundaryBefore(codePoint);
  }
}
