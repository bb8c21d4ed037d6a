package io.termdex.engine;

import io.termdex.hadoop.HadoopLogin;
import io.termdex.hadoop.HadoopSettings;
import io.termdex.memory.MemoryBudget;
import io.termdex.settings.BadSettingException;
import io.termdex.settings.Settings;
import io.termdex.storage.ScratchFolder;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageLockedException;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.local.LocalStorage;
import io.termdex.storage.remote.BlockCache;
import io.termdex.storage.remote.S3Fault;
import io.termdex.storage.roots.Roots;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The storage root, and what it takes to reach it. Hadoop is loaded only once something needs it,
 * so a question to a local root starts quickly.
 */
final class Root implements Closeable {
  private final Settings settings;
  private final Storage storage;
  private @Nullable ScratchFolder scratch;
  private @Nullable Configuration hadoop;
  private @Nullable BlockCache cache;

  Root(Settings settings) throws IOException {
    this.settings = settings;
    try {
      storage = open(settings.storage().rootUri());
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(scratch);
      throw e;
    }
  }

  Storage storage() {
    return storage;
  }

  synchronized ScratchFolder scratch() throws IOException {
    if (scratch == null) {
      scratch = new ScratchFolder(settings.storage().scratchParent());
    }
    return scratch;
  }

  synchronized Configuration hadoop() throws IOException {
    if (hadoop == null) {
      Configuration loaded = HadoopSettings.load(settings.hadoop());
      loaded.set(ScratchFolder.SETTING, scratch().path().toString());
      HadoopLogin.logIn(loaded, settings.hadoop().kerberos());
      hadoop = loaded;
    }
    return hadoop;
  }

  synchronized BlockCache cache() {
    if (cache == null) {
      cache =
          new BlockCache(
              Math.min(
                  settings.storage().blockCacheSize().toBytes(), MemoryBudget.blockCacheBytes()));
    }
    return cache;
  }

  /** Becomes the root's one writer. */
  StorageWriter lock() throws IOException {
    if (HadoopSettings.usesYarn(hadoop()) && storage instanceof LocalStorage) {
      throw unusable(
          "Jobs run on YARN, whose tasks cannot write to a folder of this machine. Use an hdfs://"
              + " or s3a:// URI, or set termdex.hadoop.properties.mapreduce.framework.name=local.",
          null);
    }
    try {
      return storage.lock();
    } catch (IOException e) {
      String reason = e instanceof StorageLockedException ? e.getMessage() : "Cannot write: " + e;
      throw unusable(String.valueOf(reason).split("\n", 2)[0], e);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    IOUtils.close(scratch);
  }

  private Storage open(URI root) throws IOException {
    boolean isLocal = "file".equalsIgnoreCase(root.getScheme());
    Configuration remote = isLocal ? null : hadoop();
    try {
      Storage opened =
          remote == null ? new LocalStorage(Path.of(root)) : Roots.open(root, remote, cache());
      opened.exists(""); // Fails here, where the setting can be named, if storage does not answer.
      return opened;
    } catch (IllegalArgumentException wrong) {
      throw unusable(String.valueOf(wrong.getMessage()), null);
    } catch (IOException unreachable) {
      throw unusable(
          S3Fault.of(unreachable)
              .map(S3Fault::getMessage)
              .orElse(
                  "It cannot be reached. Check it, termdex.hadoop.conf-dir, and the NameNode or S3's endpoint: "
                      + unreachable.getMessage()),
          null);
    }
  }

  private BadSettingException unusable(String reason, @Nullable Throwable cause) {
    return new BadSettingException(
        "termdex.storage-root", settings.storage().storageRoot(), reason, cause);
  }
}
