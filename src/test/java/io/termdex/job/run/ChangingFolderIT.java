package io.termdex.job.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.index.Sources;
import io.termdex.index.draft.Selector;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.JobResult;
import io.termdex.job.ImportFixture;
import io.termdex.job.Rig;
import io.termdex.job.view.JobView;
import io.termdex.source.document.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are renamed, rotated, removed or not yet finished between imports. */
class ChangingFolderIT extends ImportFixture {
  @Test
  void aRenamedFileReplacesItsOldNameEvenUnderOtherOptions() throws IOException {
    writeAt(1, "b.log", "one");
    importAll();
    move("b.log", "a.log");

    JobResult result = rig.importInputs(Rig.by(ReadOptions.Unit.LINE)).result();

    assertThat(result)
        .extracting(JobResult::documents, JobResult::replaced, JobResult::missing)
        .containsExactly(1L, 1L, 0L);
    assertThat(rig.counts().get("one")).containsOnlyKeys(id("a.log#L1"));
    assertThat(importAll().result().missing()).isZero();
  }

  @Test
  void aRotationCountsNothingTwiceEvenIfTheNewestFileIsSkipped() throws IOException {
    writeAt(1, "app.log.1", "one");
    writeAt(2, "app.log", "two");
    importAll();
    move("app.log.1", "app.log.2");
    move("app.log", "app.log.1");
    writeAt(3, "app.log", "thé");

    importAll();

    assertThat(rig.counts())
        .isEqualTo(Map.of("one", Map.of(id("app.log.2"), 1), "two", Map.of(id("app.log.1"), 1)));
  }

  @Test
  void aLogThatWasCopiedAndTruncatedLosesItsOldLinesThoughItsFirstIsHalfWritten()
      throws IOException {
    String old = "{\"say\":\"one\"}\n";
    writeAt(1, "a.jsonl", old);
    writeAt(1, "a-1.jsonl", old);
    importAll();
    writeAt(2, "a.jsonl", "{\"say\":\"tw");

    importAll();
    assertThat(rig.counts()).isEqualTo(Map.of("one", Map.of(id("a-1.jsonl#L1"), 1)));

    Files.writeString(rig.inputs.resolve("a.jsonl"), "o\"}\n", StandardOpenOption.APPEND);
    importAll();
    assertThat(rig.counts().get("two")).containsOnlyKeys(id("a.jsonl#L1"));
  }

  @Test
  void aFileIsStillKnownAfterOneOfItsLinesWasDeleted() throws IOException {
    writeAt(1, "a.log", "one\ntwo");
    rig.importInputs(Rig.by(ReadOptions.Unit.LINE));
    rig.await(
        rig.service.delete(
            IndexName.DEFAULT, new Selector(List.of(id("a.log#L1")), List.of(), List.of())));
    move("a.log", "b.log");

    rig.importInputs(Rig.by(ReadOptions.Unit.LINE));

    assertThat(rig.counts().get("two")).containsOnlyKeys(id("b.log#L2"));
  }

  @Test
  void aFileIsKnownByItsContentAndNotByItsLengthAndTime() throws IOException {
    String banner = "banner\n".repeat(400);
    writeAt(1, "a", banner + "one\n" + banner);
    writeAt(1, "x", banner + "six\n" + banner);
    importAll();
    move("a", "c");
    Files.delete(rig.inputs.resolve("x"));
    writeAt(1, "b", banner + "two\n" + banner);

    assertThat(importAll().result().missing()).isEqualTo(1);
    assertThat(rig.counts().get("one")).containsOnlyKeys(id("c"));
    assertThat(rig.counts().get("six")).containsOnlyKeys(id("x"));
  }

  @Test
  void aFileThatTookAnothersPlaceIsReadEvenWithItsLengthAndTime() throws IOException {
    writeAt(1, "a", "one");
    writeAt(1, "b", "two");
    importAll();
    writeAt(1, "new/a", "six");
    writeAt(1, "new/b", "two");
    for (String name : List.of("a", "b")) {
      Files.move(
          rig.inputs.resolve("new/" + name),
          rig.inputs.resolve(name),
          StandardCopyOption.REPLACE_EXISTING);
    }

    assertThat(importAll().result().unchanged()).isEqualTo(1);
    assertThat(rig.counts()).containsOnlyKeys("six", "two");
  }

  @Test
  void aFewWordsThatStartAnotherFileAreNoRename() throws IOException {
    writeAt(1, "a", "one");
    importAll();
    writeAt(2, "b", "one more");
    Files.delete(rig.inputs.resolve("a"));

    assertThat(importAll().result().missing()).isEqualTo(1);
  }

  @Test
  void onlyWhatWasAddedIsReadAndAHalfLineIsReplaced() throws IOException {
    writeAt(1, "a.log", "one\ntwo\nthr");
    rig.importInputs(Rig.by(ReadOptions.Unit.LINE));
    Files.writeString(rig.inputs.resolve("a.log"), "ee\nfour\n", StandardOpenOption.APPEND);

    assertThat(rig.importInputs(Rig.by(ReadOptions.Unit.LINE)).result())
        .extracting(JobResult::documents, JobResult::replaced)
        .containsExactly(2L, 1L);
    assertThat(rig.counts()).containsOnlyKeys("one", "two", "three", "four");
    assertThat(rig.counts().get("four")).containsOnlyKeys(id("a.log#L4"));
  }

  /** A file of 33 MiB is more than an import checks without a reason. */
  @ParameterizedTest
  @CsvSource({"2, 1, 0, 1", "33, 0, 0, 1", "33, 3000000, 0, 1", "33, 1, 0, -1", "33, 1, 25, 1"})
  void anEditInTheMiddleOfALargeFileIsSeen(
      int mebibytes, int addedBytes, int hoursAgo, int secondsLater) throws IOException {
    editAfterAnImport(
        mebibytes,
        addedBytes,
        Instant.now().minus(Duration.ofHours(hoursAgo)),
        Duration.ofSeconds(secondsLater));

    rig.importInputs(Rig.by(ReadOptions.Unit.LINE));

    assertThat(rig.counts()).containsOnlyKeys("first", "new");
  }

  @Test
  void anotherLargeFileInThePlaceOfOneThatSeemsToHaveGrownIsCheckedInFull() throws IOException {
    editAfterAnImport(33, 1, Instant.now(), Duration.ofSeconds(1));
    Files.copy(
        rig.inputs.resolve("a.log"),
        rig.inputs.resolve("copy"),
        StandardCopyOption.COPY_ATTRIBUTES);
    Files.delete(rig.inputs.resolve("a.log"));
    move("copy", "a.log");

    rig.importInputs(Rig.by(ReadOptions.Unit.LINE));

    assertThat(rig.counts()).containsOnlyKeys("first", "new");
  }

  @Test
  void anEditThatAQuickCheckMissedIsSeenADayLater() throws IOException {
    Instant almostADayAgo = Instant.now().minus(Duration.ofDays(1)).plusSeconds(5);
    editAfterAnImport(33, 1, almostADayAgo, Duration.ofMillis(1));

    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> {
              rig.importInputs(Rig.by(ReadOptions.Unit.LINE));
              assertThat(rig.counts()).containsOnlyKeys("first", "new");
            });
  }

  /**
   * The time of an open file on HDFS stands still. Such a file must not be read whole in every
   * pass.
   */
  @Test
  void aGrowingFileWhoseTimeStandsStillIsSparedTheFullCheck() throws IOException {
    editAfterAnImport(33, 1, Instant.now().minus(Duration.ofDays(2)), Duration.ZERO);

    assertThat(rig.importInputs(Rig.by(ReadOptions.Unit.LINE)).result().replaced()).isZero();
    assertThat(rig.importInputs(Rig.by(ReadOptions.Unit.LINE)).result().unchanged()).isOne();
  }

  private void editAfterAnImport(int mebibytes, int addedBytes, Instant writtenAt, Duration later)
      throws IOException {
    String half = (" ".repeat(1023) + "\n").repeat(mebibytes * 512);
    String text = "first\n" + half + "old\n" + half;
    Path log = rig.inputs.resolve("a.log");
    Files.setLastModifiedTime(Files.writeString(log, text), FileTime.from(writtenAt));
    rig.importInputs(Rig.by(ReadOptions.Unit.LINE));
    Files.writeString(log, text.replace("old", "new") + "\n".repeat(addedBytes));
    Files.setLastModifiedTime(log, FileTime.from(writtenAt.plus(later)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLogThatGrewAndWasCompressedCountsOnce(boolean isImportedMeanwhile) throws IOException {
    writeAt(1, "a.log", "one\n");
    rig.importInputs(Rig.by(ReadOptions.Unit.LINE));
    writeAt(2, "a.log", "one\ntwo\n");
    gzip("a.log", "a.log.gz");
    if (isImportedMeanwhile) {
      rig.importInputs(Rig.by(ReadOptions.Unit.LINE));
    }
    Files.delete(rig.inputs.resolve("a.log"));

    assertThat(rig.importInputs(Rig.by(ReadOptions.Unit.LINE)).result().missing()).isZero();
    assertThat(rig.counts())
        .isEqualTo(
            Map.of("one", Map.of(id("a.log.gz#L1"), 1), "two", Map.of(id("a.log.gz#L2"), 1)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCopyThatAnImportCaughtHalfwayThroughARotationCountsOnce(boolean isCompressedByThen)
      throws IOException {
    writeAt(1, "a.log", "one\n");
    if (isCompressedByThen) {
      Files.move(rig.inputs.resolve("a.log"), rig.inputs.resolve("a.log.1"));
      gzip("a.log.1", "a.log.1.gz");
    } else {
      writeAt(2, "a.log.1", "one\n");
    }
    rig.importInputs(Rig.by(ReadOptions.Unit.LINE));
    writeAt(3, "a.log", "two\n");
    gzip("a.log.1", "a.log.2.gz");
    Files.delete(rig.inputs.resolve("a.log.1"));
    Files.deleteIfExists(rig.inputs.resolve("a.log.1.gz"));

    assertThat(rig.importInputs(Rig.by(ReadOptions.Unit.LINE)).result().missing()).isZero();
    assertThat(rig.counts().get("one")).containsOnlyKeys(id("a.log.2.gz#L1"));
  }

  private void gzip(String name, String compressed) throws IOException {
    try (var out = new GZIPOutputStream(Files.newOutputStream(rig.inputs.resolve(compressed)))) {
      Files.copy(rig.inputs.resolve(name), out);
    }
  }

  @Test
  void aFileThatWasMovedInFromAnotherPathCountsOnce() throws IOException {
    List<String> names = List.of("moved", "grown", "packed", "copied", "deleted");
    for (String name : names) {
      writeAt(1, "live/" + name + ".log", "2026-12-02 10:00:00 INFO " + name + "\n");
    }
    importPath("live", false);

    writeAt(1, "old/copied.log", "2026-12-02 10:00:00 INFO copied\n");
    writeAt(1, "old/alike.log", "2026-12-02 10:00:00 INFO another\n");
    move("live/moved.log", "old/1.log");
    move("live/grown.log", "old/2.log");
    writeAt(2, "old/2.log", "2026-12-02 10:00:00 INFO grown\n  at more\n");
    gzip("live/packed.log", "old/packed.log.gz");
    Files.delete(rig.inputs.resolve("live/packed.log"));
    Files.delete(rig.inputs.resolve("live/deleted.log"));
    JobResult result = importPath("old", false);

    assertThat(result.replaced()).isEqualTo(3);
    assertThat(result.missing()).isZero();
    assertThat(rig.counts().get("info"))
        .containsOnlyKeys(
            id("live/copied.log#L1"),
            id("live/deleted.log#L1"),
            id("old/1.log#L1"),
            id("old/2.log#L1"),
            id("old/alike.log#L1"),
            id("old/copied.log#L1"),
            id("old/packed.log.gz#L1"));
    assertThat(importPath("live", false).missing()).isOne();
  }

  @Test
  void onlyWhatThePathsMeanCanBeMissing() throws IOException {
    for (String name : List.of("a[1]/x", "a1/x", "b.log", "c.log", "d.txt", ".hive-staging_1/x")) {
      writeAt(1, name, "one");
    }
    importPath("", true);
    Files.delete(rig.inputs.resolve("c.log"));
    Files.delete(rig.inputs.resolve("d.txt"));

    assertThat(importPath("a[1]", false).missing()).isZero();
    assertThat(importPath("*.log", false).missing()).isEqualTo(1);
    assertThat(importPath("", false).missing()).isEqualTo(2);
  }

  @Test
  void stagingNamesAreReadOnlyWhenAskedFor() throws IOException {
    for (String name :
        List.of(
            ".hive-staging_1/x",
            ".spark-staging-1/x",
            ".part-0-0.inprogress.1f",
            "FlumeData.1700000000000.tmp",
            "_index.md",
            ".profile",
            "notes.tmp",
            "_SUCCESS")) {
      writeAt(1, name, "one");
    }

    assertThat(importPath("", false))
        .extracting(JobResult::documents, JobResult::hidden)
        .containsExactly(3L, 4L);
    assertThat(importPath("", true))
        .extracting(JobResult::documents, JobResult::hidden)
        .containsExactly(4L, 0L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "d*/a.log; d1/a.log d2/a.log d[1]/a.log",
        "d[1]; d1/a.log d1/x/a.log",
        "d\\[1\\]/*.log; d[1]/a.log",
        "{d1/x,d2}/; d1/x/a.log d2/a.log",
        "*.log; top.log"
      })
  void whatAGlobDeletedIsImportedAgain(String glob, String selected) throws IOException {
    List<String> names =
        List.of("d1/a.log", "d1/x/a.log", "d2/a.log", "d[1]/a.log", "top.log", "[a");
    for (String name : names) {
      writeAt(1, name, "one");
    }
    importAll();
    List<String> gone = List.of(selected.split(" ", -1));

    rig.await(
        rig.service.delete(
            IndexName.DEFAULT,
            new Selector(
                List.of(), List.of(), new Sources(List.of(), List.of(id(glob))), List.of(), null)));

    assertThat(rig.counts().get("one"))
        .containsOnlyKeys(
            names.stream().filter(name -> !gone.contains(name)).map(this::id).toList());
    assertThat(importAll().result().documents()).isEqualTo(gone.size());
  }

  @CanIgnoreReturnValue
  private JobResult importPath(String path, boolean hidden) throws IOException {
    return rig.await(
            rig.service.importPaths(
                Rig.reading(ReadOptions.DEFAULTS), List.of(id(path)), hidden, false))
        .result();
  }

  private void writeAt(int second, String name, String text) throws IOException {
    Path file = rig.inputs.resolve(name);
    Files.createDirectories(file.getParent());
    write(name, text);
    Files.setLastModifiedTime(file, FileTime.fromMillis(1000L * second));
  }

  private void move(String from, String to) throws IOException {
    Files.move(rig.inputs.resolve(from), rig.inputs.resolve(to));
  }

  @Test
  void whatIsSkippedUnderTheNewNameStaysUnderTheOld() throws IOException {
    zip(Map.of("1.txt", "plain", "2.txt", "café"));
    rig.retry(importAll(), "ISO-8859-1");
    move("z.zip", "b.zip");

    JobView renamed = importAll();
    assertThat(renamed.result().missing()).isEqualTo(1);
    assertThat(rig.counts())
        .isEqualTo(
            Map.of("plain", Map.of(id("b.zip!/1.txt"), 1), "café", Map.of(id("z.zip!/2.txt"), 1)));

    rig.retry(renamed, "ISO-8859-1");
    assertThat(rig.counts().get("café")).containsOnlyKeys(id("b.zip!/2.txt"));
  }

  @Test
  void anEventWhoseFirstLineIsSkippedUnderTheNewNameCountsOnce() throws IOException {
    String start = "2026-12-02 10:00:00 ERROR ";
    write(
        "a.log",
        start + "one\n" + start + "café\n  at trace\n" + start + "thé\n" + start + "two\n");
    rig.retry(importAll(), "ISO-8859-1");
    move("a.log", "b.log");

    JobView renamed = importAll();
    assertThat(rig.counts().get("trace")).containsOnlyKeys(id("b.log#L3"));
    assertThat(rig.counts().get("thé")).containsOnlyKeys(id("a.log#L4"));

    rig.retry(renamed, "ISO-8859-1");
    assertThat(rig.counts().get("trace")).containsOnlyKeys(id("b.log#L2"));
    assertThat(rig.counts().get("error"))
        .containsOnlyKeys(id("b.log#L1"), id("b.log#L2"), id("b.log#L4"), id("b.log#L5"));
  }

  @Test
  void aMendedLastLineStaysWhenItsFileGrowsAndIsRenamed() throws IOException {
    write("a.log", "one\ncafé\n");
    rig.retry(rig.importInputs(Rig.by(ReadOptions.Unit.LINE)), "ISO-8859-1");
    move("a.log", "b.log");
    Files.writeString(rig.inputs.resolve("b.log"), "two\n", StandardOpenOption.APPEND);

    rig.importInputs(Rig.by(ReadOptions.Unit.LINE));

    assertThat(rig.counts().get("café")).containsOnlyKeys(id("a.log#L2"));
  }

  @Test
  void aFileThatLeftALineUnderItsFirstNameCountsOnceUnderItsThird() throws IOException {
    write("a.log", "one\ncafé\n");
    rig.retry(rig.importInputs(Rig.by(ReadOptions.Unit.LINE)), "ISO-8859-1");
    move("a.log", "b.log");
    rig.importInputs(Rig.by(ReadOptions.Unit.LINE));
    move("b.log", "c.log");

    JobView renamed = rig.importInputs(Rig.by(ReadOptions.Unit.LINE));
    assertThat(renamed.result().missing()).isOne();
    assertThat(rig.counts().get("one")).containsOnlyKeys(id("c.log#L1"));

    rig.retry(renamed, "ISO-8859-1");
    assertThat(rig.counts().get("café")).containsOnlyKeys(id("c.log#L2"));
  }

  @ParameterizedTest
  @CsvSource({"a.jsonl, day2.jsonl", "z.jsonl, day2.jsonl", "z.jsonl, b.jsonl", "a.jsonl, b.jsonl"})
  void aRenameDoesNotBringBackAReplacedRecord(String first, String second) throws IOException {
    writeAt(1, "day1.jsonl", "{'id':1,'t':'old'}\n{'id':2,'t':'kept'}".replace('\'', '"'));
    importById();
    writeAt(2, "day2.jsonl", "{'id':1,'t':'new'}".replace('\'', '"'));
    importById();
    move("day1.jsonl", first);
    move("day2.jsonl", second);

    assertThat(importById().result().skipped()).isZero();
    assertThat(rig.counts()).isEqualTo(Map.of("new", Map.of("1", 1), "kept", Map.of("2", 1)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"run[1]/", "run[1]"})
  void aRepeatedDeleteDoesNotBecomeAGlob(String prefix) throws IOException {
    writeAt(1, "run[1]/a.log", "one");
    writeAt(2, "run1/b.log", "one");
    importAll();
    Selector selector = new Selector(List.of(), List.of(), List.of(id(prefix)));
    rig.await(rig.service.delete(IndexName.DEFAULT, selector));
    rig.upload(Map.of("other", "two"));

    assertThatThrownBy(() -> rig.service.delete(IndexName.DEFAULT, selector))
        .hasMessageContaining("sourceGlob");
    assertThat(rig.counts().get("one")).containsOnlyKeys(id("run1/b.log"));
  }
}
