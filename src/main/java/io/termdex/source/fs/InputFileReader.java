package io.termdex.source.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.termdex.source.document.UnreadableException;
import io.termdex.source.stream.BulkInputStream;
import io.termdex.source.stream.FileBytes;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/**
 * Reads an input file from any file system, no further than the length that it had when it was
 * listed.
 */
public final class InputFileReader implements Closeable {
  /** Most files are smaller, and so take one call to read. */
  private static final int START_BYTES = 4 * FileBytes.HEAD_BYTES;

  private final InputFile file;
  private final Configuration conf;
  private final LocalOpener opener;
  private final @Nullable Path localPath;
  private @Nullable SeekableByteChannel local;
  private @Nullable FSDataInputStream remote;
  private long cursor;

  /** The first bytes, which are read to recognize the file and then again for its documents. */
  private byte @Nullable [] start;

  public InputFileReader(InputFile file, Configuration conf, LocalOpener opener) {
    this.file = file;
    this.conf = conf;
    this.opener = opener;
    this.localPath = Location.isLocal(file.location()) ? Path.of(file.location()) : null;
  }

  public InputFile file() {
    return file;
  }

  /** The first start of a line at or after {@code from}, but no later than {@code bound}. */
  public long lineStart(long from, long bound) throws IOException {
    if (from == 0 || from >= bound) {
      return Math.min(from, bound);
    }
    InputStream bytes = FileBytes.of(range(from - 1, bound), new byte[FileBytes.HEAD_BYTES]);
    int previous = bytes.read();
    for (long at = from; at < bound; at++) {
      int current = bytes.read();
      if (previous == '\n' || (previous == '\r' && current != '\n')) {
        return at;
      }
      previous = current;
    }
    return bound;
  }

  public InputStream range(long from, long to) {
    long end = Math.min(to, file.length());
    return new BulkInputStream() {
      private long at = from;

      @Override
      protected int readSome(byte[] target, int offset, int length) throws IOException {
        if (at >= end) {
          return -1;
        }
        int count = (int) Math.min(length, end - at);
        if (at < START_BYTES) {
          byte[] first = start();
          count = Math.min(count, first.length - (int) at);
          System.arraycopy(first, (int) at, target, offset, count);
        } else {
          count = readAt(at, target, offset, count);
        }
        at += count;
        return count;
      }
    };
  }

  private byte[] start() throws IOException {
    if (start == null) {
      byte[] first = new byte[(int) Math.min(START_BYTES, file.length())];
      for (int at = 0; at < first.length; ) {
        at += readAt(at, first, at, first.length - at);
      }
      start = first;
    }
    return start;
  }

  private int readAt(long place, byte[] target, int offset, int length) throws IOException {
    long position = file.offset() + place;
    try {
      int count =
          localPath != null
              ? localAt(localPath, position).read(ByteBuffer.wrap(target, offset, length))
              : remoteAt(position).read(target, offset, length);
      if (count < 0) {
        throw new EOFException(file.location() + " is shorter than it was");
      }
      cursor = position + count;
      return count;
    } catch (IOException e) {
      throw explain(e);
    }
  }

  private SeekableByteChannel localAt(Path path, long position) throws IOException {
    if (local == null) {
      local = isListed() ? opener.open(path) : Files.newByteChannel(path);
    }
    return position == cursor ? local : local.position(position);
  }

  private FSDataInputStream remoteAt(long position) throws IOException {
    if (remote == null) {
      var path = new org.apache.hadoop.fs.Path(file.location());
      remote = HadoopTree.fileSystem(path, conf).open(path);
    }
    if (position != cursor) {
      remote.seek(position);
    }
    return remote;
  }

  /**
   * Turns a failure into a skip if a listed file has since changed, vanished or become unreadable.
   * Any other failure is the machine's and is returned as it is.
   */
  private IOException explain(IOException failure) throws IOException {
    if (!isListed() || Thread.currentThread().isInterrupted()) {
      return failure;
    }
    if (failure instanceof AccessDeniedException || failure instanceof AccessControlException) {
      return UnreadableException.permissionDenied();
    }
    requireUnchanged();
    if (localPath != null && !localPath.toRealPath().equals(localPath)) {
      return UnreadableException.link();
    }
    return failure;
  }

  /**
   * Throws if a listed file has changed since it was listed. One call after reading covers the
   * whole time.
   */
  public void requireUnchanged() throws IOException {
    try {
      if (isListed() && !isAsListed()) {
        throw UnreadableException.changed();
      }
      if (isListed() && file.location().getScheme().endsWith("webhdfs") && goesOnPastItsLength()) {
        throw UnreadableException.stillOpen();
      }
    } catch (NoSuchFileException | FileNotFoundException e) {
      throw new UnreadableException("vanished", "The file was removed or renamed during the job.");
    } catch (AccessDeniedException | AccessControlException e) {
      throw UnreadableException.permissionDenied();
    }
  }

  /**
   * WebHDFS cannot say whether a file is open. But the DataNode then has more of it than the
   * NameNode has heard of.
   */
  private boolean goesOnPastItsLength() throws IOException {
    var path = new org.apache.hadoop.fs.Path(file.location());
    try (FSDataInputStream tail = HadoopTree.fileSystem(path, conf).open(path)) {
      long from = Math.max(0, file.length() - 1);
      tail.seek(from);
      return from + tail.readNBytes(2).length > file.length();
    }
  }

  private boolean isAsListed() throws IOException {
    if (localPath != null) {
      BasicFileAttributes now = LocalTree.attributes(localPath, NOFOLLOW_LINKS);
      return now.isRegularFile() && isPinnedAt(now.size(), now.lastModifiedTime().toMillis());
    }
    var path = new org.apache.hadoop.fs.Path(file.location());
    FileStatus now = HadoopTree.fileSystem(path, conf).getFileStatus(path);
    return now.isFile() && isPinnedAt(now.getLen(), HadoopTree.modifiedAt(now));
  }

  private boolean isPinnedAt(long length, long modifiedAt) {
    return length == file.length() && modifiedAt == file.modifiedAt();
  }

  private boolean isListed() {
    return file.kind() == InputFile.Kind.LISTED;
  }

  @Override
  public void close() throws IOException {
    if (local != null) {
      local.close();
    }
    if (remote != null) {
      remote.close();
    }
  }
}
