package io.termdex.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.index.IndexName;
import io.termdex.index.Selector;
import io.termdex.source.InlineDocument;
import io.termdex.source.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RetryTest extends ImportFixture {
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
  void itsCharsetSparesAFileThatWasSkippedForAnotherCause() throws IOException {
    Files.writeString(rig.inputs.resolve("a.jsonl"), "{\"text\": \"naïve\"}\n{broken");
    write("b.txt", "café");

    rig.await(rig.service.retry(importAll().id(), "ISO-8859-1"));

    assertThat(rig.counts()).containsOnlyKeys("naïve", "café");
  }

  @Test
  void aRecordThatLostToALaterFileLosesAgain() throws IOException {
    write("1.jsonl", "{\"id\": \"x\", \"text\": \"old\"}\n{broken");
    write("2.jsonl", "{\"id\": \"x\", \"text\": \"new\"}");
    write("3.jsonl", "{\"id\": \"y\", \"text\": \"first\"}");
    write("4.jsonl", "{\"id\": \"y\", \"text\": \"dernière\"}");

    rig.await(rig.service.retry(importAll().id(), "ISO-8859-1"));

    assertThat(rig.counts()).containsOnlyKeys("new", "dernière");
  }

  @Test
  void anEntryIsTheSameWhateverCharsetItsNameWasReadIn() throws IOException {
    zip(Map.of("é.txt", "tea", "plain.txt", "one"));
    JobView partial = importAll();

    rig.await(rig.service.retry(partial.id(), "KOI8-R"));
    rig.await(rig.service.retry(partial.id(), "ISO-8859-1"));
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
    assertThat(rig.await(rig.service.retry(partial.id(), null)).skipped())
        .map(JobView.Skipped::document)
        .containsExactly("skipped#L1");
  }

  private JobView addLines(Map<String, String> textsById) throws IOException {
    return rig.await(
        rig.service.addInline(
            Rig.reading(Rig.by(ReadOptions.Unit.LINE)),
            receiver -> {
              for (var entry : textsById.entrySet()) {
                byte[] text = entry.getValue().getBytes(ISO_8859_1);
                receiver.accept(
                    new InlineDocument(
                        entry.getKey(), text.length, new ByteArrayInputStream(text)));
              }
            }));
  }
}
