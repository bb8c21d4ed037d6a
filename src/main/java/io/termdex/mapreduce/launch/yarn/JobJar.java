package io.termdex.mapreduce.launch.yarn;

import io.termdex.source.extract.PackedJob;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.remote.FileSystems;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * The jar that tasks on YARN are loaded from. It is put together from a {@link PackedJob}, and
 * written to storage once, named by its digest. Nodes have no keys for S3 until a task runs, so
 * with a root there it is a local file, which Hadoop stages with each job.
 */
final class JobJar {
  private static final String FOLDER = "jars";

  private final Storage storage;
  private final StorageWriter writer;
  private final Path scratch;
  private @Nullable String path;

  JobJar(Storage storage, StorageWriter writer, Path scratch) {
    this.scratch = scratch;
    this.storage = storage;
    this.writer = writer;
  }

  synchronized URI upload() throws IOException {
    if (FileSystems.isS3(storage.uri(""))) {
      return unpack();
    }
    if (path == null) {
      MessageDigest sha256 = DigestUtils.getSha256Digest();
      PackedJob.writeJar(new DigestOutputStream(OutputStream.nullOutputStream(), sha256));
      String digest = HexFormat.of().formatHex(sha256.digest());
      path = FOLDER + "/" + digest + ".jar";
      removeIfDamaged(path, digest);
    }
    if (!storage.exists(path)) {
      removeAllButNewest();
      writer.create(path, PackedJob::writeJar);
    }
    return storage.uri(path);
  }

  private URI unpack() throws IOException {
    Path file = scratch.resolve("job.jar");
    if (Files.notExists(file)) {
      Path partial = scratch.resolve("job.jar.partial");
      try (OutputStream out = Files.newOutputStream(partial)) {
        PackedJob.writeJar(out);
      }
      Files.move(partial, file);
    }
    return file.toUri();
  }

  private void removeIfDamaged(String jar, String digest) throws IOException {
    try (InputStream stored = storage.open(jar)) {
      if (!DigestUtils.sha256Hex(stored).equals(digest)) {
        writer.delete(jar);
      }
    } catch (NoSuchFileException notYetStored) {
      // The caller stores it next.
    }
  }

  /** Keeps the newest jar, since a job that the previous version submitted may still need it. */
  private void removeAllButNewest() throws IOException {
    List<Storage.Entry> older =
        storage.list(FOLDER).stream()
            .sorted(Comparator.comparing(Storage.Entry::modifiedAt).reversed())
            .skip(1)
            .toList();
    for (Storage.Entry jar : older) {
      writer.delete(FOLDER + "/" + jar.name());
    }
  }
}
