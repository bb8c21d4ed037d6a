package io.termdex.web.problem;

import static org.springframework.http.HttpStatus.INSUFFICIENT_STORAGE;
import static org.springframework.http.HttpStatus.INTERNAL_SERVER_ERROR;
import static org.springframework.http.HttpStatus.SERVICE_UNAVAILABLE;

import io.termdex.RefusedException;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.remote.S3Fault;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.springframework.http.HttpStatus;

/** Turns any exception into the problem that the caller receives. */
final class Problems {
  /** The JDK has no type for a full disk, and HDFS sends its own as text. */
  private static final Pattern OUT_OF_SPACE =
      Pattern.compile("No space left|not enough space|[Qq]uota.*exceeded|could only be written to");

  static final Problem INTERNAL_ERROR =
      Problem.of(
          INTERNAL_SERVER_ERROR,
          "internal_error",
          "Termdex failed to answer. The service's log has the cause.");

  private Problems() {}

  static Problem of(Throwable failure) {
    return cause(failure, RefusedException.class)
        .map(refusal -> Problem.of(status(refusal.kind()), refusal.code(), message(refusal)))
        .or(() -> RequestProblems.of(failure))
        .or(() -> S3Fault.of(failure).map(Problems::ofS3))
        .or(() -> damage(failure))
        .or(() -> cause(failure, IOException.class).map(Problems::storageFailure))
        .orElse(INTERNAL_ERROR);
  }

  /** The first exception of a type among a failure and its causes. */
  static <T extends Throwable> Optional<T> cause(Throwable failure, Class<T> type) {
    return ExceptionUtils.stream(failure).filter(type::isInstance).map(type::cast).findFirst();
  }

  private static HttpStatus status(RefusedException.Kind kind) {
    return switch (kind) {
      case INVALID -> HttpStatus.BAD_REQUEST;
      case FORBIDDEN -> HttpStatus.FORBIDDEN;
      case NOT_FOUND -> HttpStatus.NOT_FOUND;
      case CONFLICT -> HttpStatus.CONFLICT;
      case GONE -> HttpStatus.GONE;
      case TOO_LARGE -> HttpStatus.CONTENT_TOO_LARGE;
      case BUSY -> HttpStatus.TOO_MANY_REQUESTS;
      case UNAVAILABLE -> SERVICE_UNAVAILABLE;
    };
  }

  private static Problem ofS3(S3Fault fault) {
    return Problem.of(SERVICE_UNAVAILABLE, fault.code(), fault.getMessage());
  }

  private static Optional<Problem> damage(Throwable failure) {
    return Damage.describe(failure)
        .map(file -> Problem.of(INTERNAL_SERVER_ERROR, "index_damaged", Damage.advice(file)));
  }

  private static Problem storageFailure(IOException failure) {
    List<String> messages = ExceptionUtils.stream(failure).map(Problems::message).toList();
    if (messages.stream().anyMatch(OUT_OF_SPACE.asPredicate())) {
      return Problem.of(
          INSUFFICIENT_STORAGE,
          "storage_full",
          "Storage has no room: %s. Free some space, then send the request again."
              .formatted(firstLine(failure)));
    }
    return Problem.of(
        SERVICE_UNAVAILABLE,
        "storage_unavailable",
        "A file system failed: %s. Check termdex.storage-root, the paths of the request and the cluster, then try again."
            .formatted(firstLine(failure)));
  }

  /** Hadoop puts the remote stack trace into the message. */
  private static String firstLine(Throwable failure) {
    return message(failure).lines().findFirst().orElse("");
  }

  private static String message(Throwable failure) {
    return Optional.ofNullable(failure.getMessage()).orElse(failure.getClass().getSimpleName());
  }
}
