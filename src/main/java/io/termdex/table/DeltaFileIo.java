package io.termdex.table;

import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import io.termdex.source.fs.AllowedFiles;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.IOUtils;

/**
 * Gives Delta Kernel the allowed files, for reading only. A folder is listed once, so Kernel sees
 * the log as it was at one moment however often it asks.
 */
final class DeltaFileIo implements FileIO {
  private final AllowedFiles files;
  private final Map<String, List<AllowedFiles.Stat>> listings = new HashMap<>();

  DeltaFileIo(AllowedFiles files) {
    this.files = files;
  }

  @Override
  public CloseableIterator<FileStatus> listFrom(String path) throws IOException {
    String first = files.idOf(path);
    String folder = first.substring(0, first.lastIndexOf('/'));
    List<AllowedFiles.Stat> listing = listings.get(folder);
    if (listing == null) {
      listing = files.list(folder);
      listings.put(folder, listing);
    }
    return Utils.toCloseableIterator(
        listing.stream()
            .filter(file -> file.id().compareTo(first) >= 0)
            .map(DeltaFileIo::statusOf)
            .iterator());
  }

  @Override
  public FileStatus getFileStatus(String path) throws IOException {
    return statusOf(files.stat(path));
  }

  private static FileStatus statusOf(AllowedFiles.Stat file) {
    return FileStatus.of(file.id(), file.length(), file.modifiedAt());
  }

  @Override
  public String resolvePath(String path) throws IOException {
    return files.idOf(path);
  }

  @Override
  public InputFile newInputFile(String path, long knownLength) {
    return new InputFile() {
      @Override
      public long length() throws IOException {
        return knownLength > 0 ? knownLength : files.stat(path).length();
      }

      @Override
      public String path() {
        return path;
      }

      @Override
      public SeekableInputStream newStream() throws IOException {
        return new KernelStream(files.open(path));
      }
    };
  }

  @Override
  public Optional<String> getConf(String key) {
    return Optional.empty();
  }

  @Override
  public boolean mkdirs(String path) {
    throw readOnly();
  }

  @Override
  public OutputFile newOutputFile(String path) {
    throw readOnly();
  }

  @Override
  public boolean delete(String path) {
    throw readOnly();
  }

  @Override
  public void copyFileAtomically(String from, String to, boolean overwrite) {
    throw readOnly();
  }

  private static UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException("Termdex never writes to a table.");
  }

  private static final class KernelStream extends SeekableInputStream {
    private final FSDataInputStream in;

    KernelStream(FSDataInputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      return in.read();
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      return in.read(target, offset, length);
    }

    @Override
    public void readFully(byte[] target, int offset, int length) throws IOException {
      IOUtils.readFully(in, target, offset, length);
    }

    @Override
    public long getPos() throws IOException {
      return in.getPos();
    }

    @Override
    public void seek(long position) throws IOException {
      in.seek(position);
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
