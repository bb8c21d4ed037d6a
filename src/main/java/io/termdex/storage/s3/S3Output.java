package io.termdex.storage.s3;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.storage.Background;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.commons.io.output.DeferredFileOutputStream;
import org.apache.hadoop.fs.s3a.impl.PutObjectOptions;
import org.apache.hadoop.fs.s3a.impl.write.WriteObjectFlags;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.UploadPartResponse;

/**
 * An object that is being written. Nobody sees it before it is completed. A full part waits in a
 * scratch file, and is sent while the next one is written. For one thread.
 */
final class S3Output extends OutputStream {
  private static final int FIRST_PART_BYTES = 6 << 20;

  /** Parts grow, so that the 10,000 which S3 allows hold over 3 TB. */
  private static final int PART_GROWTH_BYTES = 64 << 10;

  private static final int BYTES_IN_MEMORY = 128 << 10;
  private static final int PARTS_AT_ONCE = 3;

  /**
   * The key of a random mark in the object's metadata. If the reply to a write is lost, the mark
   * shows whether that write made the object.
   */
  private static final String MARK = "termdex-write";

  private final Bucket bucket;
  private final String path;
  private final Path scratch;
  private final String mark = UUID.randomUUID().toString();
  private final PutObjectOptions options =
      new PutObjectOptions(null, Map.of(MARK, mark), EnumSet.noneOf(WriteObjectFlags.class), null);
  private final Map<Integer, CompletedPart> sent = new ConcurrentSkipListMap<>();
  private final Deque<Future<?>> sending = new ArrayDeque<>();
  private DeferredFileOutputStream part;
  private int partCount;
  private Bucket.@Nullable Unfinished begun;
  private boolean isComplete;

  S3Output(Bucket bucket, String path, Path scratch) throws IOException {
    this.bucket = bucket;
    this.path = path;
    this.scratch = scratch;
    part = newPart();
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (length > 0
        && part.getByteCount() >= FIRST_PART_BYTES + (long) partCount * PART_GROWTH_BYTES) {
      if (sending.size() == PARTS_AT_ONCE) {
        Background.await(sending.removeFirst());
      }
      sendPart();
    }
    part.write(bytes, offset, length);
  }

  /**
   * Starts to send what has been written since the last part. If there has been none, it first
   * begins an upload in parts.
   */
  @CanIgnoreReturnValue
  Bucket.Unfinished sendPart() throws IOException {
    Bucket.Unfinished upload = begin();
    DeferredFileOutputStream full = part;
    part = newPart();
    int number = ++partCount;
    sending.add(Background.start(() -> send(upload, number, full)));
    return upload;
  }

  /** Makes the object appear, with one request if it is small. It must be new. */
  void finish() throws IOException {
    if (begun != null) {
      sendPart();
      complete(/* overwrite= */ false);
      return;
    }
    var request =
        bucket
            .requests()
            .newPutObjectRequestBuilder(bucket.key(path), options, part.getByteCount(), false)
            .ifNoneMatch("*")
            .build();
    RequestBody body = bodyOf(part);
    publish(s3 -> s3.putObject(request, body));
  }

  /** Joins the parts that {@link #sendPart} has sent, and so makes the object appear. */
  void complete(boolean overwrite) throws IOException {
    while (!sending.isEmpty()) {
      Background.await(sending.removeFirst());
    }
    var request =
        bucket
            .requests()
            .newCompleteMultipartUploadRequestBuilder(
                bucket.key(path), begin().id(), List.copyOf(sent.values()), options)
            .ifNoneMatch(overwrite ? null : "*")
            .build();
    publish(s3 -> s3.completeMultipartUpload(request));
  }

  /** Discards it, unless it is complete. What cannot be discarded now is left to the clean-up. */
  @Override
  public void close() {
    Bucket.Unfinished upload = begun;
    IOUtils.closeWhileHandlingException(
        () -> discard(part), upload == null || isComplete ? null : () -> bucket.abort(upload));
  }

  private Bucket.Unfinished begin() throws IOException {
    if (begun == null) {
      var request =
          bucket.requests().newMultipartUploadRequestBuilder(bucket.key(path), options).build();
      begun =
          new Bucket.Unfinished(
              path, bucket.send(path, s3 -> s3.createMultipartUpload(request)).uploadId());
    }
    return begun;
  }

  private void send(Bucket.Unfinished upload, int number, DeferredFileOutputStream content)
      throws IOException {
    try {
      var request =
          bucket
              .requests()
              .newUploadPartRequestBuilder(
                  bucket.key(path), upload.id(), number, false, content.getByteCount())
              .build();
      RequestBody body = bodyOf(content);
      UploadPartResponse reply = bucket.send(path, s3 -> s3.uploadPart(request, body));
      sent.put(
          number,
          CompletedPart.builder()
              .partNumber(number)
              .eTag(reply.eTag())
              .checksumCRC32(reply.checksumCRC32())
              .checksumCRC32C(reply.checksumCRC32C())
              .checksumSHA1(reply.checksumSHA1())
              .checksumSHA256(reply.checksumSHA256())
              .build());
    } finally {
      discard(content);
    }
  }

  /**
   * Sends the request that makes the object appear. If it succeeds but its reply is lost, the retry
   * fails its condition. So after such a failure the object's {@link #MARK} is checked.
   */
  private void publish(Function<S3Client, ?> request) throws IOException {
    try {
      bucket.send(path, request);
    } catch (Bucket.ConditionFailedException refused) {
      String found;
      try (var object = new S3Input(bucket, path)) {
        found = object.metadata(MARK);
      } catch (NoSuchFileException missing) {
        throw refused;
      }
      if (!mark.equals(found)) {
        throw refused.isOfEndedUpload()
            ? refused
            : new FileAlreadyExistsException(bucket.uri(path).toString());
      }
    }
    isComplete = true;
  }

  private DeferredFileOutputStream newPart() throws IOException {
    return DeferredFileOutputStream.builder()
        .setThreshold(BYTES_IN_MEMORY)
        .setDirectory(scratch)
        .setPrefix("part")
        .get();
  }

  private static RequestBody bodyOf(DeferredFileOutputStream part) throws IOException {
    part.close();
    return part.isInMemory()
        ? RequestBody.fromBytes(part.getData())
        : RequestBody.fromFile(part.getPath());
  }

  private static void discard(DeferredFileOutputStream part) throws IOException {
    IOUtils.closeWhileHandlingException(part);
    if (part.getPath() != null) {
      Files.deleteIfExists(part.getPath());
    }
  }
}
