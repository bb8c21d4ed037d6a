package io.termdex.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.index.IndexName;
import io.termdex.index.JobResult;
import io.termdex.index.Selector;
import io.termdex.mapreduce.Capacity;
import io.termdex.source.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Importing a folder again and again, and retrying. Files are Latin-1, so "é" does not decode. */
class ImportTest {
  private Rig rig;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    rig = new Rig(home, settings -> settings.capacity = new Capacity(4, 1 << 20, 4096, 1));
  }

  @AfterEach
  void stop() throws IOException {
    rig.close();
  }

  @Test
  void onlyWhatChangedIsReadAgain() throws IOException {
    write("a.txt", "one");
    write("b.txt", "two");
    long generation = importAll().result().generation();

    assertThat(importAll().result()).isEqualTo(new JobResult(0, 0, 0, 2, 0, 0, 0, generation));

    write("b.txt", "three");
    write("c.txt", "four");
    assertThat(importAll().result()).isEqualTo(new JobResult(2, 1, 0, 1, 0, 2, 0, generation + 1));
    assertThat(rig.counts()).containsOnlyKeys("one", "three", "four");
    assertThat(rig.importInputs(Rig.by(ReadOptions.Unit.LINE)).result().replaced()).isEqualTo(3);
  }

  @Test
  void whatWasDeletedComesBack() throws IOException {
    write("a.txt", "one");
    write("b.txt", "two");
    write("c.txt", "three");
    importAll();
    String uri = rig.inputs.resolve("b.txt").toUri().toString();
    Selector two = new Selector(List.of(id("a.txt")), List.of(uri), List.of());

    assertThat(rig.await(rig.service.delete(IndexName.DEFAULT, two)).result().deleted())
        .isEqualTo(2);
    assertThat(importAll().result().unchanged()).isEqualTo(1);
    assertThat(rig.counts()).containsOnlyKeys("one", "two", "three");
  }

  @Test
  void aRecordThatALaterFileReplacedDoesNotComeBack() throws IOException {
    write("1.jsonl", "{\"id\": \"x\", \"text\": \"old\"}");
    importAll();
    write("2.jsonl", "{\"id\": \"x\", \"text\": \"new\"}");
    importAll();

    assertThat(importAll().result().unchanged()).isEqualTo(2);
    assertThat(rig.counts()).containsOnlyKeys("new");
  }

  @Test
  void theOlderVersionOfWhatIsSkippedStays() throws IOException {
    write("a.txt", "one");
    zip(Map.of("gone.txt", "two", "spoilt.txt", "three", "good.txt", "four"));
    importAll();
    write("a.txt", "word ".repeat(20_000) + "café");
    zip(Map.of("spoilt.txt", "thé", "good.txt", "five"));

    JobView job = importAll();

    assertThat(job.skipped())
        .map(JobView.Skipped::document)
        .containsExactly(id("a.txt"), id("z.zip!/spoilt.txt"));
    assertThat(rig.counts()).containsOnlyKeys("one", "three", "five");
  }

  @Test
  void aRetryReadsOnlyWhatWasSkippedAndTheNextImportLeavesItSo() throws IOException {
    write("a.txt", "café");
    Files.writeString(rig.inputs.resolve("b.txt"), "naïve");
    zip(Map.of("latin.txt", "thé", "plain.txt", "tea"));
    JobView partial = importAll();

    JobView retry = rig.await(rig.service.retry(partial.id(), "ISO-8859-1"));

    assertThat(retry.result().documents()).isEqualTo(2);
    assertThat(importAll().result().unchanged()).isEqualTo(3);
    assertThat(rig.counts()).containsOnlyKeys("café", "naïve", "thé", "tea");
    assertThatThrownBy(() -> rig.service.retry(retry.id(), null)).hasMessageContaining("succeeded");
  }

  @Test
  void aRetryYieldsToALaterJob() throws IOException {
    write("a.txt", "café");
    write("b.txt", "thé");
    JobView failed = importAll();
    rig.upload(Map.of(id("a.txt"), "newer"));

    JobView retry = rig.await(rig.service.retry(failed.id(), "ISO-8859-1"));

    assertThat(failed.state()).isEqualTo(JobState.FAILED);
    assertThat(retry.skipped()).map(JobView.Skipped::code).containsExactly("superseded");
    assertThat(rig.counts()).containsOnlyKeys("newer", "thé");
  }

  @Test
  void aRetryDoesNotBringBackWhatWasDeletedSinceButANewImportDoes() throws IOException {
    rig.upload(Map.of("other", "other"));
    deleteSource("b.txt");
    write("a.txt", "café");
    write("b.txt", "thé");
    JobView failed = importAll();
    deleteSource("a.txt");

    JobView retry = rig.await(rig.service.retry(failed.id(), "ISO-8859-1"));

    assertThat(retry.skipped()).map(JobView.Skipped::document).containsExactly(id("a.txt"));
    assertThat(retry.result().documents()).isEqualTo(1);
    assertThat(rig.counts()).containsOnlyKeys("other", "thé");
    rig.importInputs(ReadOptions.DEFAULTS.withCharset("ISO-8859-1"));
    assertThat(rig.counts()).containsOnlyKeys("other", "thé", "café");
  }

  private void deleteSource(String name) throws IOException {
    Selector selector = new Selector(List.of(), List.of(id(name)), List.of());
    rig.await(rig.service.delete(IndexName.DEFAULT, selector));
  }

  @Test
  void linesOfACutFileAreSkippedUnderTheirOwnNumbers() throws IOException {
    write("a.log", ("word\n".repeat(299) + "é\n").repeat(30));

    JobView job = rig.importInputs(Rig.by(ReadOptions.Unit.LINE));

    assertThat(job.result().documents()).isEqualTo(299 * 30);
    assertThat(job.skipped()).hasSize(20);
    Page<JobView.Skipped> first = rig.history.skipped(job.id(), 29, null);
    Page<JobView.Skipped> rest = rig.history.skipped(job.id(), 29, first.next());
    assertThat(rest.items()).map(JobView.Skipped::document).containsExactly(id("a.log#L9000"));
    assertThat(rest.next()).isNull();
  }

  private JobView importAll() throws IOException {
    return rig.importInputs(ReadOptions.DEFAULTS);
  }

  private String id(String name) {
    return "file:" + rig.inputs + "/" + name;
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(rig.inputs.resolve(name), text, ISO_8859_1);
  }

  private void zip(Map<String, String> entries) throws IOException {
    try (var zip = new ZipOutputStream(Files.newOutputStream(rig.inputs.resolve("z.zip")))) {
      for (var entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue().getBytes(ISO_8859_1));
      }
    }
  }
}
