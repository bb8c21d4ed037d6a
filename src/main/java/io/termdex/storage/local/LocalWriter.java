package io.termdex.storage.local;

import io.termdex.storage.Background;
import io.termdex.storage.StagingWriter;
import io.termdex.storage.StorageLockedException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.LockObtainFailedException;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.util.IOUtils;

/** Writes to a local root, under a lock that the operating system frees when the process dies. */
final class LocalWriter extends StagingWriter {
  private static final int FORCES_AT_ONCE = 8;

  private final Path root;
  private final Lock lock;

  private LocalWriter(Path root, Lock lock) {
    super(new LocalStorage(root));
    this.root = root;
    this.lock = lock;
  }

  static LocalWriter lock(Path root) throws IOException {
    makeRoot(root);
    Lock lock;
    try (Directory folder = new NIOFSDirectory(root.resolve(FOLDER))) {
      lock = folder.obtainLock("lock");
    } catch (LockObtainFailedException held) {
      throw StorageLockedException.heldByAnother(root.toUri());
    }
    LocalWriter writer = new LocalWriter(root, lock);
    try {
      writer.takeOver(writer.others());
      writer.requireHardLinks();
      return writer;
    } catch (IOException failure) {
      IOUtils.closeWhileHandlingException(writer);
      throw failure;
    }
  }

  /** Finds out at the start, and not at the first upload, whether {@link #move} can work here. */
  private void requireHardLinks() throws IOException {
    Path file = Files.createFile(root.resolve(staging).resolve("probe"));
    try {
      Files.delete(Files.createLink(file.resolveSibling("link"), file));
    } catch (FileSystemException | UnsupportedOperationException e) {
      throw new IOException(
          "Its file system has no hard links, which Termdex needs to commit without overwriting. Use a folder on a local disk or NFS, not FAT, SMB or a mounted bucket.",
          e);
    } finally {
      Files.delete(file);
    }
  }

  private static void makeRoot(Path root) throws IOException {
    if (Files.notExists(root)) {
      Files.createDirectories(root);
      PosixFileAttributeView posix = Files.getFileAttributeView(root, PosixFileAttributeView.class);
      if (posix != null) {
        posix.setPermissions(PosixFilePermissions.fromString("rwx------"));
      }
      IOUtils.fsync(root.resolve(".."), true);
    }
  }

  @Override
  public void sync(String folder) throws IOException {
    checkHeld();
    Path top = root.resolve(folder);
    try (Stream<Path> files = Files.walk(top)) {
      // A file system serves the forces that wait together with one write to its journal.
      Background.forEach(
          files.toList(), FORCES_AT_ONCE, file -> IOUtils.fsync(file, Files.isDirectory(file)));
    }
    syncName(top);
  }

  @Override
  protected OutputStream createDurably(String path) throws IOException {
    return new FileOutputStream(root.resolve(path).toFile()) {
      @Override
      public void close() throws IOException {
        try {
          getFD().sync();
        } finally {
          super.close();
        }
      }
    };
  }

  @Override
  protected void makeFolders(String folder) throws IOException {
    Files.createDirectories(root.resolve(folder));
  }

  @Override
  protected void move(String source, String target, boolean overwrite) throws IOException {
    Path from = root.resolve(source);
    Path to = root.resolve(target);
    if (overwrite) {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    } else {
      // A rename would overwrite; a link fails if the name is taken.
      Files.createLink(to, from);
    }
    syncName(from.startsWith(root.resolve(FOLDER)) ? to : from);
  }

  /**
   * Syncs every folder above a file. Any of them may be new, and the file is lost in a crash unless
   * all are durable.
   */
  private void syncName(Path file) throws IOException {
    for (Path folder = file.getParent();
        folder != null && folder.startsWith(root);
        folder = folder.getParent()) {
      IOUtils.fsync(folder, true);
    }
  }

  @Override
  protected void remove(String path) throws IOException {
    IOUtils.rm(root.resolve(path));
  }

  @Override
  protected void unlock() throws IOException {
    lock.close();
  }
}
