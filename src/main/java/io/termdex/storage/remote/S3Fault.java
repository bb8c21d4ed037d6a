package io.termdex.storage.remote;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Why S3 could not be used, and what to do about it. The message is our own and quotes only a
 * bucket and a region, since a server's words may repeat a key or a token.
 *
 * <p>A task may have version 1 or 2 of the AWS SDK, or none, so its exceptions are known by name
 * and read by reflection.
 */
public final class S3Fault extends IOException {
  /**
   * The known faults. Each is recognized by S3's error codes, or in a stack trace that lacks those
   * by the words of Amazon's message.
   */
  public enum Kind {
    NO_CREDENTIALS(
        "s3_no_credentials",
        "No credentials for S3 were found. Set fs.s3a.access.key and fs.s3a.secret.key, or check the AWS_* variables, the profile or the machine's role. Tasks on YARN have only those settings and their node's role.",
        "NoAuthWithAWSException|NoAwsCredentialsException"),
    ROLE_REFUSED(
        "s3_role_refused",
        "STS gave no credentials for the role. Check the role's ARN and trust policy, and the token or keys that are to assume it.",
        "Service: (Sts|AWSSecurityTokenService)"),
    BAD_CREDENTIALS(
        "s3_bad_credentials",
        "S3 does not accept the credentials. Check the access key, its secret key and any session token.",
        "Access Key Id you provided|signature we calculated|token is malformed",
        "InvalidAccessKeyId",
        "SignatureDoesNotMatch",
        "InvalidToken",
        "InvalidSecurity"),
    EXPIRED_TOKEN(
        "s3_expired_token",
        "The session token for S3 has expired. Restart Termdex with a new one, or use a role, whose credentials renew themselves.",
        "token has expired|token must be refreshed",
        "ExpiredToken",
        "TokenRefreshRequired"),
    CLOCK_SKEW(
        "s3_clock_skew",
        "S3 refuses requests because the clock of the service or of a node is wrong. Set it, for example with NTP.",
        "difference between the request time",
        "RequestTimeTooSkewed"),
    NO_BUCKET(
        "s3_no_bucket",
        "The bucket does not exist. Check its name and fs.s3a.endpoint, or create it.",
        "bucket does not exist",
        "NoSuchBucket"),
    WRONG_REGION(
        "s3_wrong_region",
        "The bucket is in another region. Check fs.s3a.endpoint, and set fs.s3a.endpoint.region to the bucket's.",
        "Status Code: 301|the region '[^']*' is wrong",
        "PermanentRedirect",
        "IllegalLocationConstraintException"),
    ARCHIVED(
        "s3_archived",
        "The object is archived, as in S3 Glacier. Restore it, then try again.",
        "not valid for the object's (storage class|access tier)",
        "InvalidObjectState"),
    ACCESS_DENIED(
        "s3_access_denied",
        "S3 denies access. Grant it to Termdex's user or role, in its own policy or the bucket's.",
        "Access Denied|is not authorized to perform",
        "AccessDenied",
        "AllAccessDisabled"),
    NO_LIBRARY(
        "s3_library_missing",
        "Hadoop has no hadoop-aws and AWS SDK that fit its version. On YARN nodes of Hadoop 3.3 or 3.4, add the node's own, both in share/hadoop/tools/lib, to mapreduce.application.classpath.",
        "s3a\\.S3AFileSystem not found");

    private final String code;
    private final String advice;
    private final Pattern words;
    private final Pattern errorCodes;

    Kind(String code, String advice, String words, String... errorCodes) {
      this.code = code;
      this.advice = advice;
      this.words = Pattern.compile(words);
      this.errorCodes = Pattern.compile(String.join("|", errorCodes));
    }

    private boolean isIn(Reply reply) {
      return (!reply.errorCode().isEmpty() && errorCodes.matcher(reply.errorCode()).matches())
          || words.matcher(reply.message()).find();
    }
  }

  /** What an exception of the SDK says. The code is empty if it has none. */
  private record Reply(String errorCode, String message) {}

  private static final String OF_SDK =
      "(?:software\\.amazon\\.awssdk|com\\.amazonaws)\\.[\\w.]+Exception"
          + "|org\\.apache\\.hadoop\\.fs\\.s3a\\.auth\\.No\\w+Exception";
  private static final Pattern SDK_CLASS = Pattern.compile(OF_SDK);
  private static final Pattern SDK_IN_TRACE = Pattern.compile("(?:" + OF_SDK + "): .*");
  private static final Pattern OWN_IN_TRACE =
      Pattern.compile(Pattern.quote(S3Fault.class.getName()) + ": (\\w+): (.*)");

  /** Version 1 writes the error code into its message, and S3A appends it to that of version 2. */
  private static final Pattern ERROR_CODE = Pattern.compile("(?:Error Code: |\\):)([A-Za-z]+)");

  private static final Pattern REFUSED_HEAD = Pattern.compile("Status Code: 40[03]");
  private static final Pattern BUCKET = Pattern.compile("(s3a://[a-z0-9.-]+)(?:/|:?\\s|$)");
  private static final Pattern REGION =
      Pattern.compile("(?:expecting '|to region \\[)([a-z]+(?:-[a-z]+)+-\\d)['\\]]");

  private static final Pattern UNLINKED =
      Pattern.compile(
          "java\\.lang\\.(NoClassDefFound|NoSuchMethod|NoSuchField|AbstractMethod|IllegalAccess|IncompatibleClassChange|Verify)Error"
              + "|java\\.lang\\.ClassNotFoundException: (org\\.apache\\.hadoop|com\\.amazonaws|software\\.amazon)\\.");

  /** If S3A's own class cannot be loaded, no frame names it. */
  private static final Pattern IN_S3A =
      Pattern.compile("at org\\.apache\\.hadoop\\.fs\\.(s3a\\.|FileSystem\\.getFileSystemClass)");

  private final Kind kind;

  private S3Fault(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  /** The fault among a failure and its causes, if there is one. */
  public static Optional<S3Fault> of(Throwable failure) {
    S3Fault known = ExceptionUtils.throwableOfType(failure, S3Fault.class);
    if (known != null) {
      return Optional.of(known);
    }
    String messages =
        ExceptionUtils.stream(failure).map(Throwable::toString).collect(Collectors.joining("\n"));
    return among(replies(failure), messages, failure);
  }

  /**
   * The same for a request that may have been a HEAD, whose reply has no body to name the cause.
   *
   * @param askAgain makes a GET or a listing with the same credentials, if that is needed
   */
  public static Optional<S3Fault> of(Throwable failure, IORunnable askAgain) {
    Optional<S3Fault> fault = of(failure);
    if (fault.isEmpty()
        && replies(failure).stream()
            .anyMatch(reply -> REFUSED_HEAD.matcher(reply.message()).find())) {
      try {
        askAgain.run();
      } catch (IOException | RuntimeException second) {
        return of(second);
      }
    }
    return fault;
  }

  /** The fault in a stack trace, which is all that comes back from a container on YARN. */
  public static Optional<S3Fault> inTrace(String trace) {
    Matcher own = OWN_IN_TRACE.matcher(trace);
    if (own.find()) {
      return Arrays.stream(Kind.values())
          .filter(kind -> kind.code.equals(own.group(1)))
          .findFirst()
          .map(kind -> new S3Fault(kind, own.group(2), null));
    }
    List<Reply> replies =
        SDK_IN_TRACE
            .matcher(trace)
            .results()
            .map(line -> new Reply(first(ERROR_CODE, line.group()).orElse(""), line.group()))
            .toList();
    return unlinked(trace, null).or(() -> among(replies, trace, null));
  }

  /**
   * Opens S3 in code that an ApplicationMaster may run. A missing library is also printed to
   * standard error, since that is all that YARN passes on when an ApplicationMaster dies.
   */
  public static <T> T reportingMissingLibrary(IOSupplier<T> opening) throws IOException {
    try {
      return opening.get();
    } catch (LinkageError | RuntimeException failure) {
      Optional<S3Fault> fault = unlinked(ExceptionUtils.getStackTrace(failure), failure);
      if (fault.isEmpty()) {
        throw failure;
      }
      System.err.println(fault.get());
      throw fault.get();
    }
  }

  private static Optional<S3Fault> unlinked(String trace, @Nullable Throwable cause) {
    Kind kind = Kind.NO_LIBRARY;
    return kind.words.matcher(trace).find()
            || (UNLINKED.matcher(trace).find() && IN_S3A.matcher(trace).find())
        ? Optional.of(new S3Fault(kind, kind.advice, cause))
        : Optional.empty();
  }

  private static Optional<S3Fault> among(
      List<Reply> replies, String text, @Nullable Throwable cause) {
    return Arrays.stream(Kind.values())
        .filter(kind -> replies.stream().anyMatch(kind::isIn))
        // S3A says that it has no credentials whatever the reason, and that may be STS's refusal.
        .reduce((found, next) -> found == Kind.NO_CREDENTIALS ? next : found)
        .map(kind -> new S3Fault(kind, message(kind, text), cause));
  }

  private static String message(Kind kind, String text) {
    return first(BUCKET, text).map(bucket -> bucket + ": ").orElse("")
        + kind.advice
        + first(REGION, text).map(region -> " S3 says that it is " + region + ".").orElse("");
  }

  private static List<Reply> replies(Throwable failure) {
    return ExceptionUtils.stream(failure)
        .filter(cause -> SDK_CLASS.matcher(cause.getClass().getName()).matches())
        .map(cause -> new Reply(errorCode(cause), cause.toString()))
        .toList();
  }

  private static String errorCode(Throwable ofSdk) {
    return call(ofSdk, "awsErrorDetails")
        .flatMap(details -> call(details, "errorCode"))
        .or(() -> call(ofSdk, "getErrorCode"))
        .map(Objects::toString)
        .orElse("");
  }

  private static Optional<Object> call(Object target, String getter) {
    try {
      return Optional.ofNullable(target.getClass().getMethod(getter).invoke(target));
    } catch (ReflectiveOperationException ofOtherVersion) {
      return Optional.empty();
    }
  }

  private static Optional<String> first(Pattern pattern, String text) {
    return pattern.matcher(text).results().findFirst().map(match -> match.group(1));
  }

  public Kind kind() {
    return kind;
  }

  /** A stable name in snake case, for programs to act on. */
  public String code() {
    return kind.code;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  /** A stack trace shows this, so it has the code for {@link #inTrace} to find. */
  @Override
  public String getLocalizedMessage() {
    return code() + ": " + getMessage();
  }
}
