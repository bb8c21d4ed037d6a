package io.termdex.analysis;

/**
 * Some tokens of one chunk, in the order of their positions. They lie in arrays, so that those who
 * make and take them can each run a short loop. A scanner reuses its batch.
 */
public final class TokenBatch {
  public static final int CAPACITY = 1024;

  /**
   * In place of a joiner's code, this marks an entry that is no token but a separator: a joiner
   * that has no {@link Joiners code}, or a {@link Token#suffixTerm suffix}. It has its token's
   * position.
   */
  static final char SEPARATOR = Character.MAX_VALUE;

  /** The terms in UTF-8. {@link TokenScanner#PADDING} bytes can be read after each. */
  public byte[] bytes = {};

  public final int[] starts = new int[CAPACITY];
  public final int[] ends = new int[CAPACITY];
  public final int[] positions = new int[CAPACITY];
  public final char[] joiners = new char[CAPACITY];
  public int size;
}
