package io.termdex.storage.s3;

import io.termdex.storage.StorageWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import org.apache.commons.io.output.CloseShieldOutputStream;

/**
 * Writes to a root on S3. It makes each change through the {@link Lease}, which fences off an
 * earlier writer.
 */
final class S3Writer implements StorageWriter {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final Bucket bucket;
  private final Lease lease;
  private final Path scratch;

  /** The path of each upload that this writer has under way. */
  private final Queue<String> writing = new ConcurrentLinkedQueue<>();

  S3Writer(Bucket bucket, Lease lease, Path scratch) {
    this.bucket = bucket;
    this.lease = lease;
    this.scratch = scratch;
  }

  @Override
  public void create(String path, Content content) throws IOException {
    put(path, content, /* overwrite= */ false);
  }

  @Override
  public void replace(String path, Content content) throws IOException {
    put(path, content, /* overwrite= */ true);
  }

  private void put(String path, Content content, boolean overwrite) throws IOException {
    writing.add(path);
    try (var upload = new S3Output(bucket, path, scratch)) {
      var buffered = new BufferedOutputStream(upload, BUFFER_BYTES);
      content.writeTo(CloseShieldOutputStream.wrap(buffered));
      buffered.flush();
      lease.apply(new Lease.Change(upload.sendPart(), List.of()), () -> upload.complete(overwrite));
    } catch (Bucket.ConditionFailedException | FileAlreadyExistsException refused) {
      checkHeld();
      throw refused;
    } finally {
      writing.remove(path);
    }
  }

  @Override
  public void delete(String path) throws IOException {
    lease.settle(); // A write that timed out could otherwise arrive after the listing.
    bucket.list(
        path,
        null,
        Bucket.LARGEST_PAGE,
        page -> {
          List<Bucket.Version> found =
              page.contents().stream()
                  .map(object -> new Bucket.Version(bucket.path(object.key()), object.eTag()))
                  .filter(
                      object -> object.path().equals(path) || object.path().startsWith(path + "/"))
                  .toList();
          if (!found.isEmpty()) {
            lease.apply(new Lease.Change(null, found), () -> bucket.remove(found));
          }
          return true;
        });
  }

  /** There is nothing to flush, since an object is durable once it shows. */
  @Override
  public void sync(String folder) throws IOException {
    checkHeld();
  }

  @Override
  public void discardUnfinished(Predicate<String> mayGoOn) throws IOException {
    bucket.eachUnfinished(
        upload -> {
          if (!writing.contains(upload.path()) && !mayGoOn.test(upload.path())) {
            // The upload was listed before this check, so it is not one that a successor has begun.
            checkHeld();
            bucket.abort(upload);
          }
        });
  }

  @Override
  public void checkHeld() throws IOException {
    lease.checkHeld();
  }

  @Override
  public void close() throws IOException {
    lease.close();
  }
}
