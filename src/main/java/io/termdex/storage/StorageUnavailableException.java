package io.termdex.storage;

import java.io.IOException;

/** Storage is down or busy, and may answer later. */
public final class StorageUnavailableException extends IOException {
  public StorageUnavailableException(String message, Throwable cause) {
    super(message, cause);
  }
}
