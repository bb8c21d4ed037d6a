package io.termdex.job.store;

import io.termdex.RefusedException;
import io.termdex.job.view.JobView;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.remote.S3Fault;
import java.io.IOException;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A job cannot be done, for a reason that its user can be told as it stands. */
public final class JobFailedException extends IOException {
  private final String code;

  public JobFailedException(String code, String detail) {
    super(detail);
    this.code = code;
  }

  /** What a job's record says of any failure. */
  public static JobView.Failure describe(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof JobFailedException known) {
      return new JobView.Failure(known.code, message);
    }
    if (failure instanceof RefusedException refusal) {
      return new JobView.Failure(refusal.code(), message);
    }
    Optional<S3Fault> ofS3 = S3Fault.of(failure);
    if (ofS3.isPresent()) {
      return new JobView.Failure(ofS3.get().code(), ofS3.get().getMessage());
    }
    Optional<String> damage = Damage.describe(failure);
    if (damage.isPresent()) {
      return new JobView.Failure("index_damaged", Damage.advice(damage.get()));
    }
    Throwable cause = ExceptionUtils.getRootCause(failure);
    String code = cause instanceof IOException ? "io_error" : "internal_error";
    return new JobView.Failure(code, cause.toString());
  }
}
