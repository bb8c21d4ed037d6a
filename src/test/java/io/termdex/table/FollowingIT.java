package io.termdex.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.Rig;
import io.termdex.mapreduce.task.Capacity;
import io.termdex.source.document.ReadOptions;
import io.termdex.storage.checksum.Json;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What imports and mirrors do as a table changes, breaks, moves and goes. */
class FollowingIT {
  private final Api api = SharedService.api();
  private final String index = SharedService.newIndex();
  private final String mirror = "/indexes/" + index + "/mirrors/lake";
  @TempDir Path elsewhere;
  private Path lake;
  private Path folder;
  private IcebergTable people;

  @BeforeEach
  void makeTable() throws IOException {
    lake = SharedService.newInputFolder();
    folder = lake.resolve("people");
    people = newTable(folder);
    people.append(person(1, "ann"), person(2, "bob"), person(3, "cy"));
  }

  @AfterEach
  void endMirror() {
    api.delete("/indexes/" + index);
  }

  @Test
  void anImportRemovesTheRowsThatLeftInTheCommitThatAddsTheNewOnes() throws IOException {
    long generation = add("", folder).at("/result/generation").asLong();
    deleteNamed("bob", person(4, "di"));

    JsonNode result = add("", folder).path("result");

    assertThat(names()).containsExactly("ann", "cy", "di");
    assertThat(result.path("generation").asLong()).isEqualTo(generation + 1);
    assertThat(result.path("documents").asLong()).isOne();
    assertThat(result.path("deleted").asLong()).isOne();
    assertThat(result.at("/tables/0/format").asString()).isEqualTo("Iceberg");
    assertThat(result.at("/tables/0/version").asLong())
        .isEqualTo(people.table().currentSnapshot().snapshotId());
  }

  @Test
  void anUnchangedTableNeedsOnlyItsNewestMetadata() throws IOException {
    long generation = add("", folder).at("/result/generation").asLong();
    PathUtils.deleteDirectory(folder.resolve("data"));
    Files.delete(Path.of(people.table().currentSnapshot().manifestListLocation()));

    JsonNode result = add("", folder).path("result");

    assertThat(result.path("unchanged").asLong()).isOne();
    assertThat(result.path("generation").asLong()).isEqualTo(generation);
  }

  @Test
  void anAddedColumnHasNoFileReadAgainAndARenamedOneHasAll() {
    add("", folder);
    people.table().updateSchema().addColumn("age", Types.IntegerType.get()).commit();
    assertThat(add("", folder).at("/result/documents").asLong()).isZero();

    people.table().updateSchema().renameColumn("name", "called").commit();
    assertThat(add("", folder).at("/result/replaced").asLong()).isEqualTo(3);
    assertThat(values("called")).containsExactly("ann", "bob", "cy");
  }

  @Test
  void rowsThatWereDeletedFromTheIndexOrByARolledBackVersionReturn() throws IOException {
    long first = people.table().currentSnapshot().snapshotId();
    deleteNamed("bob");
    add("", folder);
    api.succeeded(api.delete("/documents?index=" + index + "&filter=name:ann"));
    add("", folder);
    assertThat(names()).containsExactly("ann", "cy");

    people.table().manageSnapshots().rollbackTo(first).commit();
    add("", folder);
    assertThat(names()).containsExactly("ann", "bob", "cy");
  }

  @Test
  void aRowReturnsWhenTheLaterOneWithItsIdLeaves() throws IOException {
    people.append(person(4, "di"), person(4, "dee"));
    add("&idField=id", folder);
    assertThat(names()).containsExactly("ann", "bob", "cy", "dee");

    deleteNamed("dee");
    add("&idField=id", folder);
    assertThat(names()).containsExactly("ann", "bob", "cy", "di");
  }

  @Test
  void rowsOfTwoFilesWithOneIdDoNotTakeTurns() throws IOException {
    people.append(person(1, "amy"));
    add("&idField=id", folder);
    List<String> first = names();

    people.append(person(4, "di"));
    add("&idField=id", folder);

    assertThat(names()).hasSize(4).containsAll(first);
  }

  @Test
  void aPassRestoresWhatTheDeletedRowsOfATableHadDisplaced() throws IOException {
    Files.writeString(lake.resolve("a.jsonl"), "{\"id\": 1, \"name\": \"plain\"}\n");
    IcebergTable earlier = newTable(lake.resolve("earlier"));
    earlier.append(earlier.row(2L, "early"), earlier.row(3L, "first"));
    put(Map.of("paths", List.of(lake.toString()), "idField", "id"));
    assertThat(names()).containsExactly("ann", "bob", "cy");

    deleteNamed("ann");
    assertThat(run()).isEqualTo("current");
    assertThat(names()).containsExactly("bob", "cy", "plain");

    people.table().newDelete().deleteFile(people.files().get(0).file()).commit();
    run();
    assertThat(names()).containsExactly("early", "first", "plain");
  }

  @Test
  void aRetryDoesNotTakeATableBackToTheVersionThatItsJobNamed() throws IOException {
    people.append(people.row(4L));
    JsonNode job = add("&idField=name", Path.of(people.metadataFile()));
    assertThat(retry(job).path("skipped").findValuesAsString("code")).containsExactly("invalid_id");
    people.deleteByEquality("name", List.of("bob"));
    add("&idField=name", Path.of(people.metadataFile()));

    assertThat(retry(job).path("skipped").findValuesAsString("code")).containsExactly("changed");
    assertThat(names()).containsExactly("ann", "cy");
  }

  @Test
  void aRetryReadsTheTableThatWasSkippedAndNoOther() throws IOException {
    IcebergTable late = newTable(lake.resolve("late"));
    late.append(late.row(9L, "zed"));
    Path hint = lake.resolve("late/metadata/version-hint.text");
    Files.move(hint, elsewhere.resolve("hint"));
    JsonNode job = add("", lake);
    Files.move(elsewhere.resolve("hint"), hint);
    deleteNamed("bob");

    assertThat(retry(job).path("state").asString()).isEqualTo("succeeded");
    assertThat(names()).containsExactly("ann", "bob", "cy", "zed");
  }

  @Test
  void partitionValuesComeFromTheTableAndNotFromItsFolders() throws IOException {
    people.table().updateSpec().addField("city").addField(Expressions.bucket("id", 2)).commit();
    List<String> cities = List.of("%20", "50%", "a b", "a+b", "a/b=c", "é日本");
    for (String city : cities) {
      people.append(people.row(4L, "di", city));
    }
    people.append(person(5, "nowhere"));

    add("", folder);

    assertThat(values("city")).isEqualTo(cities);
    assertThat(names()).hasSize(10);
    assertThat(api.get("/rows?index=" + index).text()).doesNotContain("\"id_bucket_2\"");
  }

  @Test
  void deletedRowsAreFoundInEachSliceOfAFileAlsoAfterTheIndexIsCompacted() throws IOException {
    var splits = new AtomicInteger();
    try (var rig =
        new Rig(
            elsewhere,
            with -> {
              with.capacity = new Capacity(4, 16 << 20, 1024, 0);
              with.beforeSubmit = job -> splits.set(splitsOf(job));
            })) {
      people = newTable(rig.inputs.resolve("people"));
      people.table().updateProperties().set("write.parquet.row-group-size-bytes", "1").commit();
      people.append(
          LongStream.range(0, 2000).mapToObj(id -> person(id, "n" + id)).toArray(Record[]::new));
      for (int step : List.of(7, 5)) {
        people.deleteByPosition(row -> (long) row.getField("id") % step == 0);
        Map<String, Map<String, Integer>> expected = new HashMap<>();
        for (IcebergTable.Row row : people.rows()) {
          expected.put(
              (String) row.values().getField("name"),
              Map.of("file:" + row.file() + "#R" + (row.position() + 1), 1));
        }

        splits.set(0);
        rig.importInputs(ReadOptions.DEFAULTS);

        assertThat(splits).hasValue(step == 7 ? 4 : 0);
        assertThat(Maps.filterKeys(rig.counts(), term -> term.startsWith("n"))).isEqualTo(expected);
        rig.await(rig.service.compact(IndexName.DEFAULT));
      }
    }
  }

  @Test
  void aLaterMetadataFileAndTheFolderAreTheSameTable() throws IOException {
    add("", Path.of(people.metadataFile()));
    deleteNamed("bob");
    add("", Path.of(people.metadataFile()));
    assertThat(names()).containsExactly("ann", "cy");

    assertThat(add("", lake).at("/result/documents").asLong()).isZero();
    assertThat(names()).containsExactly("ann", "cy");
  }

  @Test
  void filesThatWereNamedOneByOneGiveWayToTheTable() throws IOException {
    add("", dataFile());
    deleteNamed("bob");
    people.compact();
    add("", dataFile());

    add("", folder);

    assertThat(names()).containsExactly("ann", "cy");
  }

  @Test
  void aFileOutsideTheAllowedPathsIsRefusedAndTheLastVersionStays() throws IOException {
    add("", folder);
    IcebergTable secret = newTable(elsewhere.resolve("secret"));
    DataFile outside = secret.write(List.of(person(9, "spy"))).get(0);
    people.table().newAppend().appendFile(outside).commit();

    assertThat(add("", folder).at("/error/code").asString()).isEqualTo("path_not_allowed");
    assertThat(add("", lake).at("/skipped/0/code").asString()).isEqualTo("path_not_allowed");
    assertThat(names()).containsExactly("ann", "bob", "cy");
  }

  @Test
  void aTableThatSharesAFileWithAnotherIsRefused() throws IOException {
    Path clone = lake.resolve("clone");
    newTable(clone).table().newAppend().appendFile(people.files().get(0).file()).commit();
    assertThat(add("", lake).at("/skipped/0/detail").asString()).contains("shares data files");
    assertThat(add("", folder).at("/error/detail").asString()).contains(clone.toString());
    assertThat(names()).containsExactly("ann", "bob", "cy");
  }

  @Test
  void aMirrorKeepsATableThatCannotBeReadAndRemovesOneThatHasGone() throws IOException {
    Files.writeString(lake.resolve("notes.txt"), "plain");
    assertThat(put(Map.of("paths", List.of(lake.toString())))).isEqualTo("current");
    Path hint = folder.resolve("metadata/version-hint.text");
    Files.move(hint, elsewhere.resolve("hint"));
    assertThat(run()).isEqualTo("failing");
    assertThat(names()).containsExactly("ann", "bob", "cy");

    Files.move(elsewhere.resolve("hint"), hint);
    deleteNamed("bob");
    assertThat(run()).isEqualTo("current");
    assertThat(names()).containsExactly("ann", "cy");

    PathUtils.deleteDirectory(folder);
    assertThat(run()).isEqualTo("current");
    assertThat(api.counts(index, "ann")).isEmpty();
    assertThat(api.counts(index, "plain")).hasSize(1);
  }

  @Test
  void aMirrorLeavesOutOldDataFilesUntilItsAgeLimitIsLifted() throws IOException {
    Files.setLastModifiedTime(dataFile(), FileTime.from(Instant.now().minus(Duration.ofDays(9))));
    people.append(person(4, "di"));
    put(Map.of("paths", List.of(folder.toString()), "maxAge", "2d"));
    assertThat(names()).containsExactly("di");

    put(Map.of("paths", List.of(folder.toString())));
    assertThat(names()).containsExactly("ann", "bob", "cy", "di");
  }

  @Test
  void aFileThatIsVacuumedInMidJobPublishesNothing() throws IOException {
    var doomed = new AtomicReference<Path>(elsewhere.resolve("nothing"));
    try (var rig =
        new Rig(elsewhere, with -> with.beforeSubmit = job -> Files.deleteIfExists(doomed.get()))) {
      people = newTable(rig.inputs.resolve("people"));
      people.append(person(1, "ann"), person(2, "bob"));
      rig.importInputs(ReadOptions.DEFAULTS);
      deleteNamed("bob", person(3, "cy"));
      DataFile late = people.write(List.of(person(4, "di"))).get(0);
      people.table().newAppend().appendFile(late).commit();
      doomed.set(Path.of(late.location()));

      assertThat(rig.importInputs(ReadOptions.DEFAULTS).error().code()).isEqualTo("vanished");
      assertThat(rig.counts()).containsKeys("ann", "bob").doesNotContainKeys("cy", "di");

      people.table().newDelete().deleteFile(late).commit();
      rig.importInputs(ReadOptions.DEFAULTS);
      assertThat(rig.counts()).containsKeys("ann", "cy").doesNotContainKeys("bob", "di");
    }
  }

  @Test
  void aDeltaTableThatWasMovedCountsOnce() throws IOException {
    Path first = Files.createDirectories(lake.resolve("first/_delta_log")).getParent();
    long size = Files.size(Files.copy(dataFile(), first.resolve("a.parquet")));
    Files.writeString(
        first.resolve("_delta_log/00000000000000000000.json"),
        """
        {"protocol":{"minReaderVersion":1,"minWriterVersion":2}}
        {"metaData":{"id":"one","format":{"provider":"parquet","options":{}},"partitionColumns":[],"configuration":{},"schemaString":"{\\"type\\":\\"struct\\",\\"fields\\":[{\\"name\\":\\"name\\",\\"type\\":\\"string\\",\\"nullable\\":true,\\"metadata\\":{}}]}"}}
        {"add":{"path":"a.parquet","partitionValues":{},"size":%d,"modificationTime":0,"dataChange":true}}
        """
            .formatted(size));
    add("", first);

    add("", Files.move(first, lake.resolve("second")));

    assertThat(api.counts(index, "ann")).containsOnlyKeys("file:" + lake + "/second/a.parquet#R1");
  }

  private static IcebergTable newTable(Path folder) {
    return IcebergTable.create(folder.toString(), new Configuration(), 3);
  }

  private Record person(long id, String name) {
    return people.row(id, name);
  }

  private void deleteNamed(String name, Record... added) throws IOException {
    people.deleteByPosition(row -> row.getField("name").equals(name), added);
  }

  private Path dataFile() throws IOException {
    return Path.of(people.files().get(0).file().location());
  }

  @CanIgnoreReturnValue
  private JsonNode add(String options, Path path) {
    return api.finished(
        api.post("/documents?index=" + index + options, Map.of("paths", List.of(path.toString()))));
  }

  @CanIgnoreReturnValue
  private String put(Map<String, Object> settings) {
    return api.put(mirror + "?wait=true", settings).json().path("state").asString();
  }

  private static int splitsOf(Job job) throws IOException {
    try {
      return ReflectionUtils.newInstance(job.getInputFormatClass(), job.getConfiguration())
          .getSplits(job)
          .size();
    } catch (ClassNotFoundException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private JsonNode retry(JsonNode job) {
    return api.finished(api.post("/jobs/" + job.path("id").asString() + "/retry"));
  }

  private String run() {
    return api.post(mirror + "/run?wait=true").expect(200).json().path("state").asString();
  }

  private List<String> names() {
    return values("name");
  }

  /** Each row's value, so that a row which counts twice shows. */
  private List<String> values(String field) {
    return api.get("/rows?index=" + index)
        .expect(200)
        .text()
        .lines()
        .map(row -> Json.MAPPER.readTree(row).path(field))
        .filter(JsonNode::isString)
        .map(JsonNode::asString)
        .sorted()
        .toList();
  }
}
