package io.termdex.api;

import io.termdex.RefusedException;

/** How many words or texts one question may bring, and how long each may be. */
public final class TextLimits {
  public static final int MOST_TEXTS = 100_000;
  public static final int MOST_CHARACTERS = 100_000;

  private TextLimits() {}

  public static void checkCount(int count) {
    if (count > MOST_TEXTS) {
      throw new RefusedException(
          RefusedException.Kind.TOO_LARGE,
          "too_many_texts",
          "There are over %d words or texts. Ask about them in several parts."
              .formatted(MOST_TEXTS));
    }
  }

  /** The number counts from 1. */
  public static void checkLength(int number, long characters) {
    if (characters > MOST_CHARACTERS) {
      throw new RefusedException(
          RefusedException.Kind.TOO_LARGE,
          "text_too_long",
          "Entry %d has over %d characters. Cut it into several."
              .formatted(number, MOST_CHARACTERS));
    }
  }
}
