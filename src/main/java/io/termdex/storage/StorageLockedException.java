package io.termdex.storage;

import java.io.IOException;

/** Another instance writes to this storage root, or has taken over from this one. */
public final class StorageLockedException extends IOException {
  StorageLockedException(String message) {
    super(message);
  }
}
