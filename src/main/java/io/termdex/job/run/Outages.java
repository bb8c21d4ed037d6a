package io.termdex.job.run;

import io.termdex.mapreduce.launch.ClusterUnavailableException;
import io.termdex.storage.StorageLockedException;
import io.termdex.storage.StorageUnavailableException;
import io.termdex.storage.remote.S3Fault;
import java.io.EOFException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.security.NoSuchAlgorithmException;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.authorize.AuthorizationException;

/**
 * Tells an outage of the cluster or of storage, which a job waits out, from a failure of the job
 * itself.
 */
final class Outages {
  private static final String NOT_READY = ".*\\.(SafeMode|Standby|Retriable)Exception";

  private Outages() {}

  static boolean isCauseOf(Throwable failure) {
    return ExceptionUtils.stream(failure).anyMatch(Outages::isOutage)
        && ExceptionUtils.stream(failure).noneMatch(Outages::cannotPass)
        // A search for credentials ends with a connection that fails, on a machine without a role.
        && S3Fault.of(failure).isEmpty();
  }

  /**
   * Hadoop and the JDK wrap these in the exceptions of a lost connection, but no wait mends them.
   */
  private static boolean cannotPass(Throwable failure) {
    return failure instanceof LinkageError
        || failure instanceof CertificateException
        || failure instanceof NoSuchAlgorithmException
        || failure instanceof AuthorizationException
        || (failure instanceof SSLException && !isCutOff(failure));
  }

  private static boolean isCutOff(Throwable tlsFailure) {
    Throwable cause = ExceptionUtils.getRootCause(tlsFailure);
    return cause instanceof SocketException
        || cause instanceof SocketTimeoutException
        || cause instanceof EOFException;
  }

  private static boolean isOutage(Throwable failure) {
    return failure instanceof ClusterUnavailableException
        || failure instanceof StorageLockedException
        || failure instanceof StorageUnavailableException
        || failure instanceof SocketException
        || failure instanceof SocketTimeoutException
        || (failure instanceof RemoteException remote && remote.getClassName().matches(NOT_READY))
        || failure.getClass().getName().matches(NOT_READY);
  }
}
