package io.termdex.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.termdex.index.Index;
import io.termdex.index.IndexCheck;
import io.termdex.index.Indexes;
import io.termdex.index.Snapshot;
import io.termdex.index.draft.Selector;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.IndexSettings;
import io.termdex.index.manifest.Manifest;
import io.termdex.job.StoredFiles.Harm;
import io.termdex.job.store.JobCheck;
import io.termdex.job.store.JobStore;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import io.termdex.segment.LiveSegmentReader;
import io.termdex.source.document.ReadOptions;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.checksum.DamagedFileException;
import io.termdex.storage.checksum.Json;
import io.termdex.storage.roots.Roots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;

/**
 * Harms one stored file at a time, restarts, cleans up and asks. Every answer must be right or name
 * the file, clean-up must remove nothing intact, and the check of the root must find the file.
 *
 * <p>{@code -Ddamage.rounds=N} harms each kind of file N times in each way.
 */
class DamagedFilesIT {
  private static final int ROUNDS = Integer.getInteger("damage.rounds", 1);
  private static final IndexName OTHER = new IndexName("other");
  private static final IndexName GONE = new IndexName("gone");
  private static final Duration FOREVER = Duration.ofDays(365);

  @TempDir static Path original;
  private static final List<JobId> ended = new ArrayList<>();
  private static JobId waitingUpload;
  private static JobId waitingDelete;
  private static Map<String, Object> rightAnswers;
  private static SortedSet<String> liveFiles;

  @TempDir Path home;

  /** Leaves an index with old generations, a deleted index, and ended and waiting jobs. */
  @BeforeAll
  static void buildRoot(@TempDir Path copy) throws IOException {
    try (Rig rig = new Rig(original)) {
      rig.service.createIndex(OTHER, IndexSettings.DEFAULTS);
      rig.service.createIndex(GONE, IndexSettings.DEFAULTS);
      Files.writeString(rig.inputs.resolve("imported.txt"), "word imported");
      ended.add(rig.importInputs(ReadOptions.DEFAULTS).id());
      ended.add(rig.upload(Map.of("a", "word a", "b", "word b", "c.jsonl", "{broken\n")).id());
      ended.add(rig.await(rig.service.delete(IndexName.DEFAULT, ids("a"))).id());
      rig.service.deleteIndex(GONE);
    }
    try (Rig rig = new Rig(original, settings -> settings.paused = true)) {
      var toOther = new AddOptions(OTHER, null, null, ReadOptions.DEFAULTS);
      waitingUpload = rig.submit(toOther, Map.of("w", "waited")).id();
      waitingDelete = rig.service.delete(OTHER, ids("none")).id();
    }
    FileSystemUtils.copyRecursively(original, copy);
    try (Rig rig = new Rig(copy, settings -> settings.paused = true)) {
      assertThat(check(rig)).isEmpty();
      rig.cleanUp(FOREVER, Duration.ZERO);
      rig.cleanUp(FOREVER, Duration.ZERO);
      rightAnswers = answers(rig);
      assertThat(rightAnswers.values()).noneMatch(Throwable.class::isInstance);
      assertThat(rig.damage.files()).isEmpty();
    }
    liveFiles = StoredFiles.under(copy.resolve("data"));
    assertThat(liveFiles).as("what clean-up leaves").noneMatch(file -> file.startsWith("deleted"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "catalog/default.*",
        ".*/manifests/3.json",
        ".*/deletions/.*",
        ".*/imports/.*",
        ".*\\.docs",
        ".*\\.text",
        ".*\\.fields",
        ".*\\.postings",
        ".*/job.json",
        ".*/skipped.*",
        ".*/uploads",
        "queue/.*"
      })
  void noAnswerIsWrongAndNothingIntactIsRemoved(String kind) throws IOException {
    Random random = new Random(kind.hashCode());
    for (int round = 0; round < ROUNDS; round++) {
      for (Harm harm : Harm.values()) {
        Path root = freshRoot();
        Path victim = StoredFiles.find(root, kind);
        byte[] intact = Files.readAllBytes(victim);
        harm.applyTo(victim, random);
        // A lost waiting record is known only by its job.
        String name = root.relativize(victim).toString().replaceFirst("^queue/([^.]+).*", "$1");

        try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
          rig.cleanUp(FOREVER, Duration.ZERO);
          assertRightOrNamed(answers(rig), rightAnswers, name, harm);
          assertThat(check(rig)).as("%s %s", harm, name).isNotEmpty();
          assertThat(check(rig)).allSatisfy(found -> assertThat(found).contains(name));
        }
        Files.write(victim, intact);
        assertThat(StoredFiles.under(root)).as("%s %s", harm, name).containsAll(liveFiles);
      }
    }
  }

  /** The fixture's default index has segments of formats 1 and 2. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aDamagedPartitionOfAnOlderFormatIsNamed(int format) throws IOException {
    Path root = home.resolve("data");
    new Expander().expand(Path.of("src/test/resources/stored-format-2.zip"), root);
    String segment;
    Map<String, Object> right;
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      Index index = rig.indexes.get(IndexName.DEFAULT);
      segment =
          index.manifest().segments().stream()
              .filter(live -> live.info().format() == format)
              .map(live -> index.folder().segment(live.info().name()))
              .findFirst()
              .orElseThrow();
      right = Map.of("counts", rig.counts());
    }
    SortedSet<String> files = StoredFiles.under(root.resolve(segment));
    Random random = new Random(format);

    for (String file : List.of("_0.cfs", "_0.cfe", "_0.si", "segments_1")) {
      // Lucene lists the folder to find its commit file, so a lost one is known only by the folder.
      String name = segment + "/part-0" + (file.equals("segments_1") ? "" : "/" + file);
      Path victim = root.resolve(segment).resolve("part-0").resolve(file);
      byte[] intact = Files.readAllBytes(victim);
      for (int round = 0; round < ROUNDS; round++) {
        for (Harm harm : Harm.values()) {
          harm.applyTo(victim, random);

          try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
            rig.cleanUp(FOREVER, Duration.ZERO);
            assertRightOrNamed(ask(Map.of("counts", rig::counts)), right, name, harm);
            assertThat(check(rig))
                .as("%s %s", harm, name)
                .isNotEmpty()
                .allSatisfy(found -> assertThat(found).contains(name));
          }

          Files.write(victim, intact);
          assertThat(StoredFiles.under(root.resolve(segment))).isEqualTo(files);
        }
      }
    }
  }

  @Test
  void everyBitOfAManifestIsChecked() throws IOException {
    Path root = freshRoot();
    Path manifest = StoredFiles.find(root, ".*/manifests/3.json");
    Storage storage = Roots.open(root.toUri(), new Configuration(false));
    String path = root.relativize(manifest).toString();
    byte[] intact = Files.readAllBytes(manifest);

    for (int bit = 0; bit < Byte.SIZE * intact.length; bit++) {
      Files.write(manifest, StoredFiles.flip(intact, bit));
      assertThat(catchThrowable(() -> Json.read(storage, path, Manifest.class)))
          .as("bit %d", bit)
          .isInstanceOf(DamagedFileException.class);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "catalog/default.*, .*/manifests/3.json",
    ".*/manifests/3.json, catalog/default.*",
  })
  void theManifestAndTheCatalogEntryReplaceEachOther(String lost, String left) throws IOException {
    Path root = freshRoot();
    Path victim = StoredFiles.find(root, lost);
    Files.delete(victim);

    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      assertThatThrownBy(() -> rig.submit(Map.of("x", "x"))).isInstanceOf(IOException.class);
      rig.cleanUp(FOREVER, Duration.ZERO);
      assertThat(rig.damage.files()).singleElement().asString().contains(victim.toString());

      Files.copy(StoredFiles.find(root, left), victim);
      assertThat(answers(rig)).isEqualTo(rightAnswers);
      rig.cleanUp(FOREVER, Duration.ZERO);
      assertThat(rig.damage.files()).isEmpty();
    }
  }

  @Test
  void aDeletedIndexStaysDeletedAndKeepsItsFilesIfItsTombstoneIsDamaged() throws IOException {
    Path root = freshRoot();
    Path tombstone = StoredFiles.find(root, "deleted/.*");
    Harm.ONE_BIT.applyTo(tombstone, new Random(1));

    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      rig.cleanUp(FOREVER, Duration.ZERO);

      assertThat(rig.indexes.find(GONE)).isEmpty();
      assertThat(root.resolve("indexes").resolve(tombstone.getFileName())).exists();
      assertThat(rig.damage.files()).singleElement().asString().contains(tombstone.toString());
    }
  }

  @Test
  void aDamagedUploadFailsItsJobAndSparesTheNext() throws IOException {
    Path uploads = freshRoot().resolve(JobStore.input(waitingUpload)).resolve("uploads");
    Files.write(uploads, StoredFiles.flip(Files.readAllBytes(uploads), 0));

    try (Rig rig = new Rig(home)) {
      assertThat(rig.await(rig.history.job(waitingDelete)).state()).isEqualTo(JobState.SUCCEEDED);
      JobView.Failure error = rig.history.job(waitingUpload).error();
      assertThat(error.code()).isEqualTo("index_damaged");
      assertThat(error.detail()).contains(uploads.toString());
    }
  }

  @Test
  void aJobWithADamagedRecordIsListedApartAndNeverExpires() throws IOException {
    Path record = freshRoot().resolve(JobStore.endedRecord(ended.get(1)));
    Harm.ONE_BIT.applyTo(record, new Random(1));

    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      JobHistory.JobPage page = rig.history.jobs(IndexName.DEFAULT, null, 10, null);
      assertThat(page.jobs()).extracting(JobView::id).containsExactly(ended.get(2), ended.get(0));
      assertThat(page.unreadable()).containsExactly(ended.get(1));

      rig.cleanUp(Duration.ZERO, Duration.ZERO);
      assertThat(rig.history.jobs(IndexName.DEFAULT, null, 10, null).jobs()).isEmpty();
      assertThat(record.resolveSibling("input/uploads")).exists();
    }
  }

  @Test
  void aReplicaDoesNotPassAnOlderGenerationOffAsTheNewest() throws IOException {
    // The root is searched before the rig starts, because running jobs make files come and go.
    Path next = StoredFiles.find(freshRoot(), ".*/manifests/3.json").resolveSibling("4.json");
    try (Rig rig = new Rig(home);
        Indexes replica = new Indexes(rig.storage, new Damage(), 10, Map::of)) {
      rig.upload(Map.of("d", "newer"));
      Harm.ONE_BIT.applyTo(next, new Random(1));
      replica.refresh();

      assertThatThrownBy(() -> replica.acquire(IndexName.DEFAULT)).hasMessageContaining("4.json");
    }
  }

  private Path freshRoot() throws IOException {
    FileSystemUtils.deleteRecursively(home);
    FileSystemUtils.copyRecursively(original, home);
    return home.resolve("data");
  }

  private static void assertRightOrNamed(
      Map<String, Object> answers, Map<String, Object> right, String file, Harm harm) {
    answers.forEach(
        (question, answer) -> {
          if (answer instanceof Throwable failure) {
            assertThat(Damage.describe(failure).orElse("A failure of another kind"))
                .as("%s, with %s: %s", question, harm, failure)
                .contains(file);
          } else {
            assertThat(answer).as("%s, with %s", question, harm).isEqualTo(right.get(question));
          }
        });
  }

  private static Map<String, Object> answers(Rig rig) {
    Map<String, Callable<Object>> questions = new TreeMap<>();
    questions.put("counts", rig::counts);
    questions.put("manifest", () -> rig.indexes.get(IndexName.DEFAULT).manifest());
    questions.put("other index", () -> rig.indexes.get(OTHER).manifest());
    questions.put("names", () -> rig.indexes.all().stream().map(Index::name).toList());
    questions.put(
        "texts",
        () -> {
          try (Snapshot snapshot = rig.snapshot()) {
            return Contents.texts(snapshot);
          }
        });
    questions.put(
        "fields",
        () -> {
          List<Object> names = new ArrayList<>();
          try (Snapshot snapshot = rig.snapshot()) {
            for (LiveSegmentReader segment : snapshot.segments()) {
              names.add(segment.columns().column("file.name").values(0).toString());
            }
          }
          return names;
        });
    for (JobId id :
        Stream.concat(ended.stream(), Stream.of(waitingUpload, waitingDelete)).toList()) {
      questions.put("job " + id, () -> rig.history.job(id));
      questions.put("skips of " + id, () -> rig.history.skipped(id, 10, null));
    }
    questions.put(
        "length of the list of jobs",
        () -> {
          JobHistory.JobPage page = rig.history.jobs(null, null, 10, null);
          return page.jobs().size() + page.unreadable().size();
        });

    return ask(questions);
  }

  /** What each question gets: its answer, or what was thrown. */
  private static Map<String, Object> ask(Map<String, Callable<Object>> questions) {
    Map<String, Object> answers = new TreeMap<>();
    questions.forEach(
        (question, asking) -> {
          try {
            answers.put(question, asking.call());
          } catch (Exception failure) {
            answers.put(question, failure);
          }
        });
    return answers;
  }

  private static List<String> check(Rig rig) throws IOException {
    Damage found = new Damage();
    IndexCheck.run(rig.indexes, found);
    JobCheck.run(rig.storage, new JobStore(rig.storage, found), found);
    return found.files();
  }

  private static Selector ids(String id) {
    return new Selector(List.of(id), List.of(), List.of());
  }
}
