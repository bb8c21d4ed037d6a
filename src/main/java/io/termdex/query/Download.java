package io.termdex.query;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Opens the output of a streamed answer. CSV and text have no {@code leftOut} property, so that
 * count is passed here, for a header or a warning.
 */
@FunctionalInterface
public interface Download {
  /**
   * Called once, before the first byte.
   *
   * @param leftOut how many unreadable values the answer leaves out. Null unless it is lenient
   */
  OutputStream start(@Nullable Long leftOut) throws IOException;
}
