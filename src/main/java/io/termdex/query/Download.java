package io.termdex.query;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Where an answer goes that is streamed, and so has no place of its own to say what it left out.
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
