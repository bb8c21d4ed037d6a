package io.termdex.source;

import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.ContentSum;
import io.termdex.source.fs.FileOpener;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.InputFileReader;
import io.termdex.source.stream.FileBytes;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.OptionalLong;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;

/**
 * Compares listed files with the checkpoints of earlier imports, while a job is planned. A file's
 * content is its bytes as far as it was listed, with one layer of compression undone.
 *
 * <p>A file that has gone, is damaged or may not be read matches nothing, and its mapper reports
 * why. Only a fault of the machine throws. For one thread.
 */
public final class Contents implements Closeable {
  private final Configuration conf;
  private final FileOpener opener = new FileOpener();
  private final byte[] buffer = new byte[FileBytes.HEAD_BYTES];

  public Contents(Configuration conf) {
    this.conf = conf;
  }

  /**
   * Whether the file starts with what was read before, and is still read the same way.
   *
   * @param inFull false to compare only the first and last bytes of the old content, so that the
   *     time does not depend on its size
   */
  public boolean canResume(InputFile file, Checkpoint before, boolean inFull, ReadOptions options)
      throws IOException {
    Checkpoint.Resume resume = before.resume();
    if (resume == null || file.length() < before.length()) {
      return false;
    }

    return ask(
        file,
        false,
        bytes -> {
          SourceFile source = SourceFile.of(bytes, options, buffer);
          Slices slices = source.mustBeReadFromTop() ? null : source.slices();
          return slices != null
              && slices.reading().equals(OptionalLong.of(resume.reading()))
              && bytes.startsWith(before, inFull);
        });
  }

  /** Whether the file's content starts with exactly that of the checkpoint. */
  public boolean startsWith(InputFile file, Checkpoint before) throws IOException {
    return ask(file, false, bytes -> matches(bytes, before, false));
  }

  /** Whether the file's content is exactly that of the checkpoint. */
  public boolean hasContent(InputFile file, Checkpoint before) throws IOException {
    return ask(file, false, bytes -> matches(bytes, before, true));
  }

  /** Up to {@link Checkpoint#WINDOW} first bytes of the file's content. */
  public byte[] head(InputFile file) throws IOException {
    return ask(
        file,
        new byte[0],
        bytes -> {
          FileBytes stored = streamOf(bytes);
          Decompressor packed = Format.decompressorOf(file, stored);
          try (InputStream content = packed == null ? stored : packed.open(stored)) {
            return stored.unpack(() -> content.readNBytes(Checkpoint.WINDOW));
          }
        });
  }

  /**
   * Returns the file with {@link InputFile#ends the ends} that it has now, by which its mappers
   * know that they read the same content. One that cannot be read gets none.
   */
  public InputFile withEnds(InputFile file) throws IOException {
    return ask(file, file, bytes -> file.withEnds(bytes.ends()));
  }

  private boolean matches(InputFileReader bytes, Checkpoint before, boolean endsThere)
      throws IOException {
    FileBytes stored = streamOf(bytes);
    Decompressor packed = Format.decompressorOf(bytes.file(), stored);
    if (packed == null) {
      return (!endsThere || bytes.file().length() == before.length())
          && bytes.startsWith(before, true);
    }
    try (InputStream content = packed.open(stored)) {
      return stored.unpack(
          () -> streamStartsWith(content, before) && (!endsThere || content.read() < 0));
    }
  }

  private static boolean streamStartsWith(InputStream content, Checkpoint before)
      throws IOException {
    var sum =
        new ContentSum(
            BoundedInputStream.builder()
                .setInputStream(content)
                .setMaxCount(before.length())
                .get());
    byte[] head = sum.readNBytes(Checkpoint.WINDOW);
    if (Checkpoint.hash(head, 0, head.length) != before.head()) {
      return false;
    }
    sum.transferTo(OutputStream.nullOutputStream());
    return sum.checkpoint().hasContentOf(before);
  }

  private FileBytes streamOf(InputFileReader bytes) throws IOException {
    return FileBytes.of(bytes.range(0, bytes.file().length()), buffer);
  }

  private <T> T ask(InputFile file, T ifUnreadable, IOFunction<InputFileReader, T> question)
      throws IOException {
    try (var bytes = new InputFileReader(file, conf, opener)) {
      return question.apply(bytes);
    } catch (UnreadableException e) {
      return ifUnreadable;
    }
  }

  @Override
  public void close() throws IOException {
    opener.close();
  }
}
