package io.termdex.source.document;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that could not be read.
 *
 * @param line the line that was skipped alone, from 1 within its slice; 0 for a whole file
 * @param code a stable name in snake case for the cause
 * @param detail the cause and the remedy
 * @param sample some bytes that are not UTF-8, in Base64, by which a person can choose their
 *     encoding
 */
public record Skip(Origin origin, long line, String code, String detail, @Nullable String sample) {
  public Skip(Origin origin, long line, String code, String detail) {
    this(origin, line, code, detail, null);
  }

  /** A job lists this many skips one by one. {@link SkipQuota} says which it lists past that. */
  public static final int MAX_LISTED = 10_000;

  private static final Set<String> PASSING =
      Set.of(
          "permission_denied",
          "s3_archived",
          "open",
          "changed",
          "vanished",
          "parser_crashed",
          "extraction_timeout",
          "extraction_out_of_memory");

  /**
   * Whether the cause may go away while the file stays the same, as a missing permission or a
   * timeout may.
   */
  public boolean mayPass() {
    return mayPass(code);
  }

  public static boolean mayPass(String code) {
    return PASSING.contains(code);
  }
}
