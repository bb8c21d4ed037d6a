package io.termdex.source.log;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Knows which of a container's two streams are in the middle of a message. The rest of one is
 * awaited for only so many lines, so that a mapper can tell this from the lines after its cut.
 */
final class OpenStreams {
  static final int LONGEST_WAIT = 256;

  /** For stdout and stderr, the number of the last line that may continue its message. */
  private final long[] openUntil = new long[2];

  /** For the middle of a file, where either stream may be open. */
  static OpenStreams unknown() {
    var streams = new OpenStreams();
    Arrays.fill(streams.openUntil, LONGEST_WAIT);
    return streams;
  }

  void note(@Nullable ContainerLine line, long number) {
    if (line != null) {
      openUntil[line.isOfStderr() ? 1 : 0] = line.isPartial() ? number + LONGEST_WAIT : 0;
    }
  }

  boolean isOpenAt(long number, boolean stderr) {
    return number <= openUntil[stderr ? 1 : 0];
  }

  /** Whether the lines from this one on can be read without those before it. */
  boolean areClosedAt(long number) {
    return !isOpenAt(number, false) && !isOpenAt(number, true);
  }
}
