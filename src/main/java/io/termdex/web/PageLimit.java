package io.termdex.web;

import io.termdex.RefusedException;

/** The {@code limit} that every list takes. */
final class PageLimit {
  static final int DEFAULT = 100;
  static final int MOST = 10_000;

  private PageLimit() {}

  static int checked(int limit) {
    if (limit < 1 || limit > MOST) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "'limit' must be a whole number from 1 to %d. Follow `next` for more.".formatted(MOST));
    }
    return limit;
  }
}
