package io.termdex.input;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The files or documents of a request, which are read one by one as they arrive. */
@FunctionalInterface
public interface Incoming<T> {
  /** Returns the next one, or null after the last. The one before can then no longer be read. */
  @Nullable T next() throws IOException;
}
