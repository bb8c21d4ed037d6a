package io.termdex.job;

import io.termdex.RefusedException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part of a list, and the cursor for the rest if there is more. */
public record Page<T>(List<T> items, @Nullable String next) {
  public static RefusedException badCursor() {
    return RefusedException.invalid(
        "invalid_cursor", "This is not a cursor of this list. Pass 'next' of the page before.");
  }
}
