package io.termdex.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.termdex.index.manifest.Format1Reading;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.Manifest;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.roots.Roots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Harms a root that version 1.0.0 wrote, whose records have no checksums. */
class Format1DamageTest {
  private static final String MANIFEST = ".*/manifests/6.json";
  private static final Duration FOREVER = Duration.ofDays(36_500);

  @TempDir Path home;
  private Path root;

  @BeforeEach
  void unpack() throws IOException {
    root = home.resolve("data");
    new Expander().expand(StoredFormat1IT.FIXTURE, root);
  }

  @Test
  void aFlippedBitIsDamageOrChangesNothingThatIsRead() throws IOException {
    Path file = StoredFiles.find(root, MANIFEST);
    byte[] intact = Files.readAllBytes(file);
    Storage storage = Roots.open(root.toUri(), new Configuration(false));
    List<Object> right = contentsOf(storage);
    Random random = new Random(1);

    int noticed = 0;
    for (int at = 0; at < intact.length; at++) {
      if (new String(intact, 0, at, ISO_8859_1).endsWith("linesBefore\":")) {
        continue; // No other file of format 1 says at which line a split took up its file.
      }
      Files.write(file, StoredFiles.flip(intact, Byte.SIZE * at + random.nextInt(4)));
      try {
        assertThat(contentsOf(storage)).as("byte %d", at).isEqualTo(right);
      } catch (IOException failure) {
        assertThat(Damage.describe(failure).orElseThrow()).contains("6.json");
        noticed++;
      }
    }
    assertThat(noticed).as("all but the figures of the last job").isGreaterThan(intact.length - 50);
  }

  @ParameterizedTest
  @CsvSource({"a36f40f5, a36f40f4", "'\"deletions\":{', '\"deletionr\":{'", "'t\":1,', 't\":3,'"})
  void cleanUpKeepsEverythingOfAnIndexWithADamagedManifest(String from, String to)
      throws IOException {
    Path manifest = StoredFiles.find(root, MANIFEST);
    Files.writeString(manifest, Files.readString(manifest).replace(from, to));

    assertSetAsideAndKept("6.json");
  }

  @Test
  void anIndexWhoseEmptyCatalogEntryWasNotCopiedIsKept() throws IOException {
    Path entry = StoredFiles.find(root, "catalog/default.*");
    Files.delete(entry);
    assertSetAsideAndKept(entry.toString());

    Files.copy(StoredFiles.find(root, MANIFEST), entry);
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      assertThat(rig.counts()).containsKey("zipped");
    }
  }

  @Test
  void theLossOfTheNewestManifestShowsInTheRecordsOfJobs() throws IOException {
    Path newest = StoredFiles.find(root, MANIFEST);
    Files.writeString(
        newest.resolveSibling("5.json"),
        Files.readString(newest).replace("\"generation\":6", "\"generation\":5"));
    Files.delete(newest);

    assertSetAsideAndKept("6.json");
  }

  @Test
  void aManifestIsCheckedAgainstItsCopyOnceAWriterHasSeenIt() throws IOException {
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      rig.cleanUp(FOREVER, Duration.ZERO);
      assertThat(rig.damage.files()).isEmpty();
    }
    Path manifest = StoredFiles.find(root, MANIFEST);
    Files.writeString(
        manifest, Files.readString(manifest).replace("\"deleted\":1", "\"deleted\":3"));

    assertSetAsideAndKept("6.json");
  }

  @Test
  void theUploadsOfAJobWhoseWaitingRecordIsLostAreKept() throws IOException {
    Files.delete(StoredFiles.find(root, "queue/.*"));

    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      rig.cleanUp(Duration.ZERO, Duration.ZERO);
      assertThat(rig.history.jobs(null, null, 99, null).unreadable()).hasSize(1);
    }
    assertThat(StoredFiles.under(root)).anyMatch(file -> file.endsWith("355300/input/uploads"));
  }

  private void assertSetAsideAndKept(String file) throws IOException {
    Set<String> before = StoredFiles.under(root);
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      rig.cleanUp(FOREVER, Duration.ZERO);

      assertThat(Damage.describe(catchThrowable(rig::counts)).orElseThrow()).contains(file);
      assertThat(rig.damage.files()).singleElement().asString().contains(file);
      assertThat(rig.indexes.get(new IndexName("mixed")).manifest().documentCount()).isOne();
    }
    assertThat(StoredFiles.under(root)).isEqualTo(before);
  }

  /** All of the default index's manifest that decides an answer. */
  private static List<Object> contentsOf(Storage storage) throws IOException {
    Manifest manifest = Format1Reading.newest(storage, IndexName.DEFAULT);
    return List.of(
        manifest.generation(), manifest.settings(), manifest.segments(), manifest.importLog());
  }
}
