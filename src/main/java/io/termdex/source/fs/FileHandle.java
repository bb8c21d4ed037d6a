package io.termdex.source.fs;

import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.FileTree.Status;
import io.termdex.storage.remote.FileSystems;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.security.AccessControlException;
import org.apache.lucene.store.IndexInput;
import org.jspecify.annotations.Nullable;

/**
 * An input file that is open on any file system. It keeps no bytes, so each read shows what the
 * file holds now. It also tells what has become of a listed file, which belongs to someone else.
 */
final class FileHandle implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int SMALL_UPLOAD_BYTES = 1 << 20;

  /** How a listed file's present length, time and tag compare with those in the listing. */
  enum ChangeSinceListing {
    /** The listed bytes are as they were. */
    NONE,
    /** The file may have grown, or been truncated and filled again. Only its bytes can tell. */
    UNSURE,
    REPLACED
  }

  private final InputFile file;
  private final Configuration conf;
  private final FileOpener opener;
  private final @Nullable Path localPath;
  private @Nullable SeekableByteChannel local;
  private @Nullable FSDataInputStream remote;
  private long cursor;

  FileHandle(InputFile file, Configuration conf, FileOpener opener) {
    this.file = file;
    this.conf = conf;
    this.opener = opener;
    this.localPath = Location.isLocal(file.location()) ? Path.of(file.location()) : null;
  }

  /** Reads at least one byte from this place in the input file. */
  int read(long place, byte[] target, int offset, int length) throws IOException {
    long position = file.offset() + place;
    if (!isListed() && file.length() <= SMALL_UPLOAD_BYTES && FileSystems.isS3(file.location())) {
      IndexInput uploads = opener.uploads(file.location(), conf);
      uploads.seek(position);
      uploads.readBytes(target, offset, length);
      return length;
    }
    int count;
    try {
      count =
          localPath != null
              ? localAt(localPath, position).read(ByteBuffer.wrap(target, offset, length))
              : remoteAt(position).read(target, offset, length);
    } catch (IOException e) {
      throw explain(e);
    }
    cursor = position + Math.max(count, 0);
    if (count < 0) {
      throw isListed()
          ? UnreadableException.changed()
          : new EOFException(file.location() + " is shorter than it was");
    }
    return count;
  }

  byte[] readFully(long from, int length) throws IOException {
    byte[] bytes = new byte[length];
    for (int at = 0; at < length; ) {
      at += read(from + at, bytes, at, length - at);
    }
    return bytes;
  }

  int crcOf(long from, long to) throws IOException {
    var crc = new CRC32C();
    byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, to - from)];
    for (long at = from; at < to; ) {
      int count = read(at, buffer, 0, (int) Math.min(buffer.length, to - at));
      crc.update(buffer, 0, count);
      at += count;
    }
    return (int) crc.getValue();
  }

  /** Whether the file's first {@code length} bytes have these ends. */
  boolean hasEnds(InputFile.Ends ends, long length) throws IOException {
    int window = (int) Math.min(Checkpoint.WINDOW, length);
    return Checkpoint.hash(readFully(0, window), 0, window) == ends.head()
        && Checkpoint.hash(readFully(length - window, window), 0, window) == ends.tail();
  }

  boolean startsWith(Checkpoint content, boolean checksAll) throws IOException {
    return hasEnds(new InputFile.Ends(content.head(), content.tail()), content.length())
        && (!checksAll || crcOf(0, content.length()) == content.crc());
  }

  private SeekableByteChannel localAt(Path path, long position) throws IOException {
    if (local == null) {
      local = isListed() ? opener.open(path) : Files.newByteChannel(path);
    }
    return position == cursor ? local : local.position(position);
  }

  private FSDataInputStream remoteAt(long position) throws IOException {
    if (remote == null) {
      remote = new HadoopTree(conf).open(file.location());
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
    Optional<IOException> ofS3 = UnreadableException.ofS3(failure);
    if (ofS3.isPresent()) {
      return ofS3.get();
    }
    if (failure instanceof AccessDeniedException || failure instanceof AccessControlException) {
      return UnreadableException.permissionDenied();
    }
    ChangeSinceListing change = change();
    if (change != ChangeSinceListing.REPLACED && localPath != null && isBehindLink(localPath)) {
      return UnreadableException.link();
    }
    if (change != ChangeSinceListing.NONE) {
      return UnreadableException.changed();
    }
    return localPath == null && OpenFiles.hasLostItsWriter(failure)
        ? UnreadableException.lengthUnknown()
        : failure;
  }

  private static boolean isBehindLink(Path path) throws IOException {
    try {
      return !path.toRealPath().equals(path);
    } catch (NoSuchFileException e) {
      throw UnreadableException.vanished();
    }
  }

  /**
   * Compares a listed file with its listing. Any write since then shows in the length, the time or
   * the tag, so one call after reading is enough.
   *
   * @throws UnreadableException if the file has gone
   */
  ChangeSinceListing change() throws IOException {
    return changeTo(status());
  }

  private ChangeSinceListing changeTo(Status now) {
    boolean hasItsTag = file.tag().isEmpty() || file.tag().equals(now.tag());
    boolean hasItsTime = now.modifiedAt() == file.modifiedAt();
    boolean hasItsLength = now.length() == file.length();
    if (now.type() != FileTree.Type.FILE) {
      return ChangeSinceListing.REPLACED;
    }
    if (localPath != null && hasItsTime && hasItsLength) {
      // Some mounts number their files anew from time to time, and on each machine.
      return hasItsTag ? ChangeSinceListing.NONE : ChangeSinceListing.UNSURE;
    }
    if (!hasItsTag) {
      return ChangeSinceListing.REPLACED;
    }
    if (localPath != null) {
      return now.length() > file.length() ? ChangeSinceListing.UNSURE : ChangeSinceListing.REPLACED;
    }
    if (Location.S3.equals(file.location().getScheme())) {
      return !file.tag().isEmpty() || (hasItsLength && hasItsTime)
          ? ChangeSinceListing.NONE
          : ChangeSinceListing.REPLACED;
    }
    // HDFS can only append and truncate. It sets the time on truncating and on closing.
    return hasItsTime ? ChangeSinceListing.NONE : ChangeSinceListing.UNSURE;
  }

  /** Whether there is a sign that more will follow the listed bytes. */
  boolean isBeingWritten() throws IOException {
    Status now = status();
    return now.length() != file.length()
        || now.modifiedAt() != file.modifiedAt()
        || (localPath == null && new HadoopTree(conf).isOpen(file.location()));
  }

  private Status status() throws IOException {
    try {
      Status now =
          localPath != null
              ? LocalTree.status("", localPath)
              : new HadoopTree(conf).status(file.location());
      if (now == null) {
        throw UnreadableException.vanished();
      }
      return now;
    } catch (AccessDeniedException e) {
      throw UnreadableException.permissionDenied();
    }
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
