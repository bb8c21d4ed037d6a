package io.termdex.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.stream.IntStream;
import org.apache.commons.io.output.ChunkedOutputStream;
import org.apache.lucene.store.IndexInput;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.test.util.ReflectionTestUtils;

/** What every {@link Storage} promises about whole files and its one writer. */
public abstract class StorageContract {
  protected Storage storage;
  protected StorageWriter writer;

  /** Storage at a root that does not exist yet. */
  protected abstract Storage newStorage() throws IOException;

  /** Lets the lock go as a crash or a long pause does, with the writer none the wiser. */
  protected abstract void loseLock() throws IOException;

  /** What the writer has begun, and neither finished nor removed. */
  protected List<?> leftovers() throws IOException {
    return storage.list(((StagingWriter) writer).staging);
  }

  /**
   * Stops the heartbeat of a writer or a lease. A beat that was under way would show the successor
   * a writer that lives.
   */
  protected static void silence(Object owner) {
    var thread =
        (ExecutorService)
            ReflectionTestUtils.getField(
                ReflectionTestUtils.getField(owner, "heartbeat"), "thread");
    thread.shutdown();
    await().until(thread::isTerminated);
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
  void namesThatStartAlikeAreOtherFiles() throws IOException {
    for (int number = 0; number < 12; number++) {
      writer.create("a/b." + number, text(""));
    }
    writer.create("a/bc/d", text(""));
    assertThat(storage.exists("a/b")).isFalse();
    writer.create("a/b/c", text(""));
    assertThat(storage.exists("a/b")).isTrue();

    writer.delete("a/b");

    assertThat(storage.list("a")).hasSize(13).noneMatch(entry -> entry.name().equals("b"));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 200_000, 13 << 20})
  void filesOfAnyLengthComeBackWhole(int length) throws IOException {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    StorageWriter.Content content =
        out ->
            new ByteArrayInputStream(bytes)
                .transferTo(ChunkedOutputStream.builder().setOutputStream(out).get());
    writer.create("by-writer", content);
    try (OutputStream out = storage.create("by-task")) {
      content.writeTo(out);
    }

    for (String path : List.of("by-writer", "by-task")) {
      try (InputStream stream = storage.open(path);
          IndexInput input = storage.openInput(path)) {
        byte[] read = new byte[(int) input.length()];
        input.readBytes(read, 0, read.length);
        assertThat(Arrays.mismatch(read, bytes)).isEqualTo(-1);
        assertThat(Arrays.mismatch(stream.readAllBytes(), bytes)).isEqualTo(-1);
      }
    }
    assertThat(leftovers()).isEmpty();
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
    assertThat(leftovers()).isEmpty();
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
    assertThat(leftovers()).isEmpty();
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

  protected static StorageWriter.Content text(String text) {
    return out -> out.write(text.getBytes(UTF_8));
  }

  protected String read(String path) throws IOException {
    try (InputStream in = storage.open(path)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
