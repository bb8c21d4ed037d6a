package io.termdex.source;

import static io.termdex.source.Packed.joined;
import static io.termdex.source.Packed.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.ReadOptions.Unit;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import io.termdex.storage.ScratchFolder;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.springframework.util.FileSystemUtils;

/** Reads bytes as an upload, with one reader for all of them, as a task has. */
public final class Reading implements Closeable {
  public static final ReadOptions BY_FILE = new ReadOptions(Unit.FILE, null, null, List.of(), "");
  public static final ReadOptions BY_LINE = new ReadOptions(Unit.LINE, null, null, List.of(), "");
  public static final ReadOptions BY_RECORD =
      new ReadOptions(Unit.RECORD, null, null, List.of(), "");

  private static final Path PROCESS_SCRATCH = newFolder();

  static {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> FileSystemUtils.deleteRecursively(PROCESS_SCRATCH.toFile())));
  }

  public final Configuration conf = new Configuration(false);
  public final Path folder = newFolder();
  public final DocumentReader reader;

  public Reading() {
    this(
        new ReadLimits(64 << 20, 512L << 20, Duration.ofMinutes(5), 512L << 20, 3, 1000, 1L << 30));
  }

  public Reading(ReadLimits limits) {
    conf.set(ScratchFolder.SETTING, PROCESS_SCRATCH.toString());
    reader = new DocumentReader(conf, limits, folder);
  }

  public static ReadOptions inCharset(String charset) {
    return new ReadOptions(null, charset, null, List.of(), "");
  }

  public static ReadLimits lineLimit(int bytes) {
    return new ReadLimits(bytes, 1 << 20, Duration.ofMinutes(1), 256 << 20, 3, 1000, 1 << 30);
  }

  private static Path newFolder() {
    try {
      return Files.createTempDirectory("termdex-reading").toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Stores the bytes between others, as the uploads of one request are. */
  public InputFile upload(InputFile.Kind kind, String name, byte[] bytes) throws IOException {
    Path uploads = Files.write(folder.resolve("uploads"), joined(utf8("<<<"), bytes, utf8(">>>")));
    return new InputFile(kind, name, uploads.toUri(), 3, bytes.length, 0, Set.of());
  }

  public InputFile upload(String name, byte[] bytes) throws IOException {
    return upload(InputFile.Kind.UPLOADED, name, bytes);
  }

  public Collected read(String name, String text, ReadOptions options) throws IOException {
    return read(name, utf8(text), options);
  }

  public Collected read(String name, byte[] bytes, ReadOptions options) throws IOException {
    return read(upload(name, bytes), options);
  }

  public Collected read(InputFile file, ReadOptions options) throws IOException {
    var sink = new Collected();
    SliceRead result = reader.read(FileSlice.of(file), options, sink);
    if (file.kind() != InputFile.Kind.INLINE) {
      assertThat(result.readable())
          .isEqualTo(
              sink.skips.stream()
                  .noneMatch(s -> s.line() == 0 && s.origin().file().equals(file.source())));
    }
    return sink;
  }

  /** Reads again what was skipped, as a retry does. */
  public Collected retry(InputFile file, Collected earlier, String charset) throws IOException {
    Set<String> only =
        earlier.skips.stream().map(skip -> skip.origin().file()).collect(Collectors.toSet());
    return read(file.narrowedTo(only), inCharset(charset));
  }

  @Override
  public void close() throws IOException {
    reader.close();
    FileSystemUtils.deleteRecursively(folder);
  }

  /** Reads an upload in two slices, which meet at {@code cut}. */
  public Collected readCutAt(int cut, String name, byte[] bytes) throws IOException {
    InputFile file = upload(name, bytes);
    assertThat(DocumentReader.isCuttable(file, ReadOptions.DEFAULTS, conf)).isTrue();
    var sink = new Collected();
    sink.linesBefore = reader.read(new FileSlice(file, 0, cut), ReadOptions.DEFAULTS, sink).lines();
    reader.read(new FileSlice(file, cut, bytes.length), ReadOptions.DEFAULTS, sink);
    return sink;
  }
}
