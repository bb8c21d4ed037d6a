package io.termdex.table;

import io.termdex.source.document.UnreadableException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.lucene.util.IOSupplier;

/**
 * Delta Kernel and iceberg-core wrap whatever goes wrong in unchecked exceptions. This turns the
 * cause into a refusal that a user can read.
 */
final class TableFaults {
  private TableFaults() {}

  /** Runs a library's code. */
  static <T> T explained(IOSupplier<T> work) throws IOException {
    try {
      return work.get();
    } catch (RuntimeException | FileNotFoundException e) {
      throw explain(e);
    }
  }

  private static IOException explain(Exception failure) {
    for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
      if (cause instanceof UnreadableException
          || cause instanceof InterruptedIOException
          || cause instanceof ClosedByInterruptException) {
        return (IOException) cause;
      }
      if (cause instanceof FileNotFoundException) {
        return UnreadableException.missingFromTable(String.valueOf(cause.getMessage()));
      }
    }
    return UnreadableException.ofS3(failure)
        .orElseGet(
            () ->
                UnreadableException.ofTable(
                    "The table cannot be read: "
                        + ExceptionUtils.getRootCause(failure).getMessage()));
  }
}
