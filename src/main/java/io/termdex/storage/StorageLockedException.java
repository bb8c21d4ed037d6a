package io.termdex.storage;

import java.io.IOException;
import java.net.URI;

/** Another instance writes to this storage root, or has taken over from this one. */
public final class StorageLockedException extends IOException {
  private StorageLockedException(String message) {
    super(message);
  }

  public static StorageLockedException heldByAnother(URI root) {
    return new StorageLockedException(
        "Another Termdex instance writes to "
            + root
            + ". Stop it, choose another termdex.storage-root, or start this one as a replica with"
            + " termdex.read-only=true.");
  }

  public static StorageLockedException lost(URI root) {
    return new StorageLockedException(
        "This instance no longer holds the lock on "
            + root
            + ": another took over, or the folder is gone. Restart it to write again.");
  }
}
