package io.termdex.storage.s3;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.storage.StorageUnavailableException;
import io.termdex.storage.remote.FileSystems;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.api.RequestFactory;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListMultipartUploadsResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;

/**
 * The objects under one root, and the requests that are made of them. It borrows the client of
 * Hadoop's S3A, so that endpoints, credentials and encryption follow the {@code fs.s3a} settings.
 * It leaves out S3A's file system, which needs two to four round trips to open, list or create.
 *
 * <p>It sends no HEAD, since a refusal of one has no body that says why.
 */
final class Bucket {
  /** The most objects that one request lists or removes. */
  static final int LARGEST_PAGE = 1000;

  private static final int MOST_ATTEMPTS = 6;
  private static final String NO_SUCH_UPLOAD = "NoSuchUpload";

  /** The statuses of a store that is down or busy. */
  private static final Set<Integer> MAY_PASS = Set.of(500, 502, 503, 504);

  /** The same for one object of a removal, whose reply has the status 200. */
  private static final Set<String> BUSY_CODES =
      Set.of("InternalError", "ServiceUnavailable", "SlowDown");

  /** An object's content was not the one that a request named, or there already was one. */
  static final class ConditionFailedException extends IOException {
    ConditionFailedException(URI object, Throwable cause) {
      super("Another process has changed " + object, cause);
    }

    /** Whether the request named an upload in parts that has been completed or aborted. */
    boolean isOfEndedUpload() {
      return getCause() instanceof AwsServiceException refusal
          && NO_SUCH_UPLOAD.equals(refusal.awsErrorDetails().errorCode());
    }
  }

  /** An object with a certain content, which its ETag identifies. */
  record Version(String path, String tag) {}

  /** An upload in parts that has been begun. */
  record Unfinished(String path, String id) {}

  private final S3Client client;
  private final RequestFactory requests;
  private final Path root;
  private final String prefix;

  Bucket(URI root, Configuration configuration) throws IOException {
    if (!(FileSystems.of(root, configuration) instanceof S3AFileSystem s3a)) {
      throw new IllegalArgumentException(
          "Hadoop's settings do not lead to S3A. Unset fs.s3a.impl.");
    }
    client = s3a.getS3AInternals().getAmazonS3Client("Termdex's storage");
    requests = s3a.getRequestFactory();
    String folder = StringUtils.strip(root.getPath(), "/");
    this.root = new Path(root.getScheme(), root.getAuthority(), "/" + folder);
    prefix = folder.isEmpty() ? "" : folder + "/";
  }

  URI uri(String path) {
    return (path.isEmpty() ? root : new Path(root, path)).toUri();
  }

  String key(String path) {
    return prefix + path;
  }

  String path(String key) {
    return key.substring(prefix.length());
  }

  /** Gives requests that carry the settings for encryption, storage class and so on. */
  RequestFactory requests() {
    return requests;
  }

  /** Reads an object or a range of it, such as {@code bytes=0-99}, into memory. */
  ResponseBytes<GetObjectResponse> get(String path, @Nullable String range) throws IOException {
    return send(
        path,
        s3 ->
            s3.getObjectAsBytes(
                requests.newGetObjectRequestBuilder(key(path)).range(range).build()));
  }

  /**
   * Replaces a small object, but only if it still has this tag. With a null tag, it creates the
   * object only if there is none. Returns the new tag.
   *
   * @throws ConditionFailedException also if the write succeeded, and was sent again since its
   *     reply was lost
   */
  @CanIgnoreReturnValue
  String swap(String path, @Nullable String tag, byte[] content) throws IOException {
    var request =
        requests
            .newPutObjectRequestBuilder(key(path), null, content.length, false)
            .ifMatch(tag)
            .ifNoneMatch(tag == null ? "*" : null)
            // S3A would wait for as long as a large part may take.
            .overrideConfiguration(AwsRequestOverrideConfiguration.builder().build())
            .build();
    try {
      return send(path, s3 -> s3.putObject(request, RequestBody.fromBytes(content))).eTag();
    } catch (NoSuchFileException missing) {
      throw new ConditionFailedException(uri(path), missing);
    }
  }

  /**
   * Visits the pages of a listing of the paths that start in a certain way, until the visitor
   * returns false.
   *
   * @param delimiter "/" to have each folder listed in place of its files
   */
  void list(
      String start,
      @Nullable String delimiter,
      int pageSize,
      IOFunction<ListObjectsV2Response, Boolean> visitor)
      throws IOException {
    String next = null;
    do {
      var request =
          requests
              .newListObjectsV2RequestBuilder(key(start), delimiter, pageSize)
              .continuationToken(next)
              .build();
      ListObjectsV2Response page = send(start, s3 -> s3.listObjectsV2(request));
      next = visitor.apply(page) && page.isTruncated() ? page.nextContinuationToken() : null;
    } while (next != null);
  }

  /**
   * Removes up to a page of objects. One whose tag has changed meanwhile is kept, if the store
   * supports that condition.
   */
  void remove(List<Version> objects) throws IOException {
    var named =
        objects.stream()
            .map(
                object -> ObjectIdentifier.builder().key(key(object.path)).eTag(object.tag).build())
            .toList();
    var request = requests.newBulkDeleteRequestBuilder(named).build();
    for (S3Error error : send("", s3 -> s3.deleteObjects(request)).errors()) {
      if (!Set.of("NoSuchKey", "PreconditionFailed").contains(error.code())) {
        var failure =
            new IOException(
                "Cannot remove %s: %s (%s)"
                    .formatted(uri(path(error.key())), error.message(), error.code()));
        throw BUSY_CODES.contains(error.code())
            ? new StorageUnavailableException(failure.toString(), failure)
            : failure;
      }
    }
  }

  /** Visits the uploads in parts under the root. */
  void eachUnfinished(IOConsumer<Unfinished> visitor) throws IOException {
    // MinIO finds none for a prefix that is not a whole key, so those of the whole bucket are
    // listed.
    var request = requests.newListMultipartUploadsRequestBuilder(null);
    ListMultipartUploadsResponse page;
    do {
      page = send("", s3 -> s3.listMultipartUploads(request.build()));
      for (MultipartUpload upload : page.uploads()) {
        if (upload.key().startsWith(prefix)) {
          visitor.accept(new Unfinished(path(upload.key()), upload.uploadId()));
        }
      }
      request.keyMarker(page.nextKeyMarker()).uploadIdMarker(page.nextUploadIdMarker());
    } while (Boolean.TRUE.equals(page.isTruncated()));
  }

  /** Makes sure that an upload is never completed, unless it has been. */
  void abort(Unfinished upload) throws IOException {
    var request =
        requests.newAbortMultipartUploadRequestBuilder(key(upload.path), upload.id).build();
    try {
      send(upload.path, s3 -> s3.abortMultipartUpload(request));
    } catch (ConditionFailedException ended) {
      // It has been completed or aborted already.
    }
  }

  /**
   * Sends a request that is safe to repeat. The SDK repeats most that fail, but not one whose reply
   * is cut short.
   */
  @CanIgnoreReturnValue
  <T> T send(String path, Function<S3Client, T> request) throws IOException {
    for (int attempts = 0; ; ) {
      try {
        return request.apply(client);
      } catch (SdkException | UncheckedIOException failure) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException("Stopped while waiting for " + uri(path));
        }
        attempts +=
            failure instanceof SdkException sdk
                ? Objects.requireNonNullElse(sdk.numAttempts(), 1)
                : 1;
        boolean isLast = attempts >= MOST_ATTEMPTS;
        if (failure instanceof AwsServiceException refusal
            && (isLast || refusal.awsErrorDetails().errorCode() != null)) {
          throw translate(path, refusal);
        }
        if (isLast) {
          throw failed(path, failure, isOfTheNetwork(failure));
        }
      }
    }
  }

  private static boolean isOfTheNetwork(RuntimeException failure) {
    return ExceptionUtils.indexOfType(failure, IOException.class) >= 0
        || failure instanceof ApiCallTimeoutException
        || failure instanceof ApiCallAttemptTimeoutException;
  }

  private IOException translate(String path, AwsServiceException refusal) {
    return switch (String.valueOf(refusal.awsErrorDetails().errorCode())) {
      case "NoSuchKey" -> new NoSuchFileException(uri(path).toString());
      case "InvalidRange" -> new EOFException("read past EOF: " + uri(path));
      case "PreconditionFailed", "ConditionalRequestConflict", NO_SUCH_UPLOAD ->
          new ConditionFailedException(uri(path), refusal);
      default ->
          failed(
              path,
              refusal,
              refusal.isThrottlingException() || MAY_PASS.contains(refusal.statusCode()));
    };
  }

  private IOException failed(String path, RuntimeException failure, boolean mayPass) {
    String message = uri(path) + ": " + failure.getMessage();
    return mayPass
        ? new StorageUnavailableException(message, failure)
        : new IOException(message, failure);
  }
}
