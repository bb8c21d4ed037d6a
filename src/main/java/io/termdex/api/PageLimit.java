package io.termdex.api;

import io.termdex.RefusedException;

/** The {@code limit} that every list takes. */
public final class PageLimit {
  public static final int DEFAULT = 100;
  public static final int MOST = 10_000;

  /** The entries to reserve memory for, where a reply can be large whatever its limit. */
  public static final int BULKY_REPLY = MOST / 4;

  private PageLimit() {}

  public static int checked(int limit) {
    if (limit < 1 || limit > MOST) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "'limit' must be a whole number from 1 to %d. Follow `next` for more.".formatted(MOST));
    }
    return limit;
  }
}
