package io.termdex.source.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import io.termdex.source.document.UnreadableException;
import io.termdex.storage.roots.Roots;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Opens the files of one reader, and keeps open what the next file is likely to need too.
 *
 * <p>It opens listed local files without following a link at any level. Their paths were real when
 * they were checked against the allowed folders, so a link in one has been put there since.
 *
 * <p>Each folder is opened relative to its parent, so nobody can swap it for a link between a check
 * and the opening. Files come in name order, so the chain of open folders mostly serves the next
 * file too.
 */
public final class FileOpener implements Closeable {
  private static final Set<OpenOption> OPTIONS = Set.of(READ, NOFOLLOW_LINKS);

  /** The handle is null where the folder may not be listed, or the platform has no openat. */
  private record Folder(Path path, @Nullable SecureDirectoryStream<Path> handle) {}

  private final Deque<Folder> chain = new ArrayDeque<>();

  private @Nullable URI uploadsLocation;
  private @Nullable IndexInput uploads;

  /**
   * The file that holds a request's uploads. On S3, to open it anew would take longer than to index
   * a small one.
   */
  IndexInput uploads(URI location, Configuration conf) throws IOException {
    if (uploads == null || !location.equals(uploadsLocation)) {
      IOUtils.close(uploads);
      var file = new org.apache.hadoop.fs.Path(location);
      uploads = Roots.open(file.getParent().toUri(), conf).openInput(file.getName());
      uploadsLocation = location;
    }
    return uploads;
  }

  SeekableByteChannel open(Path file) throws IOException {
    while (!chain.isEmpty() && !file.startsWith(chain.getLast().path())) {
      leave();
    }
    SecureDirectoryStream<Path> folder = enter(Objects.requireNonNull(file.getParent()));
    return folder == null
        ? Files.newByteChannel(requireReal(file), OPTIONS)
        : folder.newByteChannel(file.getFileName(), OPTIONS);
  }

  private @Nullable SecureDirectoryStream<Path> enter(Path folder) throws IOException {
    if (!chain.isEmpty() && chain.getLast().path().equals(folder)) {
      return chain.getLast().handle();
    }
    Path parentPath = folder.getParent();
    SecureDirectoryStream<Path> parent = parentPath == null ? null : enter(parentPath);
    SecureDirectoryStream<Path> handle;
    try {
      handle =
          parent == null
              ? openByPath(folder)
              : parent.newDirectoryStream(folder.getFileName(), NOFOLLOW_LINKS);
    } catch (AccessDeniedException e) {
      handle = null;
    }
    chain.addLast(new Folder(folder, handle));
    return handle;
  }

  @SuppressWarnings("StreamResourceLeak") // The chain owns it.
  private static @Nullable SecureDirectoryStream<Path> openByPath(Path folder) throws IOException {
    DirectoryStream<Path> stream = Files.newDirectoryStream(requireReal(folder));
    if (stream instanceof SecureDirectoryStream<Path> secure) {
      return secure;
    }
    stream.close();
    return null;
  }

  private static Path requireReal(Path path) throws IOException {
    if (!path.toRealPath().equals(path)) {
      throw UnreadableException.link();
    }
    return path;
  }

  private void leave() throws IOException {
    SecureDirectoryStream<Path> handle = chain.removeLast().handle();
    if (handle != null) {
      handle.close();
    }
  }

  @Override
  public void close() throws IOException {
    while (!chain.isEmpty()) {
      leave();
    }
    IOUtils.close(uploads);
  }
}
