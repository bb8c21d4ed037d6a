package io.termdex.source.fs;

import io.termdex.RefusedException;
import io.termdex.source.document.UnreadableException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;

/**
 * The only way by which a table's files are reached. A table can name a file anywhere, so each name
 * is held to {@code termdex.allowed-paths} before any file system hears of it.
 *
 * <p>A name is a path or URI without percent-encoding. One that is not allowed gives an {@link
 * UnreadableException}, and one with no file a {@link FileNotFoundException}. Thread-safe.
 */
public final class AllowedFiles {
  /** A file, by its full URI without percent-encoding. */
  public record Stat(String id, long length, long modifiedAt) {}

  private final AllowedPaths allowed;
  private final Configuration conf;

  AllowedFiles(AllowedPaths allowed, Configuration conf) {
    this.allowed = allowed;
    this.conf = conf;
  }

  /** The name as it stands in the ids of documents. It need not be allowed. */
  public String idOf(String name) throws IOException {
    return parse(name).toString();
  }

  String allowedId(String name) throws IOException {
    Location shown = parse(name);
    var unused = resolve(shown);
    return shown.toString();
  }

  public Stat stat(String name) throws IOException {
    InputFile file = pin(name);
    return new Stat(file.source(), file.length(), file.modifiedAt());
  }

  /** A folder's files, in the order of their names. There are none if the folder is missing. */
  public List<Stat> list(String folder) throws IOException {
    Location shown = parse(folder);
    Location real = resolve(shown);
    return allowed.treeOf(real).children(real).stream()
        .filter(child -> child.type() == FileTree.Type.FILE)
        .map(
            child ->
                new Stat(shown.child(child.name()).toString(), child.length(), child.modifiedAt()))
        .sorted(Comparator.comparing(Stat::id))
        .toList();
  }

  public FSDataInputStream open(String name) throws IOException {
    Location real = resolve(parse(name));
    if (!real.isLocal()) {
      return new HadoopTree(conf).open(real.toUri());
    }
    try (var opener = new FileOpener()) {
      // Opening a pipe would wait for ever.
      requireFile(real);
      return new FSDataInputStream(new ChannelStream(opener.open(Path.of(real.toUri()))));
    } catch (NoSuchFileException e) {
      throw new FileNotFoundException(real.toString());
    }
  }

  /** The file as a job is to read it. */
  public InputFile pin(String name) throws IOException {
    Location shown = parse(name);
    Location real = resolve(shown);
    return InputFile.listed(shown, real, requireFile(real));
  }

  private FileTree.Status requireFile(Location real) throws IOException {
    try {
      FileTree.Status status = allowed.treeOf(real).status(real);
      if (status == null || status.type() != FileTree.Type.FILE) {
        throw new FileNotFoundException(real.toString());
      }
      return status;
    } catch (AccessDeniedException e) {
      throw new UnreadableException(
          "permission_denied", "Termdex's user may not read " + real + ". Grant it read access.");
    }
  }

  /** Most writers outside Hadoop call S3 {@code s3:}. */
  private Location parse(String name) throws IOException {
    try {
      return Location.parse(name.replaceFirst("^s3n?://", Location.S3 + "://"), conf);
    } catch (RefusedException e) {
      throw refusal(e);
    }
  }

  private Location resolve(Location shown) throws IOException {
    try {
      return allowed.require(shown);
    } catch (RefusedException e) {
      throw refusal(e);
    }
  }

  private static UnreadableException refusal(RefusedException cause) {
    return new UnreadableException(
        cause.code(), "The table names a file that may not be read. " + cause.getMessage());
  }

  private static final class ChannelStream extends FSInputStream {
    private final SeekableByteChannel channel;

    ChannelStream(SeekableByteChannel channel) {
      this.channel = channel;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      return channel.read(ByteBuffer.wrap(target, offset, length));
    }

    @Override
    public void seek(long position) throws IOException {
      channel.position(position);
    }

    @Override
    public long getPos() throws IOException {
      return channel.position();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
