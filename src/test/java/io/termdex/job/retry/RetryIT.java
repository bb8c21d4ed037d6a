package io.termdex.job.retry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.RefusedException;
import io.termdex.index.draft.Selector;
import io.termdex.index.manifest.IndexName;
import io.termdex.input.UploadedFile;
import io.termdex.job.AddOptions;
import io.termdex.job.ImportFixture;
import io.termdex.job.Rig;
import io.termdex.job.store.JobStore;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import io.termdex.source.document.ReadOptions;
import io.termdex.storage.StorageWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

class RetryIT extends ImportFixture {
  @Test
  void aRetryReadsOnlyWhatWasSkippedAndTheNextImportLeavesItSo() throws IOException {
    write("a.txt", "café");
    Files.writeString(rig.inputs.resolve("b.txt"), "naïve");
    zip(Map.of("latin.txt", "thé", "plain.txt", "tea"));
    JobView partial = importAll();

    JobView retry = rig.await(rig.service.retry(partial.id(), "ISO-8859-1", List.of()));

    assertThat(retry.result().documents()).isEqualTo(2);
    assertThat(importAll().result().unchanged()).isEqualTo(3);
    assertThat(rig.counts()).containsOnlyKeys("café", "naïve", "thé", "tea");
    assertThatThrownBy(() -> rig.service.retry(retry.id(), null, List.of()))
        .hasMessageContaining("succeeded");
  }

  @Test
  void aRetryLeavesOutWhatLaterJobsWroteOrDeleted() throws IOException {
    for (String name : List.of("a.txt", "b.txt", "c.txt")) {
      write(name, "thé");
    }
    JobView failed = importAll();
    rig.upload(Map.of(id("a.txt"), "newer", "unrelated", "other"));
    deleteSource(id("b.txt"));

    assertRefused(failed, id("a.txt"));
    assertRefused(failed, id("b.txt"));
    assertThat(rig.retry(failed, "ISO-8859-1").state()).isEqualTo(JobState.SUCCEEDED);

    assertThat(rig.counts()).containsOnlyKeys("newer", "other", "thé");
    assertThat(rig.counts().get("thé")).containsOnlyKeys(id("c.txt"));
    assertRefused(failed);
  }

  @Test
  void aRetrysMendedFilesAreListedAfterTheFirstJobHasExpired() throws IOException {
    write("a.txt", "thé");
    write("b.txt", "café");
    JobView first = importAll();
    write("a.txt", "tea");
    JobView retry = rig.retry(first, null);
    assertThat(rig.history.mended(first.id())).containsExactly(id("a.txt"));
    expire(rig, first);
    assertThat(rig.history.mended(retry.id())).isEmpty();

    write("b.txt", "coffee");
    importAll();

    assertThat(rig.history.mended(retry.id())).containsExactly(id("b.txt"));
  }

  @Test
  void anUploadThatIsSkippedAgainIsNotMended() throws IOException {
    Map<String, String> files = Map.of("a.txt", "tea", "b.txt", "\0\1binary");
    JobView first = rig.upload(files);
    rig.upload(files);
    assertThat(rig.history.mended(first.id())).isEmpty();

    rig.upload(Map.of("b.txt", ""));
    assertThat(rig.history.mended(first.id())).containsExactly("b.txt");
  }

  @Test
  void onlyTheRetriedEntryOfAnArchiveIsMended() throws IOException {
    Map<String, String> entries = new TreeMap<>();
    for (int n = 0; n < 6; n++) {
      entries.put(n + ".txt", n % 2 == 0 ? "tea" : "thé");
    }
    zip(entries);
    JobView partial = importAll();
    rig.retry(partial, "ISO-8859-1", id("z.zip!/1.txt"));

    assertThat(rig.history.mended(partial.id())).containsExactly(id("z.zip!/1.txt"));
  }

  @Test
  void aDeletedRecordStaysDeleted() throws IOException {
    JobView partial = rig.upload(Map.of("a.jsonl", "{\"id\": 1, \"text\": \"old\"}\n{broken"));
    rig.upload(Map.of("b.jsonl", "{\"id\": 1, \"text\": \"new\"}"));
    deleteSource("b.jsonl");

    assertRefused(partial);
    assertThat(rig.counts()).isEmpty();
  }

  @Test
  void recordsThatNoNameGaveAwayFailTheRetry(@TempDir Path home) throws IOException {
    JobView failed = cancelledZipUpload(home, Map.of("a.jsonl", "{\"id\": 1, \"text\": \"old\"}"));
    rig.upload(Map.of("b.jsonl", "{\"id\": 1, \"text\": \"new\"}"));

    assertThat(rig.retry(failed, null).error().code()).isEqualTo("not_retryable");
    assertThat(rig.counts()).containsOnlyKeys("new");
  }

  @Test
  void eachFileGetsItsOwnCharset() throws IOException {
    write("latin.txt", "café");
    Files.writeString(rig.inputs.resolve("chinese.txt"), "索", Charset.forName("GBK"));
    JobView failed = importAll();

    rig.retry(failed, "GBK", id("chinese.txt"));
    rig.retry(failed, "windows-1252");

    assertThat(rig.counts()).containsOnlyKeys("café", "索");
    assertThatThrownBy(() -> rig.retry(failed, "GBK", "other.txt"))
        .hasMessageContaining("skipped no file 'other.txt'");
  }

  @Test
  void aJobThatWasStillWaitingCountsAsLater(@TempDir Path home) throws IOException {
    try (Rig paused = new Rig(home, settings -> settings.paused = true)) {
      JobView cancelled = paused.service.cancel(paused.submit(Map.of("a", "old")).id());
      paused.submit(Map.of("r.jsonl", "{\"id\": \"a\", \"text\": \"new\"}"));
      JobView retry = paused.service.retry(cancelled.id(), null, List.of());
      paused.resume();

      assertThat(paused.await(retry).error().code()).isEqualTo("not_retryable");
      assertThat(paused.counts()).containsOnlyKeys("new");
    }
  }

  @Test
  void aRetryFailsIfItsHistoryExpiresWhileItWaits(@TempDir Path home) throws IOException {
    try (Rig paused = new Rig(home, settings -> settings.paused = true)) {
      JobView cancelled = paused.service.cancel(paused.submit(Map.of("a", "one")).id());
      JobView retry = paused.service.retry(cancelled.id(), null, List.of());
      expire(paused, cancelled);
      paused.resume();

      assertThat(paused.await(retry).error().code()).isEqualTo("not_retryable");
      assertThat(paused.counts()).isEmpty();
    }
  }

  @Test
  void aRetryDoesNotRefillASourceThatALaterJobEmptied(@TempDir Path home) throws IOException {
    AddOptions byLine = Rig.reading(Rig.by(ReadOptions.Unit.LINE));
    try (Rig paused = new Rig(home, settings -> settings.paused = true)) {
      JobView first =
          paused.service.cancel(
              paused.submit(byLine, Map.of("a.log", "old", "b.log", "kept")).id());
      paused.resume();
      paused.await(paused.submit(byLine, Map.of("a.log", "\n")));

      paused.retry(first, null);

      assertThat(paused.counts()).containsOnlyKeys("kept");
    }
  }

  @Test
  void aChainOfRetriesRemembersADeletion(@TempDir Path home) throws IOException {
    JobView failed = cancelledZipUpload(home, Map.of("r.jsonl", "{\"id\": 1, \"text\": \"thé\"}"));
    rig.await(
        rig.service.delete(IndexName.DEFAULT, new Selector(List.of("1"), List.of(), List.of())));
    assertRefused(rig.retry(failed, null));
  }

  @Test
  void aDeletedEntryStaysDeletedWhateverItsNameWasReadAs() throws IOException {
    zip(Map.of("é.txt", "tea"));
    JobView failed = importAll();
    rig.retry(failed, "ISO-8859-1");
    rig.await(
        rig.service.delete(
            IndexName.DEFAULT, new Selector(List.of(id("z.zip!/é.txt")), List.of(), List.of())));

    assertRefused(failed);
  }

  @Test
  void aLaterRecordWithTheIdOfALineStays() throws IOException {
    write("a.log", "thé");
    JobView failed = rig.importInputs(Rig.by(ReadOptions.Unit.LINE));
    rig.upload(Map.of("r.jsonl", "{\"id\": \"%s#L1\", \"text\": \"new\"}".formatted(id("a.log"))));

    assertThat(rig.retry(failed, "ISO-8859-1").error().code()).isEqualTo("not_retryable");
    assertThat(rig.counts()).containsOnlyKeys("new");
  }

  @Test
  void recordsFromAPathCanBeRetriedAfterOtherJobs() throws IOException {
    write("a.jsonl", "{\"id\": 1, \"text\": \"thé\"}");
    JobView failed = importAll();
    rig.upload(Map.of("b.jsonl", "{\"id\": 1, \"text\": \"new\"}"));

    rig.retry(failed, "ISO-8859-1");

    assertThat(rig.counts()).containsOnlyKeys("1", "thé", "new");
  }

  /** Starts a new service, since only a paused one is sure to cancel a job in time. */
  private JobView cancelledZipUpload(Path home, Map<String, String> entries) throws IOException {
    rig.close();
    rig = new Rig(home, settings -> settings.paused = true);
    zip(entries);
    var zip =
        new UploadedFile(
            "z.zip", new ByteArrayInputStream(Files.readAllBytes(rig.inputs.resolve("z.zip"))));
    JobView job =
        rig.service.upload(Rig.reading(ReadOptions.DEFAULTS), Rig.oneByOne(Stream.of(zip)));
    rig.service.cancel(job.id());
    rig.resume();
    return job;
  }

  private void assertRefused(JobView job, String... documents) {
    assertThatThrownBy(() -> rig.retry(job, "ISO-8859-1", documents))
        .isInstanceOfSatisfying(
            RefusedException.class,
            refusal -> assertThat(refusal.code()).isEqualTo("not_retryable"))
        .hasMessageContaining("again");
  }

  private static void expire(Rig rig, JobView... jobs) throws IOException {
    for (JobView job : jobs) {
      Path folder = Path.of(rig.storage.uri(JobStore.folder(job.id())));
      FileSystemUtils.deleteRecursively(folder);
    }
  }

  @CanIgnoreReturnValue
  private JobView deleteSource(String name) throws IOException {
    Selector selector = new Selector(List.of(), List.of(name), List.of());
    return rig.await(rig.service.delete(IndexName.DEFAULT, selector));
  }

  @Test
  void itsCharsetSparesAFileThatWasSkippedForAnotherCause() throws IOException {
    Files.writeString(rig.inputs.resolve("a.jsonl"), "{\"text\": \"naïve\"}\n{broken");
    write("b.txt", "café");

    rig.await(rig.service.retry(importAll().id(), "ISO-8859-1", List.of()));

    assertThat(rig.counts()).containsOnlyKeys("naïve", "café");
  }

  @Test
  void aRecordThatLostToALaterFileLosesAgain() throws IOException {
    write("1.jsonl", "{\"id\": \"x\", \"text\": \"old\"}\n{broken");
    write("2.jsonl", "{\"id\": \"x\", \"text\": \"new\"}");
    write("3.jsonl", "{\"id\": \"y\", \"text\": \"first\"}");
    write("4.jsonl", "{\"id\": \"y\", \"text\": \"dernière\"}");

    rig.await(rig.service.retry(importById().id(), "ISO-8859-1", List.of()));

    assertThat(rig.counts()).containsOnlyKeys("new", "dernière");
  }

  @Test
  void anEntryIsTheSameWhateverCharsetItsNameWasReadIn() throws IOException {
    zip(Map.of("é.txt", "tea", "plain.txt", "one"));
    JobView partial = importAll();

    rig.await(rig.service.retry(partial.id(), "ISO-8859-1", List.of()));
    assertThat(rig.counts().get("tea")).containsOnlyKeys(id("z.zip!/é.txt"));

    zip(Map.of("é.txt", "skipped", "plain.txt", "two"));
    importAll();
    assertThat(rig.counts()).containsOnlyKeys("tea", "two");
  }

  @Test
  void anInlineDocumentIsReplacedByAnEmptyOneButNotByASkippedOne() throws IOException {
    addLines(Map.of("emptied", "one", "skipped", "two"));

    JobView partial =
        addLines(Map.of("emptied", "", "skipped", "x".repeat(Rig.LINE_BYTES + 1), "new", "three"));

    assertThat(rig.counts()).containsOnlyKeys("two", "three");
    assertThat(rig.await(rig.service.retry(partial.id(), null, List.of())).skipped())
        .map(JobView.Skipped::document)
        .containsExactly("skipped#L1");
  }

  @Test
  void wholeInlineDocumentsReplaceTheirSourcesWithoutBeingReadAgain(@TempDir Path home)
      throws IOException {
    rig.close();
    rig = new Rig(home, settings -> settings.writer = real -> losingUploadsOnceBuilt(real, home));
    rig.await(
        rig.submit(Rig.reading(Rig.by(ReadOptions.Unit.LINE)), Map.of("a", "one", "b", "two")));

    JobView job = addInline(ReadOptions.DEFAULTS, Map.of("a", "three", "b", ""));

    assertThat(job.state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(rig.counts()).containsOnlyKeys("three");
  }

  private static StorageWriter losingUploadsOnceBuilt(StorageWriter real, Path home) {
    return onceBuilt(
        real,
        () -> {
          try (Stream<Path> files = Files.walk(home.resolve("data").resolve(JobStore.JOBS))) {
            for (Path uploads : files.filter(file -> file.endsWith("uploads")).toList()) {
              Files.delete(uploads);
            }
          }
        });
  }

  private JobView addLines(Map<String, String> textsById) throws IOException {
    return addInline(Rig.by(ReadOptions.Unit.LINE), textsById);
  }

  private JobView addInline(ReadOptions options, Map<String, String> textsById) throws IOException {
    return rig.await(
        rig.service.addInline(
            Rig.reading(options),
            Rig.oneByOne(
                textsById.entrySet().stream()
                    .map(
                        entry ->
                            Rig.inline(entry.getKey(), entry.getValue().getBytes(ISO_8859_1))))));
  }
}
