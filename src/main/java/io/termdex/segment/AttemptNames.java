package io.termdex.segment;

/**
 * A task may be attempted several times, and each attempt writes into the same folder. So the third
 * attempt's {@code split-7.docs} is stored as {@code split-7.2.docs}.
 */
public final class AttemptNames {
  private AttemptNames() {}

  /** The name under which an attempt stores a file, whose plain name has one dot. */
  public static String stored(String plain, int attempt) {
    int dot = plain.indexOf('.');
    return plain.substring(0, dot) + "." + attempt + plain.substring(dot);
  }

  public static String plain(String stored) {
    return stored.substring(0, stored.indexOf('.')) + stored.substring(stored.lastIndexOf('.'));
  }

  public static int attempt(String stored) {
    return Integer.parseInt(stored, stored.indexOf('.') + 1, stored.lastIndexOf('.'), 10);
  }
}
