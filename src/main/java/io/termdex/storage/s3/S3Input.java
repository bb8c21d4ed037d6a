package io.termdex.storage.s3;

import io.termdex.storage.StorageUnavailableException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/**
 * Reads an object from start to end. If the connection is cut, it asks for the rest of the same
 * content.
 */
final class S3Input extends InputStream {
  private static final int MOST_CUTS_IN_A_ROW = 6;

  /**
   * If no more than this is unread at closing, it is read and dropped, which keeps the connection
   * and is quicker than making a new one.
   */
  private static final int DRAINED_BYTES = 64 * 1024;

  private final Bucket bucket;
  private final String path;
  private final String tag;
  private final long length;
  private ResponseInputStream<GetObjectResponse> body;
  private long position;

  S3Input(Bucket bucket, String path) throws IOException {
    this.bucket = bucket;
    this.path = path;
    body = bucket.send(path, s3 -> s3.getObject(request().build()));
    tag = body.response().eTag();
    length = body.response().contentLength();
  }

  @Nullable String metadata(String key) {
    // Some stores change the letter case of the keys.
    return body.response().metadata().entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(key))
        .map(Map.Entry::getValue)
        .findAny()
        .orElse(null);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int count) throws IOException {
    if (count == 0 || position == length) {
      return count == 0 ? 0 : -1;
    }
    for (int cuts = 1; ; cuts++) {
      try {
        int read = body.read(target, offset, count);
        if (read < 0) {
          throw new EOFException("The reply ended early");
        }
        position += read;
        return read;
      } catch (IOException | SdkException cut) {
        if (cuts == MOST_CUTS_IN_A_ROW) {
          throw new StorageUnavailableException(bucket.uri(path) + ": " + cut.getMessage(), cut);
        }
        body.abort();
        var rest = request().range("bytes=" + position + "-").ifMatch(tag).build();
        body = bucket.send(path, s3 -> s3.getObject(rest));
      }
    }
  }

  @Override
  public void close() {
    if (length - position > DRAINED_BYTES) {
      body.abort();
    }
    IOUtils.closeWhileHandlingException(body);
  }

  private GetObjectRequest.Builder request() {
    return bucket.requests().newGetObjectRequestBuilder(bucket.key(path));
  }
}
