package io.termdex.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.storage.Background;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.function.IORunnable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/**
 * Tries out the requests that the {@link Lease} relies on. Some stores accept a condition and
 * ignore it.
 */
final class StoreCheck {
  private static final String PATH = "writer/probe";
  private static final int RACERS = 4;

  private StoreCheck() {}

  static void requireConditionalWrites(Bucket bucket, Path scratch) throws IOException {
    succeeds(() -> bucket.swap(PATH, null, unique()));
    if (succeeds(() -> bucket.swap(PATH, null, unique()))) {
      throw refusal("it overwrites an object despite If-None-Match");
    }
    String tag = bucket.get(PATH, null).response().eTag();
    var winners = new AtomicInteger();
    Background.forEach(
        Collections.nCopies(RACERS, tag),
        RACERS,
        same -> winners.addAndGet(succeeds(() -> bucket.swap(PATH, same, unique())) ? 1 : 0));
    if (winners.get() > 1) {
      throw refusal("it lets several writes with the same If-Match succeed");
    }
    try (var upload = new S3Output(bucket, PATH, scratch)) {
      upload.sendPart();
      if (succeeds(() -> upload.complete(/* overwrite= */ false))) {
        throw refusal("it completes an upload in parts despite If-None-Match");
      }
    }
  }

  @CanIgnoreReturnValue
  private static boolean succeeds(IORunnable write) throws IOException {
    try {
      write.run();
      return true;
    } catch (Bucket.ConditionFailedException | FileAlreadyExistsException refused) {
      return false;
    } catch (IOException failure) {
      if (failure.getCause() instanceof AwsServiceException reply
          && reply.statusCode() == HttpURLConnection.HTTP_NOT_IMPLEMENTED) {
        throw refusal("it answers that they are not implemented");
      }
      throw failure;
    }
  }

  private static byte[] unique() {
    return UUID.randomUUID().toString().getBytes(UTF_8);
  }

  private static IOException refusal(String reason) {
    return new IOException(
        "This store does not honour conditional writes: "
            + reason
            + ". Two writers could then damage the root. Use a store that does.");
  }
}
