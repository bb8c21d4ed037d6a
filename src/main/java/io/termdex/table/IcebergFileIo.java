package io.termdex.table;

import io.termdex.source.fs.AllowedFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SeekableInputStream;

/** Lets Iceberg's library read the allowed files, and write none. */
final class IcebergFileIo implements FileIO {
  private static final long UNKNOWN_LENGTH = -1;

  private final transient AllowedFiles files;

  IcebergFileIo(AllowedFiles files) {
    this.files = files;
  }

  @Override
  public InputFile newInputFile(String location) {
    return new AllowedFile(location, UNKNOWN_LENGTH);
  }

  @Override
  public InputFile newInputFile(String location, long length) {
    return new AllowedFile(location, length);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw new UnsupportedOperationException("Termdex writes to no table.");
  }

  @Override
  public void deleteFile(String location) {
    throw new UnsupportedOperationException("Termdex writes to no table.");
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  private final class AllowedFile implements InputFile {
    private final String location;
    private long length;

    AllowedFile(String location, long length) {
      this.location = location;
      this.length = length;
    }

    @Override
    public String location() {
      return location;
    }

    @Override
    public long getLength() {
      try {
        if (length == UNKNOWN_LENGTH) {
          length = files.stat(location).length();
        }
        return length;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public boolean exists() {
      try {
        length = files.stat(location).length();
        return true;
      } catch (FileNotFoundException e) {
        return false;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public SeekableInputStream newStream() {
      try {
        return new IcebergStream(files.open(location));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static final class IcebergStream extends SeekableInputStream {
    private final FSDataInputStream in;

    IcebergStream(FSDataInputStream in) {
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
