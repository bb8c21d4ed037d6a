package io.termdex.storage;

import java.io.IOException;

/** An open file that gains from being told which of its parts will be read. */
public interface FetchesAhead {
  /** Fetches the bytes from {@code from} to before {@code to}, if that spares round trips later. */
  void fetchAhead(long from, long to) throws IOException;
}
