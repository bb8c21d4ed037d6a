package io.termdex.analysis;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Remembers how single characters fold, so that most text beyond ASCII needs no call to ICU.
 *
 * <p>A character is simple if it folds to one character that is no mark, and never combines with
 * the one before it. Simple characters in a row fold as each does alone. Nearly all ideographs,
 * punctuation and letters of alphabets are simple.
 *
 * <p>An entry is an int that holds the folded character and its kind. Threads share the table
 * without a lock, since all would write the same entry.
 */
final class SimpleCharacters {
  /** The entry of each character that is not simple. Its kind is {@code MARK}. */
  static final int NOT_SIMPLE = entry(1, CharacterKind.MARK);

  private static final int UNKNOWN = 0;
  private static final CharacterKind[] KINDS = CharacterKind.values();
  private static final Map<Analysis, SimpleCharacters> TABLES = new ConcurrentHashMap<>();

  private final Analysis analysis;
  private final int[] entries = new int[Character.MIN_SUPPLEMENTARY_CODE_POINT];

  private SimpleCharacters(Analysis analysis) {
    this.analysis = analysis;
  }

  static SimpleCharacters of(Analysis analysis) {
    return TABLES.computeIfAbsent(analysis, SimpleCharacters::new);
  }

  static int folded(int entry) {
    return entry >>> Byte.SIZE;
  }

  static CharacterKind kind(int entry) {
    return KINDS[entry & 0xFF];
  }

  int entry(int codePoint) {
    if (codePoint >= entries.length) {
      return NOT_SIMPLE;
    }
    int entry = entries[codePoint];
    return entry == UNKNOWN ? learn(codePoint) : entry;
  }

  @SuppressWarnings("EnumOrdinal") // Entries are never stored.
  private static int entry(int folded, CharacterKind kind) {
    return folded << Byte.SIZE | kind.ordinal();
  }

  private int learn(int codePoint) {
    String folded = Folding.fold(Character.toString(codePoint), analysis);
    CharacterKind kind =
        folded.length() == 1 && Folding.hasBoundaryBefore(codePoint)
            ? CharacterKind.of(folded.charAt(0), analysis)
            : CharacterKind.MARK;
    int entry = kind == CharacterKind.MARK ? NOT_SIMPLE : entry(folded.charAt(0), kind);
    entries[codePoint] = entry;
    return entry;
  }
}
