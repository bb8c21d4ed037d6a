package io.termdex.source.document;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.RefusedException;
import io.termdex.storage.remote.S3Fault;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A fault of the file, not of the machine: the file is skipped and the job goes on. */
public final class UnreadableException extends IOException {
  /**
   * The code for a Delta or Iceberg table that cannot be read, or not in the way that was asked.
   */
  public static final String OF_TABLE = "versioned_table";

  private static final int SAMPLE_BYTES = 60;

  private static final Set<String> OF_ACCESS =
      Set.of("permission_denied", "s3_archived", "link", "vanished", "open");

  private final String code;
  private @Nullable String sample;

  public UnreadableException(String code, String detail) {
    super(detail);
    this.code = code;
  }

  public static UnreadableException damaged(Exception cause) {
    String reason =
        cause instanceof EOFException
            ? "it ends too early"
            : Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    return damaged(reason);
  }

  public static UnreadableException damaged(String reason) {
    return new UnreadableException(
        "damaged", "The file is truncated or damaged (" + reason + "). Add a whole copy of it.");
  }

  public static UnreadableException brokenRecord(String detail) {
    return new UnreadableException("broken_record", detail);
  }

  public static UnreadableException pastLimit(String code, String what, String setting) {
    return new UnreadableException(code, what + ". Raise termdex.limits." + setting + ".");
  }

  public static UnreadableException permissionDenied() {
    return new UnreadableException(
        "permission_denied", "Termdex's user may not read this. Grant it read access.");
  }

  /**
   * What to throw if S3 has refused a read: a skip if that concerns one object, and otherwise the
   * fault itself, which fails the job.
   */
  public static Optional<IOException> ofS3(Throwable failure) {
    return S3Fault.of(failure)
        .map(
            fault ->
                switch (fault.kind()) {
                  case ACCESS_DENIED -> permissionDenied();
                  case ARCHIVED -> new UnreadableException(fault.code(), fault.getMessage());
                  default -> fault;
                });
  }

  public static UnreadableException changed() {
    return new UnreadableException(
        "changed", "The file was overwritten, truncated or replaced during the job. Add it again.");
  }

  public static UnreadableException halfWritten() {
    return new UnreadableException(
        "changed", "The file is still being written. Add it again once it is finished.");
  }

  public static UnreadableException vanished() {
    return new UnreadableException("vanished", "The file was removed or renamed during the job.");
  }

  public static UnreadableException ofTable(String detail) {
    return new UnreadableException(OF_TABLE, detail);
  }

  public static UnreadableException missingFromTable(String file) {
    return new UnreadableException(
        "vanished",
        "The table names a file that is gone, as after a vacuum: "
            + file
            + ". Add the table again.");
  }

  public static UnreadableException lengthUnknown() {
    return new UnreadableException(
        "open",
        "The file is open for writing, and no DataNode can say how long it is. If its writer has died, close it with hdfs debug recoverLease.");
  }

  public static UnreadableException notAFile() {
    return new UnreadableException("not_a_file", "This is a pipe, a socket or a device.");
  }

  public static UnreadableException link() {
    return new UnreadableException(
        "link", "Links inside a folder or an archive are not followed. Add the target itself.");
  }

  /**
   * Records no stack trace, which nobody reads and which is costly in a file with millions of bad
   * lines.
   */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }

  /**
   * Keeps a little of the line around the byte at {@code at}, which lies between {@code from} and
   * {@code to}.
   */
  @CanIgnoreReturnValue
  public UnreadableException withSample(byte[] bytes, int from, int at, int to) {
    int start = at;
    int end = at;
    while (start > Math.max(from, at - SAMPLE_BYTES) && bytes[start - 1] != '\n') {
      start--;
    }
    while (end < Math.min(to, at + SAMPLE_BYTES) && bytes[end] != '\n') {
      end++;
    }
    sample = Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, start, end));
    return this;
  }

  public String code() {
    return code;
  }

  /** Whether the file could not be opened, as opposed to a fault in its content. */
  public boolean isOfAccess() {
    return OF_ACCESS.contains(code);
  }

  /** Turns the skip into a refusal, for a path that the request itself names. */
  public RefusedException toRefusal(String path) {
    var kind =
        code.equals("path_not_allowed")
            ? RefusedException.Kind.FORBIDDEN
            : RefusedException.Kind.INVALID;
    return new RefusedException(kind, code, path + ": " + getMessage());
  }

  public Skip toSkip(Origin origin, long line) {
    return new Skip(origin, line, code, String.valueOf(getMessage()), sample);
  }
}
