package io.termdex.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delta.kernel.types.BasePrimitiveType;
import io.delta.kernel.types.StructField;
import io.termdex.source.Listers;
import io.termdex.source.document.Constant;
import io.termdex.source.document.TableSchema;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.TableVersion;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaVersionTest {
  private static final Configuration HADOOP = new Configuration();

  @TempDir Path lake;

  @ParameterizedTest
  @ValueSource(strings = {"plain", "a b%41+c:é#?[x]"})
  void findsFilesAndVectorsWhateverTheFolderIsCalled(String folder) throws IOException {
    Path table = DeltaHistory.replay("spark-checkpoints", 2, lake.resolve(folder));
    List<TableVersion.DataFile> files = filesOf(open(table));
    assertThat(files)
        .allSatisfy(file -> assertThat(Path.of(file.location().substring(5))).isRegularFile())
        .extracting(file -> file.constants().get("team"))
        .containsExactlyInAnyOrder(Constant.of("a b"), Constant.of("50%:+é"), Constant.of(null));
    assertThat(deletedRows(open(table))).containsExactly(1L);
  }

  @Test
  void leavesNoFileAndNoThread() throws IOException {
    Path table = DeltaHistory.replay("spark-checkpoints", 2, lake);
    List<Path> files = walk(lake);
    Set<Thread> threads = Thread.getAllStackTraces().keySet();
    assertThat(deletedRows(open(table))).hasSize(1);
    assertThat(walk(lake)).isEqualTo(files);
    assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(threads);
  }

  @Test
  void readsOnlyTheLastCommitOfAnUnchangedTable() throws IOException {
    Path table = DeltaHistory.replay("rs-changes", 8, lake);
    TableVersion first = open(table);
    for (Path file : walk(table.resolve("_delta_log"))) {
      if (!file.equals(commit(table, first.number())) && !file.endsWith("_last_checkpoint")) {
        Files.writeString(file, "not to be read");
      }
    }
    TableVersion again = open(table);
    assertThat(again.id()).isEqualTo(first.id());
    assertThat(again.schema()).isEqualTo(first.schema());
    assertThatThrownBy(() -> filesOf(again)).isInstanceOf(UnreadableException.class);
  }

  @Test
  void staysAtItsVersionWhileTheTableMovesOn() throws IOException {
    TableVersion version = open(DeltaHistory.replay("spark-vectors", 2, lake));
    DeltaHistory.steps("spark-vectors").get(3).applyTo(lake);
    assertThat(deletedRows(version)).containsExactly(1L);
  }

  @Test
  void tellsATableFromTheOneThatWasThereBefore() throws IOException {
    Path table = DeltaHistory.replay("rs-made-again", 0, lake);
    FileTime time = Files.getLastModifiedTime(commit(table, 0));
    TableVersion first = open(table);
    DeltaHistory.steps("rs-made-again").get(1).applyTo(lake);
    Files.setLastModifiedTime(commit(table, 0), time);
    assertThat(open(table).number()).isEqualTo(first.number());
    assertThat(open(table).id()).isNotEqualTo(first.id());
    assertRefused(() -> filesOf(first), "changed", "made again");
  }

  @ParameterizedTest
  @ValueSource(strings = {"name", "id"})
  void keepsTheIdsOfDroppedColumnsInMind(String mode) throws IOException {
    TableSchema schema = open(DeltaHistory.replay("spark-mapping-" + mode, 2, lake)).schema();
    assertThat(schema.matchesById()).isEqualTo(mode.equals("id"));
    assertThat(schema.highestId()).isEqualTo(10);
  }

  @ParameterizedTest
  @CsvSource({
    "3, timeMachine, timeMachine",
    "4, deletionVectors, version 4",
    "3, catalogManaged, catalog",
  })
  void refusesWhatKernelCannotRead(int version, String feature, String cause) throws IOException {
    Path table = DeltaHistory.replay("rs-made-again", 0, lake);
    open(table);
    Files.writeString(
        commit(table, 1),
        """
        {"protocol":{"minReaderVersion":%d,"minWriterVersion":7,"readerFeatures":["%s"],"writerFeatures":["%2$s","inCommitTimestamp"]}}
        """
            .formatted(version, feature));
    assertRefused(() -> open(table), UnreadableException.OF_TABLE, cause);
    assertRefused(() -> open(table), UnreadableException.OF_TABLE, cause);
  }

  @Test
  void readsATableWithAFeatureThatOnlyWritersMustKnow() throws IOException {
    Path table = DeltaHistory.replay("rs-made-again", 0, lake);
    Files.writeString(
        commit(table, 1),
        """
        {"protocol":{"minReaderVersion":1,"minWriterVersion":7,"writerFeatures":["timeMachine"]}}
        """);
    assertThat(filesOf(open(table))).hasSize(1);
  }

  @Test
  void refusesAColumnOfATypeThatKernelLacks() throws IOException {
    Path table = DeltaHistory.replay("rs-made-again", 0, lake);
    Files.writeString(
        commit(table, 0), Files.readString(commit(table, 0)).replace("\\\"long", "\\\"void"));
    assertRefused(() -> open(table), UnreadableException.OF_TABLE, "VOID");
  }

  @ParameterizedTest
  @CsvSource({"0, Missing delta file version 0", "2, not contiguous"})
  void refusesALogWithAGap(int missing, String cause) throws IOException {
    Path table = DeltaHistory.replay("rs-changes", 4, lake);
    open(table);
    Files.delete(commit(table, missing));
    assertRefused(() -> open(table), UnreadableException.OF_TABLE, cause);
  }

  @Test
  void refusesALogWithNoCommit() throws IOException {
    Files.createDirectories(lake.resolve("_delta_log"));
    assertRefused(() -> open(lake), UnreadableException.OF_TABLE, "no commit");
  }

  @Test
  void readsPastAPointerToACheckpointThatIsGone() throws IOException {
    Path table = DeltaHistory.replay("rs-changes", 8, lake);
    int files = filesOf(open(table)).size();
    for (Path file : walk(table)) {
      if (file.toString().endsWith(".checkpoint.parquet")) {
        Files.delete(file);
      }
    }
    assertThat(filesOf(open(table))).hasSize(files);
  }

  @Test
  void refusesAVectorOutsideTheAllowedPaths() throws IOException {
    Path clone = DeltaHistory.replay("spark-clone", 0, lake);
    assertThat(deletedRows(open(clone))).containsExactly(1L);
    assertRefused(() -> deletedRows(open(clone, clone)), "path_not_allowed", "deletion_vector");
  }

  @Test
  void tellsOfAVectorThatWasVacuumed() throws IOException {
    Path table = DeltaHistory.replay("spark-vectors", 2, lake);
    for (Path file : walk(table)) {
      if (file.toString().endsWith(".bin")) {
        Files.delete(file);
      }
    }
    assertRefused(() -> deletedRows(open(table)), "vanished", "deletion_vector");
  }

  @Test
  void doesNotBlameTheTableForAVisitorsFault() throws IOException {
    TableVersion version = open(DeltaHistory.replay("rs-made-again", 0, lake));
    var fault = new IllegalStateException();
    assertThatThrownBy(
            () ->
                version.eachFile(
                    file -> {
                      throw fault;
                    }))
        .isSameAs(fault);
  }

  @ParameterizedTest
  @CsvSource({
    "integer, '', NULL, ''",
    "string, '', NULL, ''",
    "float, -inf, FLOAT, -Infinity",
    "double, NaN, DOUBLE, NaN",
    "date, 1500-03-01, DATE, 1500-03-01",
    "timestamp, 2024-03-31 02:30:00.5, INSTANT, 2024-03-31T02:30:00.500Z",
    "timestamp, 2024-03-31T02:30:00+02:00, INSTANT, 2024-03-31T00:30:00Z",
    "timestamp_ntz, 2024-02-29, LOCAL_TIMESTAMP, 2024-02-29T00:00",
  })
  void readsAPartitionsValue(String type, String text, Constant.Type kind, String value)
      throws IOException {
    assertThat(DeltaPartitionValue.of(column(type), text)).isEqualTo(new Constant(kind, value));
  }

  @ParameterizedTest
  @CsvSource({
    "boolean, maybe",
    "integer, 1.5",
    "date, 2023-02-29",
    "timestamp, 2023-02-29 10:00:00"
  })
  void refusesAPartitionsValueOfAnotherType(String type, String text) {
    assertRefused(
        () -> DeltaPartitionValue.of(column(type), text), UnreadableException.OF_TABLE, text);
  }

  private static StructField column(String type) {
    return new StructField("part", BasePrimitiveType.createPrimitive(type), true);
  }

  private static void assertRefused(ThrowingCallable work, String code, String cause) {
    assertThatThrownBy(work)
        .hasMessageContaining(cause)
        .isInstanceOfSatisfying(
            UnreadableException.class, refusal -> assertThat(refusal.code()).isEqualTo(code));
  }

  private TableVersion open(Path table) throws IOException {
    return open(table, lake);
  }

  private static TableVersion open(Path table, Path allowed) throws IOException {
    var lister = Listers.of(HADOOP, List.of(allowed.toString()), URI.create("file:/no-root"));
    return DeltaVersion.open(table.toString(), lister.allowedFiles());
  }

  private static Path commit(Path table, long version) {
    return table.resolve("_delta_log/%020d.json".formatted(version));
  }

  private static List<Path> walk(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  private static List<TableVersion.DataFile> filesOf(TableVersion version) throws IOException {
    List<TableVersion.DataFile> files = new ArrayList<>();
    version.eachFile(files::add);
    return files;
  }

  private static List<Long> deletedRows(TableVersion version) throws IOException {
    List<Long> positions = new ArrayList<>();
    version.eachFile(file -> file.deletedRows().each(positions::add));
    return positions;
  }
}
