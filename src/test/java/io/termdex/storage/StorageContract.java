package io.termdex.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every {@link Storage} promises about whole files and its one writer. */
abstract class StorageContract {
  Storage storage;
  StorageWriter writer;

  /** Storage at a root that does not exist yet. */
  abstract Storage newStorage() throws IOException;

  abstract String rootPermissions() throws IOException;

  /** Lets the lock go as a crash or a long pause does, with the writer none the wiser. */
  void loseLock() throws IOException {
    ((StagingWriter) writer).unlock();
  }

  @BeforeEach
  void lock() throws IOException {
    storage = newStorage();
    writer = storage.lock();
  }

  @AfterEach
  void unlock() throws IOException {
    writer.close();
  }

  @Test
  void listsWhatWasCreatedInNameOrder() throws IOException {
    writer.create("a/z", text("last"));
    writer.create("a/_b/c", text(""));
    writer.create("a/.d", text("dot"));

    assertThat(storage.list("a"))
        .extracting(Storage.Entry::name, Storage.Entry::folder, Storage.Entry::length)
        .containsExactly(tuple(".d", false, 3L), tuple("_b", true, 0L), tuple("z", false, 4L));
    assertThat(read("a/z")).isEqualTo("last");
  }

  @Test
  void newRootIsClosedToOtherUsers() throws IOException {
    assertThat(rootPermissions()).isEqualTo("rwx------");
  }

  @Test
  void missingFilesAreReportedOneWay() throws IOException {
    assertThat(storage.exists("no/file")).isFalse();
    assertThat(storage.list("no")).isEmpty();
    assertThatThrownBy(() -> storage.open("no/file")).isInstanceOf(NoSuchFileException.class);
  }

  @Test
  void uriIsTheSameBeforeAndAfterTheFolderExists() throws IOException {
    var before = storage.uri("folder");
    writer.create("folder/file", text(""));
    assertThat(storage.uri("folder")).isEqualTo(before).hasToString(storage.uri("") + "/folder");
  }

  @Test
  void createNeverOverwritesAndReplaceDoes() throws IOException {
    writer.create("file", text("first"));
    assertThatThrownBy(() -> writer.create("file", text("second")))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(read("file")).isEqualTo("first");

    writer.replace("file", text("third"));
    assertThat(read("file")).isEqualTo("third");
  }

  @Test
  void ofRacingCreatorsExactlyOneWins() throws IOException {
    List<Integer> winners = IntStream.range(0, 8).parallel().filter(this::wins).boxed().toList();
    assertThat(winners).containsExactly(Integer.valueOf(read("manifests/1")));
  }

  private boolean wins(int racer) {
    try {
      writer.create("manifests/1", text("" + racer));
      return true;
    } catch (IOException e) {
      assertThat(e).isInstanceOf(FileAlreadyExistsException.class);
      return false;
    }
  }

  @Test
  void writeThatFailsMidwayChangesNothingAndLeavesNothing() throws IOException {
    writer.create("file", text("old"));
    StorageWriter.Content failing =
        out -> {
          out.write(new byte[200_000]);
          throw new IOException("the client hung up");
        };

    assertThatThrownBy(() -> writer.replace("file", failing)).hasMessage("the client hung up");

    assertThat(read("file")).isEqualTo("old");
    assertThat(storage.list(((StagingWriter) writer).staging)).isEmpty();
  }

  @Test
  void contentMayCloseItsStream() throws IOException {
    writer.create(
        "file",
        out -> {
          out.write('x');
          out.close();
        });
    assertThat(read("file")).isEqualTo("x");
  }

  @Test
  void deletesFoldersAndShrugsAtWhatIsGone() throws IOException {
    writer.create("a/b/c", text("c"));
    writer.delete("a/b");
    writer.delete("a/b");
    writer.delete("never/there");

    assertThat(storage.list("a")).isEmpty();
    assertThat(storage.list(((StagingWriter) writer).staging)).isEmpty();
  }

  @Test
  void secondWriterIsRefusedUntilTheFirstCloses() throws IOException {
    assertThatThrownBy(storage::lock)
        .isInstanceOf(StorageLockedException.class)
        .hasMessageContaining("termdex.read-only");
    writer.create("first", text("still writes"));

    writer.close();
    writer = storage.lock();
    writer.create("second", text("writes now"));
    assertThat(read("first") + ", " + read("second")).isEqualTo("still writes, writes now");
  }

  @Test
  void fencedWriterChangesNothing() throws IOException {
    writer.create("kept", text("kept"));
    loseLock();
    try (StorageWriter successor = storage.lock()) {
      assertThatThrownBy(() -> writer.create("new/file", text("late")))
          .isInstanceOf(StorageLockedException.class);
      assertThatThrownBy(() -> writer.replace("kept", text("late")))
          .isInstanceOf(StorageLockedException.class);
      assertThatThrownBy(() -> writer.delete("kept")).isInstanceOf(StorageLockedException.class);
      assertThatThrownBy(() -> writer.sync("kept")).isInstanceOf(StorageLockedException.class);

      assertThat(read("kept")).isEqualTo("kept");
      assertThat(storage.exists("new")).isFalse();
      writer.close();
      successor.checkHeld();
    }
  }

  @Test
  void writerThatIsFencedInTheMiddleOfACommitDoesNotFinishIt() throws IOException {
    StorageWriter.Content pausedMidway =
        out -> {
          out.write('x');
          loseLock();
          storage.lock().close();
        };

    assertThatThrownBy(() -> writer.create("manifest", pausedMidway))
        .isInstanceOf(StorageLockedException.class);
    assertThat(storage.exists("manifest")).isFalse();
  }

  private static StorageWriter.Content text(String text) {
    return out -> out.write(text.getBytes(UTF_8));
  }

  private String read(String path) throws IOException {
    try (InputStream in = storage.open(path)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
