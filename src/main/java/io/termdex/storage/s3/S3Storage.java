package io.termdex.storage.s3;

import io.termdex.storage.ScratchFolder;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.remote.BlockCache;
import io.termdex.storage.remote.Heartbeat;
import io.termdex.storage.remote.RemoteDirectory;
import io.termdex.storage.remote.RemoteFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IndexInput;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Storage on S3. A folder is only a prefix that some objects' keys share. */
public final class S3Storage implements Storage {
  /**
   * Opening a file reads this much of its end, which also tells its length. A segment's files end
   * in their checksums and their tables of contents, and many are no longer than this.
   */
  private static final int TAIL_BYTES = 192 * 1024;

  private static final int FEW_KEYS = 10;

  private final Bucket bucket;
  private final Configuration configuration;
  private final BlockCache cache;
  private final Path scratch;

  public S3Storage(URI root, Configuration configuration, BlockCache cache) throws IOException {
    if (root.getHost() == null || root.getUserInfo() != null) {
      throw new IllegalArgumentException(
          "Name a bucket, as in s3a://bucket/termdex, and give its keys in the settings.");
    }
    this.bucket = new Bucket(root, configuration);
    this.configuration = configuration;
    this.cache = cache;
    this.scratch = ScratchFolder.namedIn(configuration);
  }

  @Override
  public URI uri(String path) {
    return bucket.uri(path);
  }

  /**
   * One listing finds either a file or a folder. It also returns other keys with the same prefix,
   * such as {@code a.txt} for {@code a}, so they are compared.
   */
  @Override
  public boolean exists(String path) throws IOException {
    Set<String> keys = Set.of(bucket.key(path), bucket.key(path) + "/");
    var isFound = new AtomicBoolean();
    bucket.list(
        path,
        "/",
        FEW_KEYS,
        page -> {
          isFound.set(
              Stream.concat(
                      page.contents().stream().map(S3Object::key),
                      page.commonPrefixes().stream().map(CommonPrefix::prefix))
                  .anyMatch(key -> path.isEmpty() || keys.contains(key)));
          return !isFound.get();
        });
    return isFound.get();
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    String start = folder.isEmpty() ? "" : folder + "/";
    int nameStart = bucket.key(start).length();
    List<Entry> entries = new ArrayList<>();
    bucket.list(
        start,
        "/",
        Bucket.LARGEST_PAGE,
        page -> {
          for (S3Object file : page.contents()) {
            entries.add(
                new Entry(
                    file.key().substring(nameStart),
                    false,
                    file.size(),
                    file.lastModified(),
                    file.eTag()));
          }
          for (CommonPrefix below : page.commonPrefixes()) {
            entries.add(
                new Entry(
                    StringUtils.chop(below.prefix().substring(nameStart)), true, 0, Instant.EPOCH));
          }
          return true;
        });
    // A tool that copies a root may store an empty object under each folder's own name.
    entries.removeIf(entry -> entry.name().isEmpty());
    entries.sort(Comparator.comparing(Entry::name));
    return entries;
  }

  @Override
  public InputStream open(String path) throws IOException {
    return new S3Input(bucket, path);
  }

  @Override
  public IndexInput openInput(String path) throws IOException {
    byte[] tail = {};
    long length = 0;
    try {
      ResponseBytes<GetObjectResponse> reply = bucket.get(path, "bytes=-" + TAIL_BYTES);
      tail = reply.asByteArrayUnsafe();
      String range = reply.response().contentRange();
      length = range == null ? tail.length : Long.parseLong(StringUtils.substringAfter(range, '/'));
    } catch (EOFException empty) {
      // An empty object has no range.
    }
    var file = new RemoteFile((start, into) -> read(path, start, into), length, cache, isFar());
    file.keep(length - tail.length, tail);
    return file.input(uri(path).toString());
  }

  private void read(String path, long start, byte[] into) throws IOException {
    byte[] bytes =
        bucket.get(path, "bytes=" + start + "-" + (start + into.length - 1)).asByteArrayUnsafe();
    if (bytes.length != into.length) {
      throw new EOFException("read past EOF: " + uri(path));
    }
    System.arraycopy(bytes, 0, into, 0, into.length);
  }

  @Override
  public OutputStream create(String path) throws IOException {
    var upload = new S3Output(bucket, path, scratch);
    return new ProxyOutputStream(upload) {
      private boolean isClosed;

      @Override
      public void close() throws IOException {
        if (!isClosed) {
          isClosed = true;
          try (upload) {
            upload.finish();
          }
        }
      }
    };
  }

  @Override
  public Directory directory(String folder) {
    return new RemoteDirectory(this, folder);
  }

  @Override
  public StorageWriter lock() throws IOException {
    StoreCheck.requireConditionalWrites(bucket, scratch);
    return new S3Writer(bucket, Lease.take(bucket, new Heartbeat(uri(""), configuration)), scratch);
  }

  @Override
  public boolean isFar() {
    return true;
  }

  @Override
  public OptionalLong revision() throws IOException {
    return Lease.revision(bucket);
  }
}
