package io.termdex.job.retry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.index.draft.Selector;
import io.termdex.index.manifest.IndexName;
import io.termdex.input.UploadedFile;
import io.termdex.job.Contents;
import io.termdex.job.ImportFixture;
import io.termdex.job.Rig;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.Skip;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A retry of a file that lost some lines. What is not in {@link #utf8} is written in Latin-1. */
class SkippedLinesIT extends ImportFixture {
  private static final ReadOptions BY_LINE = Rig.by(ReadOptions.Unit.LINE);
  private static final ReadOptions BY_ID = new ReadOptions(null, null, "id", List.of("t"), "");
  private static final String LATIN = "windows-1252";
  private static final String CYRILLIC = "windows-1251";

  @ParameterizedTest
  @CsvSource({
    "a.log, LINE, '', @, false",
    "a.log, LINE, '', @, true",
    "a.jsonl, RECORD, '', '{\"größe\": \"@\"}', false",
    "a.jsonl, RECORD, '', '{\"größe\": \"@\"}', true",
    "a.csv, RECORD, größe, @, false",
    "a.csv, RECORD, größe, @, true"
  })
  void goodLinesKeepTheirTextAndAreNotCounted(
      String name, ReadOptions.Unit unit, String header, String line, boolean isUploaded)
      throws IOException {
    String good = utf8(line.replace("@", "naïve") + "\n");
    write(
        name, utf8(header + "\n") + (good.repeat(9) + line.replace("@", "café") + "\n").repeat(10));
    // The name of a field that came out garbled would be missing from the record.
    List<String> fields = unit == ReadOptions.Unit.LINE ? List.of() : List.of("größe");
    JobView partial = add(isUploaded, name, new ReadOptions(unit, null, null, fields, ""));

    JobView retry = rig.retry(partial, LATIN);

    assertCounts(retry, 10, 0);
    assertThat(texts()).hasSize(100).containsOnly("naïve", "café");
    assertThat(rig.counts().get("café")).hasSize(10);
  }

  @Test
  void eachLineOfARowHasItsOwnEncoding() throws IOException {
    write("a.csv", "t\none\n" + utf8("\"naïve\n") + "café\"\n");

    assertCounts(rig.retry(rig.importInputs(Rig.by(ReadOptions.Unit.RECORD)), LATIN), 1, 0);
    assertThat(texts()).containsOnly("one", "naïve\ncafé");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEventIsMadeWholeWithEachLineInItsOwnEncoding(boolean isUploaded) throws IOException {
    String start = "2026-12-02 10:00:00 ERROR ";
    List<String> events =
        List.of(
            start + "über\n  at café\n  at señor",
            start + "naïve\n  at über",
            start + "café\n  at señor",
            start + "naïve\n  at café");
    write("a.log", utf8(String.join("\n", events) + "\n").replace(utf8("café"), "café"));
    JobView partial = add(isUploaded, "a.log", ReadOptions.DEFAULTS);

    assertCounts(rig.retry(partial, CYRILLIC), 3, 4);
    assertCounts(rig.retry(partial, LATIN), 3, 3);

    assertThat(texts()).containsExactlyInAnyOrderElementsOf(events);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void retriesAmongImportsEndWithEachEventOnce(int seed) throws IOException {
    Random random = new Random(seed);
    String start = "2026-12-02 10:00:00 ERROR ";
    String text = (start + "über\n").repeat(5);
    write("a.log", utf8(text));
    List<JobView> partial = new ArrayList<>();
    for (int round = 0; round < 4; round++) {
      for (int line = 0; line < 6; line++) {
        String word = (line == 0 && round == 0) || random.nextInt(3) == 0 ? "café" : "naïve";
        String added = (random.nextBoolean() ? start : "  at ") + word + "\n";
        append("a.log", word.equals("café") ? added : utf8(added));
        text += added;
      }
      JobView job = importAll();
      if (job.result().skipped() > 0) {
        partial.add(job);
      }
      if (round > 0 && round < 3) {
        // Each round has a charset of its own, since the same one twice is refused.
        rig.retry(partial.get(0), round == 1 ? CYRILLIC : "windows-1253");
      }
    }

    rig.retry(partial.get(0), LATIN);

    assertThat(texts()).containsExactlyInAnyOrder(text.strip().split("\n(?=2026)"));
  }

  @Test
  void aContainersMessageIsDecodedOnceItsPartsAreJoined() throws IOException {
    String start = "2026-12-02T10:00:00.000000001Z stdout ";
    String cut = utf8("naïve");
    write(
        "a.log",
        Stream.of("F one", "F café", "P " + cut.substring(0, 3), "F " + cut.substring(3))
            .map(line -> start + line + "\n")
            .reduce("", String::concat));

    assertCounts(rig.retry(importAll(), LATIN), 1, 0);
    assertThat(texts()).containsExactlyInAnyOrder("one", "café", "naïve");
  }

  @Test
  void recordsWithIdsCanBeRetriedWhileTheirFileGrows() throws IOException {
    write("a.jsonl", record("1", "one") + record("2", "café") + record("3", "thé"));
    JobView partial = rig.importInputs(BY_ID);
    append("a.jsonl", record("3", "three"));
    rig.importInputs(BY_ID);

    assertCounts(rig.retry(partial, LATIN), 1, 0);
    assertThat(textsById()).isEqualTo(Map.of("1", "one", "2", "café", "3", "three"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void entriesPastTheEndOfTheListAreToldApart(boolean isUploaded) throws IOException {
    Map<String, String> entries = new LinkedHashMap<>();
    entries.put("1.csv", "t\n" + utf8("naïve\n") + "café\n".repeat(Skip.MAX_LISTED + 5));
    entries.put("2.csv", "t\n" + utf8("über\n"));
    entries.put("3.csv", "t\n" + "one,too,many\n" + utf8("señor\n") + "thé\n");
    // Its header does not decode, so all of it was skipped, and none of it is UTF-8.
    entries.put("4.csv", "größe\nÃª\n");
    zip(entries);
    var table = new ReadOptions(null, null, null, List.of(), "", true, List.of());

    JobView retry = rig.retry(add(isUploaded, "z.zip", table), LATIN);

    assertCounts(retry, Skip.MAX_LISTED + 7, 0);
    assertThat(Set.copyOf(texts())).containsOnly("naïve", "café", "über", "señor", "thé", "Ãª");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void ofRecordsWithOneIdTheLastInTheFileStays(boolean isUploaded) throws IOException {
    write(
        "a.jsonl",
        record("1", "first")
            + record("1", "déjà")
            + record("2", "thé")
            + record("2", "middle")
            + utf8(record("2", "naïve"))
            + record("3", "café")
            + utf8(record("4", "über")));

    JobView retry = rig.retry(add(isUploaded, "a.jsonl", BY_ID), LATIN);

    assertCounts(retry, 2, 1);
    assertThat(textsById()).isEqualTo(Map.of("1", "déjà", "2", "naïve", "3", "café", "4", "über"));
  }

  @Test
  void aRecordThatLostBeforeTheJobReadOnStaysLost() throws IOException {
    write("a.jsonl", record("1", "old") + record("2", "two"));
    write("b.jsonl", record("1", "new"));
    rig.importInputs(BY_ID);
    append("a.jsonl", record("3", "café"));

    assertCounts(rig.retry(rig.importInputs(BY_ID), LATIN), 1, 0);
    assertThat(textsById()).isEqualTo(Map.of("1", "new", "2", "two", "3", "café"));
  }

  @Test
  void aRecordThatLostToALaterEntryLosesAgain() throws IOException {
    Map<String, String> entries = new LinkedHashMap<>();
    entries.put("b.jsonl", record("1", "café") + record("2", "old") + record("3", "three"));
    entries.put("a.jsonl", record("2", "new"));
    zip(entries);

    rig.retry(rig.importInputs(BY_ID), LATIN);

    assertThat(textsById()).isEqualTo(Map.of("1", "café", "2", "new", "3", "three"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anotherCharsetReplacesWhatAWrongOneWrote(boolean isUploaded) throws IOException {
    write("a.jsonl", utf8(record("1", "naïve")) + record("é", "café"));
    JobView partial = add(isUploaded, "a.jsonl", BY_ID);
    JobView wrong = rig.retry(partial, CYRILLIC);
    assertThat(textsById()).containsEntry("й", "cafй");

    assertThatThrownBy(() -> rig.retry(wrong, LATIN)).hasMessageContaining("retry " + partial.id());
    assertCounts(rig.retry(partial, LATIN), 1, 1);

    assertThat(textsById()).isEqualTo(Map.of("1", "naïve", "é", "café"));
    assertThatThrownBy(() -> rig.retry(partial, LATIN)).hasMessageContaining("another charset");
  }

  @Test
  void aFileThatWasNamedKeepsItsCharsetUntilItIsNamedAgain() throws IOException {
    write("a.txt", "café");
    write("b.txt", "thé");
    zip(Map.of("é.txt", "tea", "plain.txt", "one"));
    JobView failed = importAll();
    rig.retry(failed, CYRILLIC, id("a.txt"));
    rig.retry(failed, "windows-1253");

    assertCounts(rig.retry(failed, LATIN), 2, 2);
    assertThat(textsById())
        .isEqualTo(
            Map.of(
                id("a.txt"),
                "cafй",
                id("b.txt"),
                "thé",
                id("z.zip!/é.txt"),
                "tea",
                id("z.zip!/plain.txt"),
                "one"));

    assertCounts(rig.retry(failed, LATIN, id("a.txt")), 1, 1);
    assertThat(importAll().result().unchanged()).isEqualTo(3);
    assertThat(texts()).containsOnly("café", "thé", "tea", "one");
  }

  @Test
  void aRetryOfARetryAddsNothingTwice() throws IOException {
    write("a.jsonl", utf8(record("1", "naïve")) + record("2", "café") + "{broken\n");
    JobView first = rig.retry(rig.importInputs(BY_ID), LATIN);

    JobView second = rig.retry(first, null);

    assertCounts(second, 0, 0);
    assertThat(second.result().skipped()).isEqualTo(1);
    assertThat(texts()).containsExactlyInAnyOrder("naïve", "café");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRotatedLogKeepsItsLinesAndTheAdviceWorks(boolean wasReadOn) throws IOException {
    write("a.log", "one\n");
    if (wasReadOn) {
      rig.importInputs(BY_LINE);
    }
    append("a.log", "café\n");
    JobView partial = rig.importInputs(BY_LINE);
    Files.move(rig.inputs.resolve("a.log"), rig.inputs.resolve("a.log.1"));
    write("a.log", "fresh\n");

    assertThat(rig.retry(partial, LATIN).error().detail()).contains("Import its path again");
    assertThat(texts()).containsExactly("one");

    rig.retry(rig.importInputs(BY_LINE), LATIN);
    assertThat(texts()).containsExactlyInAnyOrder("one", "café", "fresh");
  }

  @Test
  void aFileThatLostEveryLineReplacesItsOlderVersion() throws IOException {
    write("a.log", "one\ntwo\nthree\n");
    rig.importInputs(BY_LINE);
    write("a.log", "café\n");
    JobView failed = rig.importInputs(BY_LINE);

    assertCounts(rig.retry(failed, CYRILLIC), 1, 3);
    assertCounts(rig.retry(failed, LATIN), 1, 1);
    assertThat(texts()).containsExactly("café");
  }

  @Test
  void aGrowingLogIsCompletedWhereverItHasBeenReadTo() throws IOException {
    write("a.log", utf8("naïve\n"));
    rig.importInputs(BY_LINE);
    append("a.log", "café\nthree\n");
    JobView partial = rig.importInputs(BY_LINE);
    append("a.log", "four\nfi");
    rig.importInputs(BY_LINE);
    append("a.log", "ve\nsix\n");

    assertCounts(rig.retry(partial, CYRILLIC), 1, 0);
    assertCounts(rig.importInputs(BY_LINE), 2, 1);
    assertCounts(rig.retry(partial, LATIN), 1, 1);

    assertThat(texts()).containsExactlyInAnyOrder("naïve", "café", "three", "four", "five", "six");
    assertThat(rig.importInputs(BY_LINE).result().unchanged()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theAdviceAfterALaterJobWorks(boolean isUploaded) throws IOException {
    write("a.log", utf8("naïve\n") + "café\n");
    JobView partial = add(isUploaded, "a.log", BY_LINE);
    delete(isUploaded ? "a.log#L1" : id("a.log#L1"));

    assertThatThrownBy(() -> rig.retry(partial, LATIN))
        .hasMessageContaining(isUploaded ? "upload" : "force=true");
    JobView again =
        isUploaded
            ? add(true, "a.log", BY_LINE)
            : rig.await(
                rig.service.importPaths(
                    Rig.reading(BY_LINE), List.of(rig.inputs.toString()), false, true));

    assertThat(rig.retry(again, LATIN).state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(texts()).containsExactlyInAnyOrder("naïve", "café");
  }

  @Test
  void aLogThatWasReadAnewIsNotTakenForTheOneThatLostLines() throws IOException {
    write("a.log", "one\ncafé\n");
    JobView partial = rig.importInputs(BY_LINE);
    write("a.log", "another\nlog\n");
    rig.importInputs(BY_LINE);

    assertThatThrownBy(() -> rig.retry(partial, LATIN)).hasMessageContaining("force=true");
  }

  @Test
  void aCharsetThatCannotShareAFileWithUtf8IsThatOfTheWholeFile() throws IOException {
    Files.writeString(rig.inputs.resolve("a.log"), "one\ntwo\n", Charset.forName("IBM037"));

    rig.retry(rig.importInputs(BY_LINE), "IBM037");

    assertThat(rig.counts()).containsOnlyKeys("one", "two");
  }

  @Test
  void aGuessGoesByTheLinesThatWereSkipped() throws IOException {
    String russian = "Сервер не ответил вовремя, и запрос будет отправлен ещё раз через минуту";
    String skipped = new String(russian.getBytes(CYRILLIC), ISO_8859_1);
    write("a.log", (utf8("naïve señor über\n").repeat(50) + skipped + "\n").repeat(3));

    assertCounts(rig.retry(rig.importInputs(BY_LINE), "auto"), 3, 0);
    assertThat(texts()).containsOnly("naïve señor über", russian);
  }

  /** The characters that {@link #write} stores as this text's UTF-8. */
  private static String utf8(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  private static String record(String id, String text) {
    return "{\"id\": \"%s\", \"t\": \"%s\"}\n".formatted(id, text);
  }

  private void append(String name, String text) throws IOException {
    Files.writeString(rig.inputs.resolve(name), text, ISO_8859_1, StandardOpenOption.APPEND);
  }

  private JobView add(boolean isUploaded, String name, ReadOptions options) throws IOException {
    if (!isUploaded) {
      return rig.importInputs(options);
    }
    var bytes = new ByteArrayInputStream(Files.readAllBytes(rig.inputs.resolve(name)));
    return rig.await(
        rig.service.upload(
            Rig.reading(options), Rig.oneByOne(Stream.of(new UploadedFile(name, bytes)))));
  }

  @CanIgnoreReturnValue
  private JobView delete(String id) throws IOException {
    return rig.await(
        rig.service.delete(IndexName.DEFAULT, new Selector(List.of(id), List.of(), List.of())));
  }

  private Map<String, String> textsById() throws IOException {
    try (var snapshot = rig.snapshot()) {
      return Contents.texts(snapshot);
    }
  }

  private Collection<String> texts() throws IOException {
    return textsById().values();
  }

  private static void assertCounts(JobView job, long added, long replaced) {
    assertThat(job.result()).as("%s", job).isNotNull();
    assertThat(List.of(job.result().documents(), job.result().replaced()))
        .as("%s", job)
        .containsExactly(added, replaced);
  }
}
