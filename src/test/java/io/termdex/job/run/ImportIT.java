package io.termdex.job.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.Page;
import io.termdex.index.draft.Selector;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.JobResult;
import io.termdex.job.ImportFixture;
import io.termdex.job.Rig;
import io.termdex.job.view.JobView;
import io.termdex.source.document.ReadOptions;
import io.termdex.value.Conventions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Importing a folder again and again. */
class ImportIT extends ImportFixture {
  @Test
  void onlyWhatChangedIsReadAgain() throws IOException {
    write("a.txt", "one");
    write("b.txt", "two");
    long generation = importAll().result().generation();

    assertThat(importAll().result())
        .isEqualTo(new JobResult(0, 0, 0, 2, 0, 0, 0, 0, 0, Map.of(), List.of(), generation));

    write("b.txt", "three");
    write("c.txt", "four");
    assertThat(importAll().result())
        .isEqualTo(
            new JobResult(
                2, 1, 0, 1, 0, 0, 0, 2, 0, Map.of("text", 2L), List.of(), generation + 1));
    assertThat(rig.counts()).containsOnlyKeys("one", "three", "four");
    assertThat(rig.importInputs(Rig.by(ReadOptions.Unit.LINE)).result().replaced()).isEqualTo(3);
  }

  @Test
  void whatWasDeletedComesBack() throws IOException {
    write("a.txt", "one");
    write("b.txt", "two");
    write("c.txt", "three");
    importAll();

    Selector two = new Selector(List.of(id("a.txt")), List.of(id("b.txt")), List.of());

    assertThat(rig.await(rig.service.delete(IndexName.DEFAULT, two)).result().deleted())
        .isEqualTo(2);
    assertThat(importAll().result().unchanged()).isEqualTo(1);
    assertThat(rig.counts()).containsOnlyKeys("one", "two", "three");
  }

  @Test
  void aRecordThatALaterFileReplacedDoesNotComeBack() throws IOException {

    write("1.jsonl", "{\"id\": \"x\", \"text\": \"old\"}");
    importById();
    write("2.jsonl", "{\"id\": \"x\", \"text\": \"new\"}");
    importById();

    assertThat(importById().result().unchanged()).isEqualTo(2);
    assertThat(rig.counts()).containsOnlyKeys("new");
  }

  @Test
  void idsThatStartAgainInEachFileReplaceNothing() throws IOException {
    write("1.jsonl", "{\"id\": 7, \"text\": \"monday\"}");
    write("2.jsonl", "{\"id\": 7, \"text\": \"tuesday\"}");
    importAll();
    rig.await(
        rig.submit(
            Rig.reading(new ReadOptions(null, null, "none", List.of(), "")),
            Map.of("3.jsonl", "{\"id\": 7}", "4.txt", "7")));

    assertThat(rig.counts().get("7"))
        .containsOnlyKeys(id("1.jsonl#L1"), id("2.jsonl#L1"), "3.jsonl#L1", "4.txt");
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

  @Test
  void forceReadsUnchangedFilesAndLeavesThemUnchanged() throws IOException {
    write("a.txt", "one");
    importAll();

    JobResult forced =
        rig.await(
                rig.service.importPaths(
                    Rig.reading(ReadOptions.DEFAULTS), List.of(rig.inputs.toString()), false, true))
            .result();

    assertThat(List.of(forced.documents(), forced.replaced(), forced.unchanged()))
        .containsExactly(1L, 1L, 0L);
    assertThat(importAll().result().unchanged()).isEqualTo(1);
  }

  @Test
  void anotherPatternReadsFilesAgain() throws IOException {
    write("a.txt", "one");
    List<Long> unchanged = new ArrayList<>();
    for (String pattern : List.of("(?<a>o)", "(?<a>o)", "(?<b>o)")) {
      var options =
          new ReadOptions(
              null,
              null,
              null,
              List.of(),
              "",
              null,
              List.of(),
              pattern,
              null,
              null,
              Conventions.NONE);
      unchanged.add(rig.importInputs(options).result().unchanged());
    }
    assertThat(unchanged).containsExactly(0L, 1L, 0L);
  }
}
