package io.termdex.source.document;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the skips that a job lists: the first {@link Skip#MAX_LISTED}, and after those each file
 * that was skipped whole, and a file's first skipped line for each cause. That is all a retry
 * needs.
 */
public final class SkipQuota {
  private final Set<String> causesInFile = new HashSet<>();
  private @Nullable Origin file;
  private long listed;

  /** Whether to list a skip. Those of one file must come together. */
  public boolean admits(Skip skip) {
    if (!skip.origin().equals(file)) {
      file = skip.origin();
      causesInFile.clear();
    }
    if (causesInFile.add(skip.code()) || skip.line() == 0) {
      listed++;
      return true;
    }
    return takePlace();
  }

  /**
   * Counts one more entry in the list, or returns false if the list is full. This is for entries
   * that no retry needs.
   */
  public boolean takePlace() {
    if (listed >= Skip.MAX_LISTED) {
      return false;
    }
    listed++;
    return true;
  }
}
