package io.termdex.mapreduce;

import java.io.IOException;

/** The cluster does not answer. That is no fault of the job, which waits for it. */
public final class ClusterUnavailableException extends IOException {
  public ClusterUnavailableException(String message, Throwable cause) {
    super(message, cause);
  }
}
