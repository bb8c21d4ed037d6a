package io.termdex;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.util.IOUtils;

/**
 * This process's own folder for temporary files. It is locked while the process lives, which tells
 * a later process what a crash left behind.
 */
public final class ScratchFolder implements Closeable {
  private static final String PREFIX = "termdex-scratch-";
  private static final String FILES = "files";

  private final Path home;
  private final Lock lock;

  ScratchFolder(Path parent) throws IOException {
    home = Files.createTempDirectory(Files.createDirectories(parent).toRealPath(), PREFIX);
    lock = lock(home);
    // Made under the lock, so that a folder that has it and is unlocked is surely abandoned.
    Files.createDirectory(path());
    try (DirectoryStream<Path> siblings = Files.newDirectoryStream(parent, PREFIX + "*")) {
      siblings.forEach(this::removeIfAbandoned);
    }
  }

  public Path path() {
    return home.resolve(FILES);
  }

  private void removeIfAbandoned(Path other) {
    try {
      if (Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(home))
          && Files.isDirectory(other.resolve(FILES))) {
        lock(other).close();
        IOUtils.rm(other);
      }
    } catch (IOException inUse) {
      // Its process is alive, or another that is starting got there first.
    }
  }

  private static Lock lock(Path folder) throws IOException {
    try (Directory directory = new NIOFSDirectory(folder)) {
      return directory.obtainLock("lock");
    }
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      IOUtils.rm(home);
    }
  }
}
