package io.termdex.source;

import static io.termdex.source.Packed.file;
import static io.termdex.source.Packed.gzip;
import static io.termdex.source.Packed.tar;
import static io.termdex.source.Packed.utf8;
import static io.termdex.source.Packed.zip;
import static io.termdex.source.Reading.BY_LINE;
import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.source.document.Origin;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A fault of a file is a skip. A fault of the machine never is. */
class FaultsTest {
  private final Reading reading = new Reading();

  @AfterEach
  void close() throws IOException {
    reading.close();
  }

  @Test
  void aListedFileThatChangedOrVanishedIsSkipped() throws IOException {
    InputFile file = listed("in/a.txt", "one\ntwo\n");
    Path path = Path.of(file.location());
    assertThat(reading.read(file, BY_LINE).clean()).hasSize(2);
    Files.setLastModifiedTime(path, FileTime.fromMillis(file.modifiedAt() - 1000));
    reading.read(file, BY_LINE).refused("changed");
    Files.writeString(path, "one");
    reading.read(file, BY_LINE).refused("changed");
    Files.delete(path);
    reading.read(file, BY_LINE).refused("vanished");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/deep", "/deep/a.txt"})
  void aLinkPutInAfterListingIsNotFollowed(String swapped) throws IOException {
    InputFile file = listed("in/deep/a.txt", "public");
    InputFile twin = listed("outside/deep/a.txt", "secret");
    Files.setLastModifiedTime(Path.of(twin.location()), FileTime.fromMillis(file.modifiedAt()));
    Path place = reading.folder.resolve("in" + swapped);
    Files.move(place, reading.folder.resolve("moved"));
    Files.createSymbolicLink(place, reading.folder.resolve("outside" + swapped));
    reading.read(file, DEFAULTS).refused(swapped.endsWith(".txt") ? "changed" : "link");
  }

  @Test
  void aFileWithoutPermissionIsSkipped() throws Exception {
    InputFile file = listed("in/a.txt", "one");
    Path path = Path.of(file.location());
    Files.setPosixFilePermissions(path, Set.of());

    List<String> command = new ArrayList<>();
    if (Files.isReadable(path)) {
      // Root may read every file, unless it gives up its capabilities.
      Collections.addAll(command, "setpriv", "--bounding-set=-all", "--inh-caps=-all");
    }
    Collections.addAll(
        command,
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-cp",
        System.getProperty("java.class.path"),
        ReadOneFile.class.getName(),
        path.toString());
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertThat(child.waitFor()).as(output).isZero();
  }

  /** Reads the file that its argument names, and fails unless it is skipped for its permissions. */
  static final class ReadOneFile {
    private ReadOneFile() {}

    public static void main(String[] arguments) throws IOException {
      try (var reading = new Reading()) {
        reading
            .read(asListed("a.txt", Path.of(arguments[0])), DEFAULTS)
            .refused("permission_denied");
      }
    }
  }

  @Test
  void uploadsThatAreMissingOrShortFailTheTask() throws IOException {
    var noise = new byte[50_000];
    new Random(1).nextBytes(noise);
    byte[] text = Base64.getMimeEncoder().encode(noise);
    InputFile file = reading.upload("a.tgz", gzip(tar(file("b.gz", gzip(text)))));
    Path uploads = Path.of(file.location());
    Files.write(uploads, Arrays.copyOf(Files.readAllBytes(uploads), 40_000));
    assertThatThrownBy(() -> reading.read(file, DEFAULTS)).hasMessageContaining("shorter");
    Files.delete(uploads);
    assertThatThrownBy(() -> reading.read(file, DEFAULTS)).isInstanceOf(NoSuchFileException.class);
  }

  @Test
  void theSinksOwnFailureFailsTheTaskButItsRefusalIsASkip() throws IOException {
    FileSlice slice = FileSlice.of(reading.upload("a.zip", zip(file("a.gz", gzip(utf8("one"))))));
    var full = new IOException("No space left on device");
    assertThatThrownBy(() -> reading.reader.read(slice, DEFAULTS, throwing(full))).isSameAs(full);
    Collected refusing = throwing(new UnreadableException("too_many_tokens", "Use unit=line."));
    reading.reader.read(slice, DEFAULTS, refusing);
    assertThat(refusing.skipped()).containsExactly("a.zip!/a.gz: too_many_tokens");
  }

  @Test
  void anInterruptionFailsTheTask() throws IOException {
    FileSlice slice =
        FileSlice.of(reading.upload("a.zip", zip(file("a", "one"), file("b", "two"))));
    var sink =
        new Collected() {
          @Override
          public void file(Origin origin, InputStream text) {
            Thread.currentThread().interrupt();
          }
        };
    try {
      assertThatThrownBy(() -> reading.reader.read(slice, DEFAULTS, sink))
          .isInstanceOf(InterruptedIOException.class);
    } finally {
      Thread.interrupted();
    }
    assertThat(sink.skips).isEmpty();
  }

  private static Collected throwing(IOException failure) {
    return new Collected() {
      @Override
      public void file(Origin origin, InputStream text) throws IOException {
        throw failure;
      }
    };
  }

  private InputFile listed(String name, String text) throws IOException {
    Path path = reading.folder.resolve(name);
    Files.createDirectories(path.getParent());
    return asListed(name, Files.writeString(path, text));
  }

  private static InputFile asListed(String name, Path path) throws IOException {
    long time = Files.getLastModifiedTime(path).toMillis();
    return new InputFile(
        InputFile.Kind.LISTED, name, path.toUri(), 0, Files.size(path), time, Set.of());
  }
}
