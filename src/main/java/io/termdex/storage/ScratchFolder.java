package io.termdex.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.util.IOUtils;

/**
 * This process's own folder for temporary files. It is locked while the process lives. A later
 * process removes any such folder that is not locked, since a crash left it behind.
 */
public final class ScratchFolder implements Closeable {
  /** The Hadoop setting that names this folder, for the tasks that run in the service's process. */
  public static final String SETTING = "termdex.scratch";

  private static final String PREFIX = "termdex-scratch-";
  private static final String FILES = "files";

  private final Path home;
  private Lock lock;

  public ScratchFolder(Path parent) throws IOException {
    home = Files.createTempDirectory(Files.createDirectories(parent).toRealPath(), PREFIX);
    lock = lock(home);
    // Create this only after locking, or another process could take the new folder for abandoned.
    Files.createDirectory(path());
    try (DirectoryStream<Path> siblings = Files.newDirectoryStream(parent, PREFIX + "*")) {
      siblings.forEach(this::removeIfAbandoned);
    }
  }

  /** The folder that Hadoop's settings name, or else the JVM's own. */
  public static Path namedIn(Configuration settings) {
    return Path.of(
        Objects.requireNonNullElse(settings.getRaw(SETTING), System.getProperty("java.io.tmpdir")));
  }

  public Path path() {
    return home.resolve(FILES);
  }

  /**
   * Marks the files as just used. Many systems remove from /tmp what has been idle for ten days,
   * and no job could run after that.
   */
  public synchronized void renew() throws IOException {
    var now = FileTime.from(Instant.now());
    try (Stream<Path> files = Files.walk(path())) {
      for (Path file : (Iterable<Path>) files::iterator) {
        Files.getFileAttributeView(file, BasicFileAttributeView.class, LinkOption.NOFOLLOW_LINKS)
            .setTimes(null, now, null);
      }
    } catch (NoSuchFileException | UncheckedIOException removedMeanwhile) {
      // A job has just removed some of its files, so the folder is not idle.
    }
    // The lock's file cannot be marked, since closing any handle on it would release the lock.
    try {
      lock.ensureValid();
    } catch (NoSuchFileException removed) {
      IOUtils.closeWhileHandlingException(lock);
      lock = lock(home);
    }
  }

  private void removeIfAbandoned(Path other) {
    try {
      if (Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(home))
          && Files.isDirectory(other.resolve(FILES))) {
        lock(other).close();
        IOUtils.rm(other);
      }
    } catch (IOException inUse) {
      // The folder is in use, or another process is removing it.
    }
  }

  private static Lock lock(Path folder) throws IOException {
    try (Directory directory = new NIOFSDirectory(folder)) {
      return directory.obtainLock("lock");
    }
  }

  @Override
  public synchronized void close() throws IOException {
    IOUtils.close(() -> IOUtils.rm(home), lock);
  }
}
